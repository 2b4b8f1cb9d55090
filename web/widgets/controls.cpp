#include "web/widgets/controls.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/scene/common_params.hpp"

namespace svdlab {
namespace {

constexpr float kThumb = 8.5F;

// With as many decimals as the step has, and more if a typed value needs them.
std::string shown_number(const Param& param, double value) {
  const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(param.step) - 1e-9)));
  const bool on_step = std::abs(value - snapped(param, value)) < 1e-9;
  return on_step ? printed("%.*f", decimals, value + 0.0) : printed("%.6g", value);
}

// The native window's arrow keys. In a browser the twin has them.
int arrow_steps() {
  int steps = 0;
  for (const auto& [key, step] : {std::pair(ImGuiKey_LeftArrow, -1), std::pair(ImGuiKey_RightArrow, 1)}) {
    ImGui::SetKeyOwner(key, ImGui::GetItemID());
    if (ImGui::IsKeyPressed(key)) steps += step;
  }
  return steps;
}

// A drag takes coarser steps far from zero, so that it can land on 45 or 90.
double dragged_value(const Param& param, const Axis& axis, double fraction) {
  const double value = value_along(axis, fraction);
  const double grain = param.scale != Scale::kFineNearZero || std::abs(value) < 10 ? param.step
                       : std::abs(value) < 30                                      ? 1
                       : std::abs(value) < 75                                      ? 5
                                                                                   : 15;
  return std::clamp(snapped(param, std::round(value / grain) * grain), axis.min, axis.max);
}

}  // namespace

double snapped(const Param& param, double value) { return std::round(value / param.step) * param.step; }

bool offers_any(const Ui& ui, std::initializer_list<const Param*> params) {
  return std::ranges::any_of(params, [&](const Param* param) { return ui.offers(param->key); });
}

void number_field(Ui& ui, Rect rect, const Param& param, double value, Edits also) {
  const std::string id = std::string(param.key) + "-field";
  const bool locked = ui.locks(param);
  std::string text = shown_number(param, value);
  std::optional<std::string> typed = ui.twins.add({.id = id,
                                                   .role = "field",
                                                   .label = std::string(param.label) + ", typed",
                                                   .help = "Click to type a value",
                                                   .rect = rect,
                                                   .value = text,
                                                   .min = param.min,
                                                   .disabled = locked});
  if (!locked && rect.holds(ImGui::GetMousePos()) && !ImGui::IsAnyItemActive())
    ui.outline(rect, ui.theme.track, 5);
  const std::string shown = (text.starts_with('-') ? "−" + text.substr(1) : text) + std::string(param.unit);
  label(ui, rect.inset(5, 0), shown, {locked ? ui.theme.muted : ui.theme.text, kBody, true, Align::kRight});
  if (!locked && !ui.has_twins() && ui.edit_text(id, rect, text)) typed = text;
  if (!typed) return;
  also.push_back(edit(param, *typed));
  ui.set(also);
}

void slider(Ui& ui, Rect& column, const Param& param, SliderRange range) {
  if (param.has_control && !ui.offers(param.key)) return;
  const Theme& theme = ui.theme;
  const std::string id(param.key);
  const bool locked = ui.locks(param);
  const Axis axis{.scale = param.scale, .min = param.min, .max = range.max};
  Rect row = ui.control_room(column, ui.compact ? 52 : 48, ui.compact ? 2 : 6), caption = row.cut_top(24);
  const Rect track = row.inset(kThumb, 0);

  double value = range.value;
  const auto change = [&](Edit own, Gesture gesture) {
    range.also.push_back(std::move(own));
    ui.set(range.also, gesture);
  };
  const Touch touch = sense(ui, id, row, locked);
  const auto x_of = [&](double at) {
    return track.x + static_cast<float>(fraction_along(axis, at)) * track.w;
  };
  if (touch.held && ImGui::IsMousePosValid()) {
    // Taking hold of the thumb does not move it.
    float& grip = *ImGui::GetStateStorage()->GetFloatRef(ImGui::GetID("grip"));
    const float pointer = ImGui::GetMousePos().x, offset = x_of(value) - pointer;
    if (touch.began) grip = std::abs(offset) <= kThumb ? offset : 0;
    if (grip == 0 || ImGui::GetIO().MouseDragMaxDistanceSqr[0] > 0) {
      value = dragged_value(param, axis, (pointer + grip - track.x) / track.w);
      change(edit(param, value), ui.gesture);
    }
  } else if (const int steps = touch.focused ? arrow_steps() : 0; steps != 0) {
    change(edit(param, std::clamp(snapped(param, value + steps * param.step), axis.min, axis.max)), kOwnStep);
  }
  const auto input = ui.twins.add({.id = id,
                                   .role = "slider",
                                   .label = std::string(param.label),
                                   .help = std::string(param.help),
                                   .rect = row,
                                   .value = number_text(value),
                                   .spoken_value = shown_number(param, value) + std::string(param.unit),
                                   .min = axis.min,
                                   .max = axis.max,
                                   .step = param.step,
                                   .disabled = locked});
  if (input) change(edit(param, *input), kOwnStep);

  caption.w += 5;
  number_field(ui, caption.cut_right(caption.w < 200 ? 60 : 72), param, value, range.also);
  label(ui, caption, param.label, {theme.muted});
  const Colour colour = locked ? theme.track : theme.accent;
  const float y = row.centre().y, x = x_of(value), from = param.min < 0 ? x_of(0) : row.x;
  ui.fill({row.x, y - 2, row.w, 4}, faded(theme.track, 0.35F), 2);
  if (param.min < 0) ui.fill({from - 1, y - 5, 2, 10}, theme.track, 1);
  ui.fill({std::min(from, x), y - 2, std::abs(x - from), 4}, colour, 2);
  if (touch.hovered || touch.held) ui.draw().AddCircleFilled({x, y}, kThumb + 4, faded(colour, 0.16F));
  ui.draw().AddCircleFilled({x, y}, kThumb, colour);
  ui.draw().AddCircleFilled({x, y}, kThumb - 2, theme.panel);
}

