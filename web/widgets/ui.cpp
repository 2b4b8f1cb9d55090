#include "web/widgets/ui.hpp"

#include <imgui_internal.h>

#include <cstdlib>

#include "web/scene/common_params.hpp"

namespace svdlab {

bool Ui::offers(std::string_view name) const { return get_policy().is_visible(name); }

bool Ui::locks(const Param& param) const { return get_policy().is_locked(param); }

bool Ui::is_pared_down() const {
  constexpr std::size_t kMostInStrip = 5;
  // Exporting takes the side bar, or a sheet.
  return !offers("export") && split(scene().text(kControls), ',').size() <= kMostInStrip;
}

Rect Ui::control_room(Rect& column, float height, float gap, float least_width) const {
  return strip != nullptr ? strip->place(column, height, least_width) : column.cut_top(height, gap);
}

void Ui::fill(Rect rect, Colour colour, float radius) const {
  draw().AddRectFilled(rect.min(), rect.max(), colour, radius);
}

void Ui::outline(Rect rect, Colour colour, float radius, float width) const {
  draw().AddRect(rect.min(), rect.max(), colour, radius, 0, width);
}

void Ui::card(Rect rect) const {
  fill(rect, theme.panel, 8);
  outline(rect, theme.border, 8);
}

Touch sense(const Ui& ui, const std::string& id, Rect rect, bool disabled) {
  if (disabled || rect.w <= 0 || rect.h <= 0) return {};
  ImGui::SetCursorScreenPos(rect.min());

  const bool has_keyboard = !ui.has_twins();
  const bool clicked =
      ImGui::InvisibleButton(id.c_str(), {rect.w, rect.h}, has_keyboard ? ImGuiButtonFlags_EnableNav : 0);
  const bool by_pointer = GImGui->ActiveIdSource == ImGuiInputSource_Mouse;
  return {.hovered = ImGui::IsItemHovered(),
          // The frame of the release counts, so that the pointer's last move is not lost.
          .held = by_pointer && (ImGui::IsItemActive() || ImGui::IsItemDeactivated()),
          .began = by_pointer && ImGui::IsItemActivated(),
          .clicked = clicked,
          .focused = has_keyboard && ImGui::IsItemFocused()};
}

std::vector<ImVec2> pointer_trail() {
  std::vector<ImVec2> trail;
  for (const ImGuiInputEvent& event : GImGui->InputEventsTrail) {
    if (event.Type == ImGuiInputEventType_MousePos)
      trail.emplace_back(event.MousePos.PosX, event.MousePos.PosY);
  }
  std::erase_if(trail, [](ImVec2 point) { return !ImGui::IsMousePosValid(&point); });
  return trail;
}

float scroll_region(Ui& ui, const std::string& id, const std::string& label, Rect rect, ImVec2 padding,
                    const std::function<void(Rect&)>& content) {
  // In a browser the twin does the scrolling, with the platform's own feel, and says where it is.
  float& offset = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID(id.c_str()));
  if (const auto input = ui.twins.add({.id = id, .role = "scroll", .label = label, .rect = rect})) {
    offset = std::round(std::strtod(input->c_str(), nullptr));
  }
  ImGui::PushClipRect(rect.min(), rect.max(), true);
  const ImVec2 origin(rect.x, rect.y - offset);
  ui.twins.enter(origin);
  Rect column = Rect{origin.x, origin.y, rect.w, rect.h}.inset(padding.x, padding.y);
  content(column);
  const float height = column.y + padding.y - origin.y;
  ui.twins.leave(height);
  ImGui::PopClipRect();

  if (!ui.has_twins() && height > rect.h) {
    if (rect.holds(ImGui::GetMousePos())) offset -= 48 * std::exchange(ImGui::GetIO().MouseWheel, 0);
    ui.fill({rect.right() - 6, rect.y + offset * rect.h / height, 4, rect.h * rect.h / height},
            ui.theme.track, 2);
  }
  const float kept = std::max(0.0F, std::min(offset, height - rect.h));
  if (std::exchange(offset, kept) != kept) ui.wake_at = ui.now_ms;
  return height;
}

}  // namespace svdlab
