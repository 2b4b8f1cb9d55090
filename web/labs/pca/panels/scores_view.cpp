#include <algorithm>

#include "web/labs/pca/model/captions.hpp"
#include "web/labs/pca/panels/views.hpp"
#include "web/widgets/grid_view.hpp"
#include "web/widgets/picture_view.hpp"

namespace svdlab::pca {
namespace {

// Of middle lightness, for both themes. With more groups than these, none is coloured.
constexpr std::uint32_t kGroupColours[]{0x3b78e7, 0xe8710a, 0x1a9c6b, 0xd93654, 0x9a5be0, 0x9c6b3f,
                                        0xe368c0, 0x7f8896, 0xb0a400, 0x12aec9, 0x5f8a12, 0x5558b8};
// Past this many, points are plain squares, and past the next only an even selection is drawn.
constexpr int kMostMarks = 3000, kMostDrawn = 60'000;
constexpr std::size_t kAxes = 3;

struct Groups {
  std::span<const int> of_sample;
  std::vector<std::string> names;
};

Groups groups_of(const Outcome& outcome) {
  Groups groups;
  if (outcome.clusters) {
    groups.of_sample = *outcome.clusters;
    for (int i = 0; i < outcome.scene.integer(kClusters); ++i)
      groups.names.push_back(printed("cluster %d", i + 1));
  } else if (outcome.data.classes <= std::ssize(kGroupColours)) {
    groups = {outcome.data.labels, {outcome.data.class_names.begin(), outcome.data.class_names.end()}};
  }
  return groups;
}

// Groups differ in shape as well as colour.
void mark(const Ui& ui, ImVec2 at, float radius, int group, float opacity) {
  constexpr int kCorners[]{8, 3, 4};
  const int corners = kCorners[group % 3];
  ui.draw().AddNgonFilled(at, radius * (corners == 8 ? 1 : 1.3F), faded(rgb(kGroupColours[group]), opacity),
                          corners);
}

void legend(Ui& ui, Rect& area, const Groups& groups) {
  const TextStyle style{ui.theme.text, kTiny};
  Rect line;
  for (int i = 0; i < std::ssize(groups.names); ++i) {
    const std::string name = fitted_text(ui, groups.names[i], 110, style);
    const float width = text_width(ui, name, style) + 24;
    if (line.w < width) line = area.cut_top(18);
    Rect cell = line.cut_left(width);
    mark(ui, cell.cut_left(12, 1).centre(), 4, i, 1);
    label(ui, cell, name, style);
  }
  area.cut_top(4);
}

void describe(Ui& ui, Rect card, ImVec2 at, const PcaModel& model, int sample) {
  const Outcome& outcome = *model.outcome();
  const Dataset& data = outcome.data;
  std::vector<std::string> lines{format_sample_label(data, sample)};
  if (data.classes > 0)
    lines.push_back("label: " + fitted_text(ui, data.class_names[data.labels[sample]], 180, {}));
  if (outcome.clusters) lines.push_back(printed("cluster %d", (*outcome.clusters)[sample] + 1));
  ui.draw().AddCircle(at, 7, ui.theme.text, 0, 1.5F);
  callout(ui, at, card, lines);
  if (data.channels == 0) return;
  constexpr float kSide = 84;
  const bool on_right = at.x + kSide + 24 <= card.right();
  const Rect frame =
      fitted({data.width, data.height}, {on_right ? at.x + 12 : at.x - 12 - kSide,
                                         std::min(at.y - 6, card.bottom() - kSide - 10), kSide, kSide});
  ui.fill(frame.inset(-2, -2), ui.theme.text, 5);
  draw_picture(ui, model.picture_of(sample), frame, frame, 3);
}

}  // namespace

Point ScoresView::project(const float* scores, bool solid) const {
  if (!solid) return {scores[0], scores[1]};
  const double depth = scores[2] * turn_.cos_yaw - scores[0] * turn_.sin_yaw;
  return {scores[0] * turn_.cos_yaw + scores[2] * turn_.sin_yaw,
          scores[1] * turn_.cos_pitch - depth * turn_.sin_pitch};
}

void ScoresView::draw(Ui& ui, Rect card, const PcaModel& model) {
  const Outcome& outcome = *model.outcome();
  const std::vector<float>& scores = *outcome.scores;
  const int count = outcome.data.rows, stride = (count - 1) / kMostDrawn + 1;
  const bool solid = outcome.scene.integer(kDimensions) == 3;
  const Groups groups = groups_of(outcome);
  Rect inner = captioned_card(ui, card,
                              {.title = "Scores",
                               .detail = (stride > 1 ? printed("1 sample in %d. ", stride) : "") +
                                         (solid        ? "Drag to turn"
                                          : ui.compact ? "Tap a sample"
                                                       : "Point at a sample")});
  legend(ui, inner, groups);

  Point low{INFINITY, INFINITY}, high{-INFINITY, -INFINITY};
  double squared_radius = 0;
  for (int i = 0; i < count; i += stride) {
    const double x = scores[kAxes * i], y = scores[kAxes * i + 1], z = scores[kAxes * i + 2];
    low = {std::min(low.x, x), std::min(low.y, y)}, high = {std::max(high.x, x), std::max(high.y, y)};
    squared_radius = std::max(squared_radius, x * x + y * y + z * z);
  }
  const double radius = squared_radius > 0 ? std::sqrt(squared_radius) : 1, least = 1e-5 * radius;
  const Window flat{{(low.x + high.x) / 2, (low.y + high.y) / 2},
                    0.56 * (high.x - low.x) + least,
                    0.6 * (high.y - low.y) + least};
  const PlaneView plane(
      ui, inner, solid ? Window{{}, radius, radius} : flat, "scores",
      "The samples' scores" + (groups.names.empty() ? "" : ", for " + join(groups.names, ", ")),
      solid ? Handling::kDragged : Handling::kPointed);
  if (solid && plane.touch.held && !plane.touch.began)
    yaw_ += 0.01 * ImGui::GetIO().MouseDelta.x, pitch_ += 0.01 * ImGui::GetIO().MouseDelta.y;
  turn_ = {std::cos(yaw_), std::sin(yaw_), std::cos(pitch_), std::sin(pitch_)};
  const auto name = [&](int j) { return j < outcome.components() ? format_component_label(outcome, j) : ""; };
  if (!solid) plane.grid(name(0), name(1));

  int pointed = -1;
  float nearest = plane.touch.hovered && !(solid && plane.touch.held) ? 14 * 14 : 0;
  for (int i = 0; i < count; i += stride) {
    const Point point = project(&scores[kAxes * i], solid);
    const ImVec2 at = plane.at(point);
    const int group = groups.of_sample.empty() ? 0 : groups.of_sample[i];
    count <= kMostMarks ? mark(ui, at, count < 600 ? 3.4F : 2.6F, group, 0.8F)
                        : ui.fill({at.x - 1, at.y - 1, 2, 2}, faded(rgb(kGroupColours[group]), 0.7F));
    if (nearest > 0 && plane.from_pointer(point) < nearest) nearest = plane.from_pointer(point), pointed = i;
  }
  for (int j = 0; solid && j < 3; ++j) {
    float tip[3]{};
    tip[j] = static_cast<float>(0.85 * radius);
    plane.arrow({}, project(tip, true), ui.theme.text, name(j));
  }
  if (pointed >= 0) describe(ui, card, plane.at(project(&scores[kAxes * pointed], solid)), model, pointed);
}

}  // namespace svdlab::pca
