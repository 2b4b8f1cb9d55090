#include "web/widgets/plane_view.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <numbers>

#include "web/stage/grid.hpp"
#include "web/tables/notation.hpp"

namespace svdlab {

PlaneView::PlaneView(Ui& ui, Rect rect, Window window, const std::string& id, const std::string& name,
                     Handling handling)
    : touch(sense(ui, id, rect)),
      ui_(ui),
      rect_(rect),
      centre_(window.centre),
      scale_(std::max(1.0F, std::min(rect.w, rect.h)) / 2 /
             std::max(window.half_width * std::min(1.0F, rect.h / rect.w),
                      window.half_height * std::min(1.0F, rect.w / rect.h))) {
  // As a picture it gets the keyboard's pointer, and as a disabled one no zoom.
  ui.twins.add({.id = id,
                .role = handling == Handling::kNone ? "plot" : "picture",
                .label = name,
                .rect = rect,
                .value = "tool",
                .step = 4,
                .disabled = true,
                .keeps_touch = handling == Handling::kDragged});
  ImGui::PushClipRect(rect.min(), rect.max(), true);
}

PlaneView::~PlaneView() { ImGui::PopClipRect(); }

ImVec2 PlaneView::at(Point point) const {
  const auto pixels = [&](double length) {
    return static_cast<float>(std::clamp(length * scale_, -1e5, 1e5));
  };
  return rect_.centre() + ImVec2(pixels(point.x - centre_.x), pixels(centre_.y - point.y));
}

Point PlaneView::pointer() const {
  const ImVec2 offset = ImClamp(ImGui::GetMousePos(), rect_.min(), rect_.max()) - rect_.centre();
  return {centre_.x + offset.x / scale_, centre_.y - offset.y / scale_};
}

float PlaneView::from_pointer(Point point) const { return ImLengthSqr(at(point) - ImGui::GetMousePos()); }

namespace {

// With enough digits to differ from a tick at a distance of `min_step`.
std::string format_tick(double value, double min_step) {
  const double digit_count = std::ceil(std::log10(std::abs(value) / min_step)) + 1;
  if (digit_count <= 3 || !std::isfinite(digit_count)) return entry_text(value);
  return replaced(replaced(printed("%.*g", static_cast<int>(std::min(digit_count, 17.0)), value), "e+", "e"),
                  "-", "−");
}

}  // namespace

void PlaneView::grid(std::string_view x_name, std::string_view y_name) const {
  const Theme& theme = ui_.theme;
  const auto lines = [&](double middle, float length) {
    return ticks({.min = middle - length / 2 / scale_, .max = middle + length / 2 / scale_}, 40 / length);
  };
  const auto ink = [&](double value) { return value == 0 ? theme.track : theme.border; };
  for (const double x : lines(centre_.x, rect_.w)) {
    const float place = std::round(at({x, 0}).x);
    ui_.fill({place, rect_.y, 1, rect_.h - 16}, ink(x));
    if (place > rect_.x + 24 && place < rect_.right() - 16)
      label(ui_, {place - 24, rect_.bottom() - 16, 48, 16}, format_tick(x, 40 / scale_),
            {theme.muted, kTiny, false, Align::kCentre});
  }
  for (const double y : lines(centre_.y, rect_.h)) {
    const float place = std::round(at({0, y}).y);
    if (place < rect_.bottom() - 16) ui_.fill({rect_.x, place, rect_.w, 1}, ink(y));
    if (place > rect_.y + 32 && place < rect_.bottom() - 16)
      label(ui_, {rect_.x + 2, place - 15, 60, 15}, format_tick(y, 40 / scale_), {theme.muted, kTiny});
  }
  label(ui_, {rect_.x, rect_.bottom() - 34, rect_.w - 4, 16}, x_name,
        {theme.text, kTiny, true, Align::kRight});
  label(ui_, {rect_.x + 2, rect_.y, rect_.w, 16}, y_name, {theme.text, kTiny, true});
}

void PlaneView::line(Point from, Point to, Colour colour, float width) const {
  ui_.draw().AddLine(at(from), at(to), colour, width);
}

void PlaneView::arrow(Point from, Point to, Colour colour, std::string_view name) const {
  const ImVec2 tip = at(to), step = tip - at(from);
  const float length = std::sqrt(ImLengthSqr(step));
  if (length < 2) return;
  const ImVec2 along = step / length, base = tip - along * std::min(10.0F, length),
               across(-4.5F * along.y, 4.5F * along.x);
  ui_.draw().AddPolyline(std::array{at(from), base}.data(), 2, colour, 0, 2.2F);
  ui_.draw().AddTriangleFilled(tip, base + across, base - across, colour);
  name_tip(tip, along, colour, name);
}

void PlaneView::name_tip(ImVec2 tip, ImVec2 along, Colour colour, std::string_view name) const {
  if (name.empty()) return;
  const TextStyle style{colour, kSmall, true, Align::kCentre};
  const ImVec2 half(text_width(ui_, name, style) / 2 + 2, 8), side(along.y, -along.x);
  const auto box_towards = [&](ImVec2 direction) {
    const ImVec2 reach = direction / std::max(std::abs(direction.x), std::abs(direction.y));
    const ImVec2 corner =
        ImClamp(tip + reach * half + direction * 10, rect_.min() + half, rect_.max() - half) - half;
    return Rect{corner.x, corner.y, 2 * half.x, 2 * half.y};
  };
  const Rect boxes[]{box_towards(along), box_towards(side), box_towards(-side)};
  const Rect* box = std::ranges::min_element(boxes, {}, [&](Rect candidate) {
    return candidate.holds(tip) +
           std::ranges::count_if(taken_, [&](Rect other) { return candidate.overlaps(other); });
  });
  taken_.push_back(*box);
  ui_.fill(*box, faded(ui_.theme.panel, 0.8F), 4);
  label(ui_, *box, name, style);
}

void PlaneView::ellipse(Point centre, Point a, Point b, Colour colour) const {
  std::array<ImVec2, 72> outline;
  // Filling wants them clockwise on screen.
  const double turn = (a.x * b.y > a.y * b.x ? -2 : 2) * std::numbers::pi / outline.size();
  for (std::size_t i = 0; i < outline.size(); ++i) {
    const double c = std::cos(turn * i), s = std::sin(turn * i);
    outline[i] = at({centre.x + c * a.x + s * b.x, centre.y + c * a.y + s * b.y});
  }
  ui_.draw().AddConvexPolyFilled(outline.data(), outline.size(), faded(colour, 0.09F));
  ui_.draw().AddPolyline(outline.data(), outline.size(), faded(colour, 0.7F), ImDrawFlags_Closed, 1.5F);
}

void PlaneView::handle(Point point, Colour colour, std::string_view name) const {
  const ImVec2 knob = at(point), step = knob - at({});
  line({}, point, colour, 1.2F);
  ui_.draw().AddCircleFilled(knob, 8, colour);
  ui_.draw().AddCircleFilled(knob, 5.5F, ui_.theme.panel);
  const float length = std::sqrt(ImLengthSqr(step));
  name_tip(knob, length < 1 ? ImVec2(1, 0) : step / length, colour, name);
  taken_.push_back({knob.x - 8, knob.y - 8, 16, 16});
}

}  // namespace svdlab
