#include "web/labs/image/panels/figures.hpp"

#include <algorithm>

#include "web/widgets/controls.hpp"

namespace svdlab::image {
namespace {

constexpr float kSampleSide = 46;

void draw_samples(const Ui& ui, Rect strip, const Figure& figure) {
  for (int i = 0; i < std::ssize(figure.samples); ++i) {
    const Rect frame = fitted(figure.samples[i].size(), strip.cell(i, 4, 4));
    draw_picture(ui, figure.samples[i], frame, frame, 3, figure.stale);
    ui.outline(frame, ui.theme.border, 3);
  }
}

float divider_x(Rect frame, double percent) {
  return std::round(frame.x + frame.w * static_cast<float>(percent) / 100);
}

Rect divider_grip(Rect frame, double percent) {
  return {divider_x(frame, percent) - 14, frame.y, 28, frame.h};
}

// A divider that is moved past the other pushes it along, so that neither can block the other at an edge.
void push_other_divider(Ui& ui, const Param& moved) {
  if (ui.scene().number(kWipeLeft) <= ui.scene().number(kWipeRight)) return;
  ui.set({edit(&moved == &kWipeLeft ? kWipeRight : kWipeLeft, ui.scene().number(moved))});
}

void drag_divider(Ui& ui, Rect frame, const Param& param, Rect grip) {
  const Touch touch = sense(ui, std::string(param.key), grip);
  if (touch.hovered || touch.held) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (!touch.held || !ImGui::IsMousePosValid()) return;
  const double percent = std::clamp(100.0 * (ImGui::GetMousePos().x - frame.x) / frame.w, 0.0, 100.0);
  ui.set({edit(param, snapped(param, percent))});
  push_other_divider(ui, param);
}

// Returns the left and the right divider's position in percent. A link can hold them in the wrong order.
std::pair<double, double> get_divider_positions(const Scene& scene) {
  const double right = scene.number(kWipeRight);
  return {std::min(scene.number(kWipeLeft), right), right};
}

void drag_dividers(Ui& ui, Rect frame) {
  const auto [left, right] = get_divider_positions(ui.scene());
  Rect left_grip = divider_grip(frame, left);
  Rect right_grip = divider_grip(frame, right);
  // Where the grips overlap, each keeps the half that holds its knob.
  if (left_grip.overlaps(right_grip)) {
    left_grip.cut_bottom(frame.h / 2);
    right_grip.cut_top(frame.h / 2);
  }
  drag_divider(ui, frame, kWipeLeft, left_grip);
  drag_divider(ui, frame, kWipeRight, right_grip);
}

// To the keyboard it is a slider.
void draw_divider(Ui& ui, Rect frame, const Param& param, double value, float height_share) {
  const auto input = ui.twins.add({.id = std::string(param.key),
                                   .role = "slider",
                                   .label = std::string(param.label),
                                   .rect = divider_grip(frame, value),
                                   .value = number_text(std::round(value)),
                                   .spoken_value = printed("%.0f%%", value),
                                   .max = 100,
                                   .step = 1});
  if (input) {
    ui.set({edit(param, *input)});
    push_other_divider(ui, param);
  }
  const ImVec2 knob(divider_x(frame, value), frame.y + frame.h * height_share);
  ui.fill({knob.x - 1, frame.y, 2, frame.h}, ui.theme.accent);
  ui.draw().AddCircleFilled(knob, 12, ui.theme.accent);
  for (const float side : {-1.0F, 1.0F}) {
    ui.draw().AddTriangleFilled(knob + ImVec2(8 * side, 0), knob + ImVec2(2 * side, 4 * side),
                                knob + ImVec2(2 * side, -4 * side), ui.theme.on_accent);
  }
}

}  // namespace

float samples_height(std::span<const Figure> figures) {
  return std::ranges::any_of(
             figures, [](const Figure& figure) { return figure.id == "dct" || !figure.samples.empty(); })
             ? kSampleSide + 6
             : 0;
}

void Figures::begin_frame() {
  model_.pointed.reset();
  const Size size = model_.outcome() != nullptr ? model_.outcome()->size : Size{1, 1};
  if (std::exchange(size_, size) != size) camera_ = {};
}

void Figures::point(Ui& ui, const PictureTouch& view, const std::string& value) {
  if (const std::optional<Pixel> pixel = view.pointed_pixel(); pixel && view.size == size_)
    model_.pointed = pixel;
  if (const std::optional<Pixel> pixel = model_.probed(); pixel && !value.empty())
    show_pixel(ui, view, *pixel, value);
}

void Figures::row(Ui& ui, Rect& column, std::span<const Figure> figures, float height) {
  if (figures.empty()) return;
  column.cut_top(kCaptionHeight);
  const Rect strip = column.cut_top(height, samples_height(figures) + 10);
  for (int i = 0; i < std::ssize(figures); ++i) {
    const Figure& figure = figures[i];
    const Rect room = picture_room(ui, strip, size_, i, static_cast<int>(figures.size()));
    caption(ui, {room.x, room.y - kCaptionHeight, room.w, kCaptionHeight}, figure);
    const bool drawn_on = figure.id == "input" && holds_tool(ui) && model_.outcome() != nullptr;
    const PictureTouch view = picture_view(ui, room, figure, camera_, drawn_on);
    // A read-out would hide the place about to be drawn on.
    drawn_on ? pen_.follow(ui, view, model_.outcome()->target.spec.rotate) : point(ui, view, figure.value);
    draw_samples(ui, {room.x, room.bottom() + 6, std::min(room.w, 4 * kSampleSide + 12), kSampleSide},
                 figure);
  }
}

void Figures::wipe(Ui& ui, Rect& column, std::span<const Figure> figures, float height) {
  Rect captions = column.cut_top(kCaptionHeight);
  const Rect room = picture_room(ui, column.cut_top(height, 10), size_, 0, 1);
  captions.x = room.x, captions.w = room.w;
  Figure middle = figures[1];
  middle.markers.clear();
  const Rect frame = framed(size_, room);
  drag_dividers(ui, frame);
  const auto [left, right] = get_divider_positions(ui.scene());
  const PictureTouch view = picture_view(ui, room, middle, camera_, false);
  const float edges[]{frame.x, divider_x(frame, left), divider_x(frame, right), frame.right()};
  const std::string* value = &middle.value;
  for (int i = 0; i < 3; ++i) {
    const Rect part{edges[i], frame.y, edges[i + 1] - edges[i], frame.h};
    label(ui, captions.cell(i, 3, 0), figures[i].title, {ui.theme.text, kBody, true, static_cast<Align>(i)});
    if (part.holds(ImGui::GetMousePos())) value = &figures[i].value;
    if (i == 1) continue;
    ImGui::PushClipRect(part.min(), part.max(), true);
    ui.fill(part, ui.theme.page);
    draw_picture(ui, figures[i].picture, frame, view.whole, frame == room ? 6 : 0, figures[i].stale);
    ImGui::PopClipRect();
  }
  point(ui, view, *value);
  draw_divider(ui, frame, kWipeLeft, left, 0.42F);
  draw_divider(ui, frame, kWipeRight, right, 0.58F);
}

void Figures::zoom_buttons(Ui& ui, Rect& bar) {
  if (!ui.offers("zoom")) return;
  const Button buttons[]{{.id = "zoom-out",
                          .text = "−",
                          .disabled = camera_.zoom <= 1,
                          .help = "Zoom out",
                          .spoken = "Zoom out"},
                         {.id = "zoom-fit",
                          .text = printed("%.0f×", camera_.zoom),
                          .help = "Show the whole picture",
                          .spoken = printed("%.0f× zoom: show the whole picture", camera_.zoom)},
                         {.id = "zoom-in",
                          .text = "+",
                          .disabled = camera_.zoom >= Camera::kMostZoom,
                          .help = "Zoom in. Drag a picture to pan.",
                          .spoken = "Zoom in"}};
  if (const auto clicked = button_row(ui, bar.cut_right(104, 10), buttons))
    camera_.zoom_by(*clicked == 0 ? 0.5F : *clicked == 1 ? 0 : 2);
}

}  // namespace svdlab::image
