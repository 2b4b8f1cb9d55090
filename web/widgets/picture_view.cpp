#include "web/widgets/picture_view.hpp"

#include <algorithm>
#include <cstdlib>

namespace svdlab {
namespace {

void draw_marker(const Ui& ui, ImVec2 at, Sign sign, float reach) {
  const ImVec2 down(reach, reach), up(reach, -reach);
  const Colour colour = rgb(sign == Sign::kRing ? 0x35e08f : sign == Sign::kSquare ? 0xffc233 : 0xff6b6b);
  // A dark edge keeps the mark visible on any picture.
  for (const auto& [ink, width] : {std::pair(faded(0, 0.7F), 3.2F), std::pair(colour, 1.5F)}) {
    if (sign == Sign::kRing) {
      ui.draw().AddCircle(at, reach, ink, 0, width);
    } else if (sign == Sign::kSquare) {
      ui.draw().AddRect(at - down, at + down, ink, 0, 0, width);
    } else {
      ui.draw().AddLine(at - down, at + down, ink, width);
      ui.draw().AddLine(at - up, at + up, ink, width);
    }
  }
}

// The twin sends "factor x y dx dy": a zoom about a place in the frame, then a pan, all as fractions.
void follow_twin(Camera& camera, const std::string& input) {
  std::array<float, 5> numbers{};
  const auto words = split(input, ' ');
  for (std::size_t i = 0; i < std::min(words.size(), numbers.size()); ++i)
    numbers[i] = std::strtod(std::string(words[i]).c_str(), nullptr);
  camera.zoom_by(numbers[0], {numbers[1], numbers[2]});
  camera.pan_by({numbers[3], numbers[4]});
}

void follow_pointer(Camera& camera, const PictureTouch& view, bool takes_drags) {
  ImGuiIO& io = ImGui::GetIO();
  const ImVec2 extent(view.frame.w, view.frame.h), place = (io.MousePos - view.frame.min()) / extent;
  if (view.touch.hovered && io.MouseWheel != 0)
    camera.zoom_by(std::pow(1.25F, std::exchange(io.MouseWheel, 0)), place);
  if (takes_drags) return;
  if (view.touch.held && !view.touch.began) camera.pan_by(io.MouseDelta / extent);
  if (view.touch.began && io.MouseClickedCount[0] == 2) camera.zoom_by(camera.zoom > 1 ? 0 : 4, place);
  if (camera.zoom > 1 && (view.touch.hovered || view.touch.held))
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
}

}  // namespace

void Camera::zoom_by(float factor, ImVec2 fixed) {
  const float before = std::exchange(zoom, std::clamp(zoom * factor, 1.0F, kMostZoom));
  centre += (fixed - ImVec2(0.5F, 0.5F)) * (1 / before - 1 / zoom);
  pan_by({});
}

void Camera::pan_by(ImVec2 fraction_of_frame) {
  centre -= fraction_of_frame / zoom;
  const float margin = 0.5F / zoom;
  centre = {std::clamp(centre.x, margin, 1 - margin), std::clamp(centre.y, margin, 1 - margin)};
}

Point PictureTouch::to_picture(ImVec2 point) const {
  return {(point.x - whole.x) / whole.w * size.width, (point.y - whole.y) / whole.h * size.height};
}

ImVec2 PictureTouch::to_screen(Point point) const {
  return {static_cast<float>(whole.x + point.x / size.width * whole.w),
          static_cast<float>(whole.y + point.y / size.height * whole.h)};
}

std::optional<Pixel> PictureTouch::pointed_pixel() const {
  if (!touch.hovered || touch.held) return std::nullopt;
  const Point point = to_picture(ImGui::GetMousePos());
  return Pixel{std::clamp(static_cast<int>(point.x), 0, size.width - 1),
               std::clamp(static_cast<int>(point.y), 0, size.height - 1)};
}

Rect fitted(Size size, Rect room) {
  const float scale = std::min(room.w / size.width, room.h / size.height);
  // A single row or column stays thick enough to see.
  const float width = std::max(8.0F, std::round(size.width * scale)),
              height = std::max(8.0F, std::round(size.height * scale));
  return {std::round(room.x + (room.w - width) / 2), room.y, width, height};
}

Rect framed(Size size, Rect room) {
  Rect frame = fitted(size, room);
  frame.y += std::round((room.h - frame.h) / 2);
  return frame;
}

void draw_picture(const Ui& ui, const Picture& picture, Rect frame, Rect whole, float radius, bool stale) {
  ui.painter.draw(picture, {frame, whole, radius, stale ? 0.45F : 1, ui.theme.panel});
}

void caption(Ui& ui, Rect rect, const Figure& figure) {
  const TextStyle title{ui.theme.text, kBody, true}, detail{ui.theme.muted, kBody, false, Align::kRight};
  rect.h -= 2;
  label(ui, rect.cut_left(std::min(rect.w, text_width(ui, figure.title, title)), 8), figure.title, title);
  for (const std::string* text : {&figure.detail, &figure.short_detail}) {
    const bool too_much = ui.compact && text == &figure.detail && !figure.short_detail.empty();
    if (!too_much && text_width(ui, *text, detail) <= rect.w * 1.1F) return label(ui, rect, *text, detail);
  }
}

Rect captioned_card(Ui& ui, Rect card, const Figure& figure) {
  ui.card(card);
  Rect inner = card.inset(12, 7);
  caption(ui, inner.cut_top(kCaptionHeight + 2), figure);
  return inner;
}

PictureTouch picture_view(Ui& ui, Rect room, const Figure& figure, Camera& camera, bool takes_drags) {
  const bool waiting = figure.picture.empty();
  PictureTouch view{.frame = room, .size = waiting ? Size{1, 1} : figure.picture.size()};
  if (!waiting) view.frame = framed(view.size, room);
  if (view.frame != room || waiting) ui.fill(room, ui.theme.well, 6);

  const std::string id = "picture-" + figure.id;
  view.touch = sense(ui, id, view.frame, waiting);
  const auto input =
      ui.twins.add({.id = id,
                    .role = "picture",
                    .label = figure.title + (figure.detail.empty() ? "" : ", " + figure.detail),
                    .rect = view.frame,
                    .value = takes_drags ? "tool" : "",
                    .spoken_value = figure.value,
                    .step = camera.zoom * view.frame.w / view.size.width,
                    .disabled = !ui.offers("zoom"),
                    .keeps_touch = takes_drags || camera.zoom > 1});
  if (ui.offers("zoom")) {
    const Camera before = camera;
    if (input) follow_twin(camera, *input);
    follow_pointer(camera, view, takes_drags);
    // Pictures drawn before this one have yet to follow.
    if (camera.zoom != before.zoom || camera.centre != before.centre) ui.wake_at = ui.now_ms;
  }
  const ImVec2 extent = ImVec2(view.frame.w, view.frame.h) * camera.zoom,
               corner = view.frame.centre() - camera.centre * extent;
  view.whole = {corner.x, corner.y, extent.x, extent.y};
  if (waiting) return view;

  const float radius = view.frame == room && view.whole.w < 6.0F * view.size.width ? 6 : 0;
  draw_picture(ui, figure.picture, view.frame, view.whole, radius, figure.stale);
  ui.outline(view.frame.inset(-1, -1), ui.theme.border, radius > 0 ? radius + 1 : 0);
  ImGui::PushClipRect(view.frame.min(), view.frame.max(), true);
  const float reach = std::max(4.0F, 3 * view.whole.w / view.size.width);
  for (const Marker& marker : figure.markers) draw_marker(ui, view.to_screen(marker.at), marker.sign, reach);
  ImGui::PopClipRect();
  return view;
}

void show_pixel(const Ui& ui, const PictureTouch& view, Pixel pixel, const std::string& value) {
  const ImVec2 centre = view.to_screen({pixel.x + 0.5, pixel.y + 0.5});
  const float reach = std::max(3.0F, view.whole.w / view.size.width / 2);
  const Rect cell{centre.x - reach, centre.y - reach, 2 * reach, 2 * reach};
  ImGui::PushClipRect(view.frame.min(), view.frame.max(), true);
  ui.outline(cell.inset(-1, -1), rgb(0x000000));
  ui.outline(cell, rgb(0xffffff));
  ImGui::PopClipRect();
  if (value.empty()) return;
  std::vector<std::string> lines{value};
  if (view.touch.hovered) lines.insert(lines.begin(), printed("row %d, column %d", pixel.y + 1, pixel.x + 1));
  if (view.frame.holds(centre)) callout(ui, centre, view.frame, lines);
}

}  // namespace svdlab
