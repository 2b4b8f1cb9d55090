#include "web/widgets/plot_canvas.hpp"

#include <imgui_internal.h>

#include <algorithm>

namespace svdlab {
namespace {

// A curve of up to this many values marks each with a dot.
constexpr std::size_t kMostDots = 32;

// Lengths of ink and of gap.
std::pair<float, float> dash_pattern(Dash dash) {
  return dash == Dash::kDashed   ? std::pair(5.0F, 4.0F)
         : dash == Dash::kDotted ? std::pair(2.0F, 3.0F)
                                 : std::pair(11.0F, 4.0F);
}

Colour ink_of(const Ui& ui, Ink ink) { return ui.theme.inks[static_cast<int>(ink)]; }

}  // namespace

std::string short_number(double value) {
  if (value == INFINITY) return "exact";
  const double size = std::abs(value);
  std::string text =
      size >= 1e4 ? grouped(std::llround(size)) : printed(size >= 1e-3 || size == 0 ? "%.4g" : "%.2g", size);
  return value < 0 ? "−" + text : text;
}

PlotCanvas::PlotCanvas(const Ui& ui, Rect rect, const Plot& plot)
    : ui_(ui), plot_(plot), rect_(rect), area_(rect) {
  area_.cut_left(56);
  area_.cut_right(10);
  area_.cut_bottom(34);
  area_.cut_top(6);
}

ImVec2 PlotCanvas::at(double x, double y) const {
  return {area_.x + static_cast<float>(fraction_along(plot_.x_axis, x)) * area_.w,
          area_.bottom() - static_cast<float>(fraction_along(plot_.y_axis, y)) * area_.h};
}

std::size_t PlotCanvas::nearest(float screen_x) const {
  const double x = value_along(plot_.x_axis, (screen_x - area_.x) / area_.w);
  return std::ranges::min_element(plot_.x, {}, [&](double candidate) { return std::abs(candidate - x); }) -
         plot_.x.begin();
}

void PlotCanvas::draw_axes() {
  const Theme& theme = ui_.theme;
  const auto tick_label = [&](float line, const std::string& text) {
    label(ui_, {area_.x - 44, line - 8, 38, 16}, text, {theme.muted, kTiny, false, Align::kRight});
  };
  for (const double y : ticks(plot_.y_axis, std::min(0.19F, 26 / area_.h))) {
    const float line = std::round(at(0, y).y);
    if (plot_.y_axis.zero_at_foot && line > area_.bottom() - 14) continue;
    if (plot_.y_axis.exact_at_top && line < area_.y + 14) continue;
    ui_.fill({area_.x, line, area_.w, 1}, theme.border);
    tick_label(line, short_number(y));
  }
  if (plot_.y_axis.zero_at_foot) tick_label(area_.bottom(), "≈ 0");
  if (plot_.y_axis.exact_at_top) tick_label(area_.y, "exact");
  const float gap = text_width(ui_, short_number(plot_.x_axis.max), {.size = kTiny}) +
                    (plot_.x_axis.scale == Scale::kLinear ? 24 : 4);
  for (const double x : ticks(plot_.x_axis, gap / area_.w)) {
    const float line = std::round(at(x, 0).x);
    ui_.fill({line, area_.bottom(), 1, 4}, theme.track);
    label(ui_, {line - 30, area_.bottom() + 4, 60, 16}, short_number(x),
          {theme.muted, kTiny, false, Align::kCentre});
  }
  ui_.fill({area_.x, area_.bottom(), area_.w, 1}, faded(theme.track, 0.6F));
  const TextStyle name{theme.muted, kTiny, false, Align::kCentre};
  label(ui_, {area_.x, rect_.bottom() - 15, area_.w, 15}, plot_.x_axis.label, name);

  // Drawn level in the middle of the plot, and then stood upright.
  ImDrawList& list = ui_.draw();
  const int first = list.VtxBuffer.Size;
  const ImVec2 from(std::round(area_.centre().x), std::round(area_.centre().y));
  const float length = 2 * std::round(area_.h / 2 + 20);
  label(ui_, {from.x - length / 2, from.y - 7, length, 14}, plot_.y_axis.label, name);
  ImGui::ShadeVertsTransformPos(&list, first, list.VtxBuffer.Size, from, 0, -1, {rect_.x + 5, from.y});
}

void PlotCanvas::stroke(std::span<const ImVec2> points, Colour colour, float width, Dash dash) {
  ImDrawList& list = ui_.draw();
  // One polyline would thin and spike at the sharp corners of a curve that has few points.
  const std::size_t run = points.size() <= kMostDots ? 2 : points.size();
  for (std::size_t i = 0; dash == Dash::kSolid && i + run <= points.size(); ++i)
    list.AddPolyline(&points[i], static_cast<int>(run), colour, 0, width);
  const auto [ink, gap] = dash_pattern(dash);
  float along = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const ImVec2 from = points[i - 1], step = points[i] - from;
    const float length = std::sqrt(ImLengthSqr(step));
    for (int n = 0; n * 6 < length; ++n) inked_.push_back(from + step * (n * 6 / length));
    for (int n = static_cast<int>(along / (ink + gap));
         dash != Dash::kSolid && n * (ink + gap) < along + length; ++n) {
      const float start = std::max(0.0F, n * (ink + gap) - along),
                  end = std::min(length, n * (ink + gap) + ink - along);
      if (end <= start) continue;
      const ImVec2 ends[]{from + step * (start / length), from + step * (end / length)};
      list.AddPolyline(ends, 2, colour, 0, width);
    }
    along += length;
  }
}

