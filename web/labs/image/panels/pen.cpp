#include "web/labs/image/panels/pen.hpp"

#include <algorithm>

#include "web/labs/image/model/stroke_text.hpp"
#include "web/labs/image/panels/sections.hpp"

namespace svdlab::image {
namespace {

Stroke new_stroke(const Scene& scene, Size source) {
  constexpr Rgb kTintColours[]{{1, 1, 1}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
  const auto tool = static_cast<Tool>(scene.choice(kTool) - 1);
  Stroke stroke{.tool = tool,
                .soft = scene.flag(kSoft),
                .outline = scene.flag(kOutline) && (tool == Tool::kRectangle || tool == Tool::kEllipse),
                .grid = std::max(source.width, source.height),
                .width = scene.integer(kBrush)};
  for (const float part : kTintColours[color_of(scene) == Color::kGrey ? 0 : scene.choice(kTint)]) {
    stroke.colour = stroke.colour << 8 | std::lround(255 * part * scene.number(kShade));
  }
  return stroke;
}

// Side by side, as a strip lays them anyway.
void edge_options(Ui& ui, Rect& column, bool is_shape) {
  Rect left = column.cell(0, 2, 8), right = column.cell(1, 2, 8);
  control(ui, ui.strip != nullptr ? column : left, kSoft);
  if (is_shape) control(ui, ui.strip != nullptr ? column : right, kOutline);
  if (ui.strip == nullptr) column.cut_top(left.y - column.y + 2);
}

}  // namespace

bool can_draw(const Ui& ui) {
  return ui.offers("draw") && !ui.locks(kStrokes) && !is_ratings(spec_of(ui.scene()));
}

bool holds_tool(const Ui& ui) {
  // On a phone the tool is active only where its controls are visible. Elsewhere a swipe must scroll.
  const bool shows_tools = !ui.compact || ui.is_pared_down() || ui.sheet == "draw";
  return shows_tools && can_draw(ui) && ui.scene().text(kTool) != "none";
}

bool needs_tool(const Ui& ui) { return ui.scene().text(kTool) == "none" && !ui.locks(kTool); }

void take_tool(Ui& ui, bool drawing) {
  Edits edits{edit(kTool, drawing ? "brush" : "none")};
  // Only these views have the input to draw on.
  const auto view = ui.scene().choice<View>(kView);
  if (drawing && view != View::kCompare && view != View::kLayers && ui.scene().lists(kViews, "compare") &&
      !ui.locks(kView))
    edits.push_back(edit(kView, "compare"));
  ui.set(edits);
}

void drawing_tools(Ui& ui, Rect& column) {
  const std::span<const Choice> tools = std::span(kTools).subspan(1);
  constexpr Choice kShortNames[]{kTools[1], kTools[2], kTools[3], {kTools[4].value, "Box"}, kTools[5]};
  const Rect tool_row = ui.control_room(column, kControlHeight, 10, choices_width(ui, kShortNames));
  choice_control(ui, tool_row, kTool, tool_row.w < choices_width(ui, tools) ? kShortNames : tools);
  const auto tool = static_cast<Tool>(ui.scene().choice(kTool) - 1);
  const bool is_shape = tool == Tool::kRectangle || tool == Tool::kEllipse;
  if (!is_shape || ui.scene().flag(kOutline)) control(ui, column, kBrush);
  if (tool != Tool::kEraser) control(ui, column, kShade);
  if (tool != Tool::kEraser && color_of(ui.scene()) != Color::kGrey) control(ui, column, kTint);
  edge_options(ui, column, is_shape);
  const Button buttons[]{{.id = "clear",
                          .text = "Clear",
                          .disabled = ui.scene().text(kStrokes).empty(),
                          .help = "Remove all strokes"},
                         {.id = "blank", .text = "Blank canvas", .disabled = ui.locks(kSource)}};
  const std::optional<int> clicked = button_row(ui, ui.control_room(column, kControlHeight, 10),
                                                std::span(buttons).first(ui.offers(kSource.key) ? 2 : 1));
  if (clicked == 0) ui.set({edit(kStrokes, "")});
  if (clicked == 1) ui.set({edit(kSource, "blank"), edit(kStrokes, "")});
}

void Pen::follow(Ui& ui, const PictureTouch& view, double degrees, const Param& strokes) {
  const Rotation rotation(degrees);
  const Size source = rotation.canvas(view.size);
  if (view.touch.hovered && ui.scene().choice(kTool) - 1 <= static_cast<int>(Tool::kLine)) {
    const float radius = std::max(2.0F, ui.scene().integer(kBrush) * view.whole.w / view.size.width / 2);
    ImGui::PushClipRect(view.frame.min(), view.frame.max(), true);
    ui.draw().AddCircle(ImGui::GetMousePos(), radius, rgb(0x808080), 0, 1.2F);
    ImGui::PopClipRect();
  }
  if (!view.touch.held) return stroke_.reset();
  std::vector<ImVec2> trail = pointer_trail();
  if (view.touch.began) {
    stroke_ = new_stroke(ui.scene(), source);
    before_ = ui.scene().text(strokes);
    trail = {ImGui::GetMousePos()};
  }
  if (!stroke_ || trail.empty()) return;
  std::vector<Pixel>& points = stroke_->points;
  for (const ImVec2 place : trail) {
    const Point point = rotation.to_source(view.to_picture(place), source);
    const auto snap = [&](double at) {
      return std::clamp<int>(std::floor(at), -stroke_->grid, 2 * stroke_->grid);
    };
    const Pixel pixel{snap(point.x), snap(point.y)};
    if (points.empty() || points.back() != pixel) points.push_back(pixel);
  }
  if (!is_freehand(stroke_->tool)) points = {points.front(), points.back()};
  ui.set({edit(strokes, with_stroke(before_, *stroke_))}, ui.gesture);
}

}  // namespace svdlab::image
