#include "web/labs/dictionary/panels/stage_panel.hpp"

#include <algorithm>

#include "web/labs/dictionary/panels/drawings.hpp"
#include "web/labs/dictionary/panels/sections.hpp"
#include "web/widgets/plot_view.hpp"

namespace svdlab::dictionary {
namespace {

constexpr float kTransportWidth = 288, kTabWidth = 92, kStatusWidth = 150;
constexpr float kLeastPictureHeight = 130, kMostPictureHeight = 460, kMostCardHeight = 420;

const Figure* mosaic_of(const Stage& stage) {
  return !stage.figures.empty() && stage.figures.back().id == "dictionary" ? &stage.figures.back() : nullptr;
}

std::span<const Figure> pictures_of(const Stage& stage) {
  return std::span(stage.figures).first(stage.figures.size() - (mosaic_of(stage) != nullptr));
}

bool shows_points(const Findings& findings) {
  return findings.material.task == Task::kPoints && findings.view() == View::kCompare;
}

std::vector<Choice> offered_views(const Ui& ui) {
  std::vector<Choice> views = listed_choices(ui, kViews);
  std::erase_if(views, [&](const Choice& view) { return view.value == "patch" && !has_picture(ui); });
  if (views.size() == 1) views.clear();
  return views;
}

}  // namespace

Size StagePanel::shape() const {
  const Findings* findings = model_.findings();
  return findings != nullptr && !findings->survey->input.empty() && findings->view() != View::kAtom
             ? findings->size()
             : Size{1, 1};
}

void StagePanel::begin_frame(Ui& ui) {
  transport_.animate(ui, model_.findings());
  if (std::exchange(size_, shape()) != shape()) camera_ = {};
}

void StagePanel::toolbar(Ui& ui, Rect& column) {
  const Findings& findings = *model_.findings();
  const std::vector<Choice> views = offered_views(ui);
  const float tabs = kTabWidth * views.size();
  // The sweep learns dictionaries of its own.
  const bool has_transport = ui.offers(kPause.key) && findings.view() != View::kSweep;
  if (views.empty() && !has_transport) return;
  Rect bar = column.cut_top(kControlHeight, 8);
  if (!views.empty())
    choice_control(ui, bar.cut_left(ui.compact ? bar.w : std::min(bar.w, tabs), 10), kView, views);
  if (!has_transport) return;
  if (bar.w < kTransportWidth && !views.empty()) bar = column.cut_top(kControlHeight, 8);
  transport_.draw(ui, bar.cut_right(ui.compact ? bar.w : kTransportWidth, 12), findings);
  if (bar.w < kStatusWidth / 2) bar = column.cut_top(14, 2);
  const std::string status = status_text(findings);
  label(ui, bar, status, {ui.theme.muted, kSmall, false, Align::kRight});
  ui.twins.add({.id = "progress", .role = "text", .label = status, .rect = bar});
}

void StagePanel::picture(Ui& ui, Rect room, const Figure& figure) {
  const Findings& findings = *model_.findings();
  const bool is_input = figure.id == "input",
             picks = is_input && findings.view() == View::kPatch && ui.allows(kPatchX);
  const bool drawn_on = is_input && !picks && image::holds_tool(ui);
  Camera still;
  const PictureTouch view =
      picture_view(ui, room, figure, findings.view() == View::kAtom ? still : camera_, picks || drawn_on);
  // Scratches lie on the rotated picture, and strokes under the rotation.
  if (drawn_on)
    inpaints(ui) ? pen_.follow(ui, view, 0, kScratches)
                 : pen_.follow(ui, view, findings.material.spec.rotate);
  if (!picks || !view.touch.held || !ImGui::IsMousePosValid()) return;
  const Point point = view.to_picture(ImGui::GetMousePos());
  const auto along = [](const Param& param, double share) {
    return edit(param, snapped(param, std::clamp(100 * share, 0.0, 100.0)));
  };
  ui.set({along(kPatchX, point.x / view.size.width), along(kPatchY, point.y / view.size.height)}, ui.gesture);
}

// `strip` includes the captions.
void StagePanel::row(Ui& ui, Rect strip, std::span<const Figure> figures) {
  const Rect captions = strip.cut_top(kCaptionHeight);
  for (int i = 0; i < std::ssize(figures); ++i) {
    const Rect room = picture_room(ui, strip, shape(), i, static_cast<int>(figures.size()));
    caption(ui, {room.x, captions.y, room.w, captions.h}, figures[i]);
    picture(ui, room, figures[i]);
  }
}

void StagePanel::points(Ui& ui, Rect strip) {
  const Findings& findings = *model_.findings();
  points_card(ui, strip.cell(0, 2, figure_gap(ui)), findings.course, findings.survey->points);
  points_card(ui, strip.cell(1, 2, figure_gap(ui)), findings.rival, findings.survey->points);
}

float StagePanel::wide(Ui& ui, const Stage& stage, Rect& column) {
  if (model_.findings() == nullptr) return column.h;
  const Findings& findings = *model_.findings();
  const float top = column.y;
  toolbar(ui, column);
  const std::span<const Figure> figures = pictures_of(stage);
  const bool builds_patch = findings.view() == View::kPatch;
  const int count = shows_points(findings) ? 2 : builds_patch ? 3 : static_cast<int>(figures.size());
  const float natural =
      count == 0 ? 0
                 : std::min(kMostPictureHeight,
                            picture_height(ui, builds_patch ? Size{1, 1} : shape(), count, column.w));
  const float fixed = sentence_height(ui, column.w, stage) + (count == 0 ? 0 : kCaptionHeight + 10);
  const float wanted = column.y - top + fixed + natural + kUsualPlotHeight;
  const float height = std::round(std::min(natural, std::max(kLeastPictureHeight, column.h - fixed - 230)));
  if (count > 0) {
    Rect strip = column.cut_top(height + kCaptionHeight, 10);
    shows_points(findings) ? points(ui, strip)
                           : row(ui, builds_patch ? strip.cut_left(height, kGap) : strip, figures);
    if (builds_patch) tile_pairs(ui, strip.inset(0, 4), stage.tiles);
  }
  sentence_view(ui, column, stage);

  Rect below = column.cut_top(std::floor(std::clamp(column.h, kLeastPlotHeight, kMostCardHeight)));
  if (const Figure* mosaic = mosaic_of(stage))
    mosaic_card(ui, below.cut_left(std::round(std::min(below.h - 24, 0.4F * below.w)), kGap), *mosaic,
                findings);
  const int plots = static_cast<int>(stage.plots.size());
  // Two plots that would be too narrow side by side get a row each.
  const bool stacked = plots > 1 && below.w < 480;
  for (int i = 0; i < plots; ++i) {
    if (stacked && i > 0) column.cut_top(kGap), below = column.cut_top(kLeastPlotHeight);
    plot_view(ui, stacked ? below : below.cell(i, plots, kGap), stage.plots[i]);
  }
  return wanted;
}

void StagePanel::narrow_row(Ui& ui, const Stage& stage, Rect& column, std::size_t count) {
  if (model_.findings() == nullptr) return;
  if (shows_points(*model_.findings())) return points(ui, column.cut_top(std::round(column.w / 2) + 20, 10));
  const std::span<const Figure> figures =
      pictures_of(stage).first(std::min(count, pictures_of(stage).size()));
  if (figures.empty()) return;
  const float height = std::min(figures.size() == 1 ? std::clamp(column.h - 290, 150.0F, 300.0F) : 240.0F,
                                picture_height(ui, shape(), static_cast<int>(figures.size()), column.w));
  row(ui, column.cut_top(height + kCaptionHeight, 8), figures);
}

void StagePanel::narrow_top(Ui& ui, const Stage& stage, Rect& column) {
  if (model_.findings() == nullptr) return;
  toolbar(ui, column);
  narrow_row(ui, stage, column, 2);
  if (const auto figures = pictures_of(stage); figures.size() > 2) {
    const int count = std::max(2, static_cast<int>(figures.size()) - 2);
    const Rect strip =
        column.cut_top(std::min(240.0F, picture_height(ui, shape(), count, column.w)) + kCaptionHeight, 8);
    row(ui, figures.size() == 3 ? strip.cell(0, 2, figure_gap(ui)) : strip, figures.subspan(2));
  }
  if (!stage.tiles.empty()) tile_pairs(ui, column.cut_top(160, 4), stage.tiles);
}

void StagePanel::narrow_rest(Ui& ui, const Stage& stage, Rect& column) {
  if (model_.findings() == nullptr) return;
  sentence_view(ui, column, stage);
  if (const Figure* mosaic = mosaic_of(stage))
    mosaic_card(ui, column.cut_top(std::min(column.w + 24, kMostCardHeight), 10), *mosaic,
                *model_.findings());
  for (const Plot& plot : stage.plots)
    plot_view(ui, column.cut_top(plot.series.size() > 2 ? kUsualPlotHeight + 30 : kLeastPlotHeight, 10),
              plot);
}

}  // namespace svdlab::dictionary