void PlotCanvas::draw_series(const Series& series) {
  const std::size_t count = std::min(series.y.size(), plot_.x.size());
  std::vector<ImVec2> points;
  for (std::size_t i = 0; i < count; ++i) {
    if (std::isnan(series.y[i])) continue;
    const ImVec2 point = at(plot_.x[i], series.y[i]);
    // Thousands of values share a few hundred pixels.
    if (points.empty() || i + 1 == count || ImLengthSqr(point - points.back()) > 4) points.push_back(point);
  }
  const Colour colour = faded(ink_of(ui_, series.ink), series.stale ? 0.35F : 1);
  stroke(points, colour, series.dash == Dash::kSolid ? 2 : 1.6F, series.dash);
  if (plot_.x.size() > kMostDots || series.dash != Dash::kSolid) return;
  for (const ImVec2 point : points) ui_.draw().AddCircleFilled(point, 2.8F, colour);
}

void PlotCanvas::draw_cursor(double x) {
  const float line = at(x, 0).x;
  ui_.fill({line - 0.75F, area_.y, 1.5F, area_.h}, ui_.theme.accent);
  labels_.push_back({line - 7, area_.y, 14, area_.h});
  const std::optional<double> y = get_cursor_marker_y(plot_);
  if (!y) return;
  const ImVec2 point(line, at(x, *y).y);
  ui_.draw().AddCircleFilled(point, 7, ui_.theme.accent);
  ui_.draw().AddCircleFilled(point, 4.5F, ui_.theme.panel);
}

std::pair<Rect, int> PlotCanvas::clearest_place(float width, std::span<const ImVec2> anchors,
                                                std::span<const ImVec2> offsets) const {
  Rect best;
  int fewest = INT_MAX;
  for (const ImVec2 anchor : anchors) {
    for (const ImVec2 offset : offsets) {
      const Rect box{std::max(area_.x + 3, std::min(anchor.x + offset.x, area_.right() - width)),
                     std::max(area_.y - 6, std::min(anchor.y + offset.y, area_.bottom() - 15)), width, 14};
      const int clashes =
          std::ranges::count_if(inked_, [&](ImVec2 point) { return box.inset(-3, -3).holds(point); }) +
          12 * std::ranges::count_if(labels_, [&](Rect other) { return box.overlaps(other); });
      if (clashes == 0) return {box, 0};
      if (clashes < fewest) fewest = clashes, best = box;
    }
  }
  return {best, fewest};
}

void PlotCanvas::place_label(const std::string& text, Colour colour, std::span<const ImVec2> anchors,
                             bool names_curve) {
  if (text.empty() || anchors.empty()) return;
  const TextStyle style{colour, kTiny, true};
  const float width = text_width(ui_, text, style);
  const ImVec2 beside[]{{5, -19}, {-5 - width, 5}, {-5 - width, -19}, {5, 5}};
  auto [box, clashes] = clearest_place(width, anchors, beside);
  // Among crowded curves, a name beside its own would seem to be a neighbour's. So it goes on top of it.
  if (names_curve && clashes > 0 && plot_.series.size() > 2) {
    box = clearest_place(width, anchors, std::array{ImVec2(-width / 2, -7)}).first;
    ui_.fill(box.inset(-2, 0), ui_.theme.panel, 3);
  }
  labels_.push_back(box.inset(-4, -1));
  label(ui_, box, text, style);
}

void PlotCanvas::draw() {
  if (plot_.series.empty())
    return label(ui_, rect_, plot_.placeholder, {ui_.theme.muted, kSmall, false, Align::kCentre});
  if (plot_.cursor && plot_.shade_to_cursor) {
    ui_.fill({area_.x, area_.y, at(*plot_.cursor, 0).x - area_.x, area_.h}, faded(ui_.theme.accent, 0.09F));
  }
  draw_axes();
  for (const Level& level : plot_.levels) {
    const float y = at(0, level.y).y;
    stroke(std::array{ImVec2(area_.x, y), ImVec2(area_.right(), y)}, ink_of(ui_, level.ink), 1.4F,
           Dash::kDashed);
  }
  std::vector<std::vector<ImVec2>> anchors(plot_.series.size());
  for (std::size_t i = plot_.series.size(); i-- > 0;) {
    const std::size_t first = inked_.size();
    if (plot_.series[i].plotted) draw_series(plot_.series[i]);
    if (inked_.size() == first) continue;
    for (const float share : {0.7F, 0.55F, 0.85F, 0.4F, 0.25F, 0.1F}) {
      const auto distance = [&](ImVec2 point) { return std::abs(point.x - area_.x - share * area_.w); };
      anchors[i].push_back(*std::ranges::min_element(std::span(inked_).subspan(first), {}, distance));
    }
  }
  if (plot_.cursor) draw_cursor(*plot_.cursor);
  for (const Mark& mark : plot_.marks) {
    const ImVec2 point = at(mark.x, mark.y);
    const Colour colour = ink_of(ui_, plot_.series.front().ink);
    ui_.draw().AddCircleFilled(point, 3.5F, colour);
    place_label(mark.label, colour,
                std::array{point, point + ImVec2(8, 0), point - ImVec2(8, 0), point + ImVec2(0, 12),
                           point - ImVec2(0, 12)});
  }
  for (const Level& level : plot_.levels) {
    const float y = at(0, level.y).y;
    place_label(level.label, ink_of(ui_, level.ink),
                std::array{ImVec2(area_.x, y), ImVec2(area_.right(), y), ImVec2(area_.centre().x, y)});
  }
  for (std::size_t i = 0; i < anchors.size(); ++i)
    place_label(plot_.series[i].name, ink_of(ui_, plot_.series[i].ink), anchors[i], true);
}

}  // namespace svdlab