void choice_control(Ui& ui, Rect rect, const Param& param, std::span<const Choice> choices) {
  const auto clicked = segmented(ui, rect, std::string(param.key), std::string(param.label), choices,
                                 ui.scene().text(param), ui.locks(param));
  if (clicked) ui.set({edit(param, choices[*clicked].value)});
}

void choice_grid(Ui& ui, Rect& column, const Param& param, std::span<const Choice> choices, int across) {
  const int rows = (static_cast<int>(choices.size()) + across - 1) / across;
  const auto clicked =
      segmented(ui, column.cut_top(rows * kControlHeight, 6), std::string(param.key),
                std::string(param.label), choices, ui.scene().text(param), ui.locks(param), rows);
  if (clicked) ui.set({edit(param, choices[*clicked].value)});
}

void control(Ui& ui, Rect& column, const Param& param) {
  if (param.has_control && !ui.offers(param.key)) return;
  if (param.kind == Kind::kChoice) {
    choice_control(ui, ui.control_room(column, kControlHeight, 10, choices_width(ui, param.choices)), param,
                   param.choices);
  } else if (param.kind == Kind::kFlag) {
    const bool on = ui.scene().flag(param);
    if (checkbox(ui, column, std::string(param.key), std::string(param.label), std::string(param.help), on,
                 ui.locks(param))) {
      ui.set({edit(param, on ? "false" : "true")});
    }
  } else {
    slider(ui, column, param, {param.max, ui.scene().number(param)});
  }
}

Rect labelled_room(const Ui& ui, Rect& column, std::string_view text, float least_width) {
  Rect room = ui.control_room(column, 23 + kControlHeight, 10, least_width);
  label(ui, room.cut_top(21, 2), text, {ui.theme.muted});
  return room;
}

void labelled_control(Ui& ui, Rect& column, const Param& param, std::string_view text) {
  if (!ui.offers(param.key)) return;
  choice_control(
      ui, labelled_room(ui, column, text.empty() ? param.label : text, choices_width(ui, param.choices)),
      param, param.choices);
}

void seed_row(Ui& ui, Rect& column, const Edits& also) {
  if (!ui.offers(kSeed.key)) return;
  Rect row = ui.control_room(column, 30, 8);
  if (ui.strip != nullptr) row.w = std::min(row.w, 210.0F);
  const double seed = ui.scene().number(kSeed);
  const bool clicked = button(
      ui, row.cut_right(84, 6),
      {.id = "new-seed", .text = "New seed", .disabled = ui.locks(kSeed), .help = std::string(kSeed.help)});
  label(ui, row.cut_left(40), kSeed.label, {ui.theme.muted});
  number_field(ui, row.inset(0, 3), kSeed, seed, also);
  if (!clicked) return;
  Edits edits = also;
  edits.push_back(edit(kSeed, seed < kSeed.max ? seed + 1 : 0));
  ui.set(edits);
}

std::vector<Choice> listed_choices(const Ui& ui, const Param& list) {
  std::vector<Choice> choices(list.choices.begin(), list.choices.end());
  std::erase_if(choices, [&](const Choice& choice) { return !ui.scene().lists(list, choice.value); });
  return choices;
}

}  // namespace svdlab
