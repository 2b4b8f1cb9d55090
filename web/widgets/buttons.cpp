#include "web/widgets/buttons.hpp"

#include <numbers>

namespace svdlab {
namespace {

constexpr float kRadius = 7, kPi = std::numbers::pi_v<float>;

const char* truth(bool value) { return value ? "true" : "false"; }

void polyline(const Ui& ui, ImVec2 origin, std::initializer_list<ImVec2> points, Colour colour,
              float mirror = 1) {
  for (const ImVec2 point : points) ui.draw().PathLineTo(origin + ImVec2(point.x * mirror, point.y));
  ui.draw().PathStroke(colour, 0, 1.7F);
}

void draw_icon(const Ui& ui, ImVec2 centre, Icon icon, Colour colour) {
  if (icon == Icon::kFullscreen) {
    for (const float x : {-1.0F, 1.0F}) {
      for (const float y : {-1.0F, 1.0F})
        polyline(ui, centre, {{2.5F, 6.5F * y}, {6.5F, 6.5F * y}, {6.5F, 2.5F * y}}, colour, x);
    }
  } else if (icon == Icon::kReset) {
    polyline(ui, centre, {{-5, -6}, {-5, 6}}, colour);
    ui.draw().AddTriangleFilled(centre + ImVec2(6, -6), centre + ImVec2(6, 6), centre + ImVec2(-3, 0),
                                colour);
  } else {
    const float mirror = icon == Icon::kUndo ? 1 : -1;
    polyline(ui, centre, {{-3, -7}, {-7, -3}, {-3, 1}}, colour, mirror);
    ui.draw().PathLineTo(centre + ImVec2(-7 * mirror, -3));
    ui.draw().PathArcTo(centre + ImVec2(2 * mirror, 1.5F), 4.5F, -kPi / 2, -kPi / 2 + kPi * mirror);
    polyline(ui, centre, {{-2, 6}}, colour, mirror);
  }
}

void draw_raised(const Ui& ui, Rect rect) {
  ui.fill(rect, ui.theme.raised, kRadius - 1);
  ui.outline(rect, faded(ui.theme.track, 0.45F), kRadius - 1);
}

// Splits a well so that each text gets the same margin.
std::vector<Rect> share_out(const Ui& ui, Rect rect, const std::vector<std::string_view>& texts) {
  const TextStyle style{.size = kSmall, .bold = true};
  float total = 0;
  for (const std::string_view text : texts) total += text_width(ui, text, style) + 8;
  const float margin = std::max(0.0F, rect.w - total) / texts.size(),
              squeeze = std::min(1.0F, rect.w / total);
  std::vector<Rect> cells;
  float x = rect.x;
  for (const std::string_view text : texts) {
    const float left = std::round(x);
    x += (text_width(ui, text, style) + 8) * squeeze + margin;
    cells.push_back({left, rect.y, std::round(x) - left, rect.h});
  }
  return cells;
}

std::vector<Rect> grid_cells(Rect rect, int count, int rows) {
  const int across = (count + rows - 1) / rows;
  const float height = std::floor(rect.h / rows);
  std::vector<Rect> cells;
  for (Rect row; std::ssize(cells) < count;) {
    const int column = static_cast<int>(cells.size()) % across;
    if (column == 0) row = rect.cut_top(height);
    cells.push_back(row.cell(column, across, 0));
  }
  return cells;
}

}  // namespace

Touch press(Ui& ui, Twin twin) {
  Touch touch = sense(ui, twin.id, twin.rect, twin.disabled);
  if (ui.twins.add(std::move(twin))) touch.clicked = true;
  return touch;
}

bool button(Ui& ui, Rect rect, const Button& spec) {
  const Theme& theme = ui.theme;
  const bool on = spec.on.value_or(false), primary = spec.look == Look::kPrimary;
  const Touch touch = press(ui, {.id = spec.id,
                                 .role = spec.on ? "toggle" : "button",
                                 .label = spec.spoken.empty() ? spec.text : spec.spoken,
                                 .help = spec.help,
                                 .rect = rect,
                                 .value = truth(on),
                                 .disabled = spec.disabled});
  if (spec.look != Look::kPlain) ui.fill(rect, primary ? theme.accent : theme.well, kRadius);
  if (on) draw_raised(ui, rect);
  if (touch.hovered) ui.fill(rect, faded(theme.text, 0.07F), kRadius);
  Colour colour = primary ? theme.on_accent : on ? theme.accent : theme.text;
  if (spec.disabled) colour = faded(colour, 0.38F);
  if (spec.icon == Icon::kNone) {
    label(ui, rect.inset(3, 0), spec.text, {colour, primary ? kBody : kSmall, primary || on, Align::kCentre});
  } else {
    draw_icon(ui, rect.centre(), spec.icon, colour);
  }
  return touch.clicked;
}

float button_width(const Ui& ui, const Button& spec) {
  return spec.icon != Icon::kNone ? kControlHeight
                                  : std::round(text_width(ui, spec.text, {.size = kSmall}) +
                                               (spec.look == Look::kPlain ? 20 : 30));
}

std::optional<int> button_row(Ui& ui, Rect rect, std::span<const Button> buttons) {
  ui.fill(rect, ui.theme.well, kRadius);
  std::vector<std::string_view> texts;
  for (const Button& spec : buttons) texts.emplace_back(spec.text);
  const std::vector<Rect> cells = share_out(ui, rect.inset(2, 2), texts);
  std::optional<int> clicked;
  for (int i = 0; i < std::ssize(buttons); ++i) {
    Button spec = buttons[i];
    spec.look = Look::kPlain;
    if (button(ui, cells[i], spec)) clicked = i;
  }
  return clicked;
}

float choices_width(const Ui& ui, std::span<const Choice> choices) {
  float width = 4;
  for (const Choice& choice : choices)
    width += text_width(ui, choice.label, {.size = kSmall, .bold = true}) + 12;
  return width;
}

std::optional<int> segmented(Ui& ui, Rect rect, const std::string& id, const std::string& name,
                             std::span<const Choice> choices, std::string_view selected, bool disabled,
                             int rows) {
  ui.fill(rect, ui.theme.well, kRadius);
  std::vector<std::string_view> texts;
  for (const Choice& choice : choices) texts.push_back(choice.label);
  const std::vector<Rect> cells = rows == 1
                                      ? share_out(ui, rect.inset(2, 2), texts)
                                      : grid_cells(rect.inset(2, 2), static_cast<int>(texts.size()), rows);
  ui.twins.add({.id = id, .role = "group", .label = name, .rect = rect});
  ui.twins.enter(rect.min());
  std::optional<int> clicked;
  for (int i = 0; i < std::ssize(choices); ++i) {
    const bool on = choices[i].value == selected;
    const Touch touch = press(ui, {.id = id + "=" + std::string(choices[i].value),
                                   .role = "radio",
                                   .label = std::string(choices[i].label),
                                   .rect = cells[i],
                                   .value = truth(on),
                                   .disabled = disabled});
    if (on) {
      draw_raised(ui, cells[i]);
    } else if (touch.hovered) {
      ui.fill(cells[i], faded(ui.theme.text, 0.06F), kRadius - 1);
    }
    label(ui, cells[i].inset(2, 0), choices[i].label,
          {faded(ui.theme.text, disabled && !on ? 0.38F : 1), kSmall, on, Align::kCentre});
    if (touch.clicked) clicked = i;
  }
  ui.twins.leave(0);
  return clicked;
}

bool checkbox(Ui& ui, Rect& column, const std::string& id, const std::string& text, const std::string& help,
              bool on, bool disabled) {
  Rect row = ui.control_room(column, 28, 4, 27 + text_width(ui, text, {.size = kSmall}));
  const Touch touch = press(ui, {.id = id,
                                 .role = "checkbox",
                                 .label = text,
                                 .help = help,
                                 .rect = row,
                                 .value = truth(on),
                                 .disabled = disabled});
  const Rect box = row.cut_left(18, 9).centred(18, 18);
  if (on) {
    ui.fill(box, disabled ? ui.theme.track : ui.theme.accent, 4);
    polyline(ui, box.centre(), {{-4.5F, 0}, {-1.5F, 3.5F}, {4.5F, -3.5F}}, ui.theme.on_accent);
  } else {
    ui.outline(box, touch.hovered ? ui.theme.accent : ui.theme.track, 4, 1.5F);
  }
  label(ui, row, text, {disabled ? ui.theme.muted : ui.theme.text});
  return touch.clicked;
}

bool disclosure(Ui& ui, Rect& column, const std::string& text, bool& open) {
  if (ui.is_pared_down()) return true;
  Rect row = column.cut_top(30, 4);
  const Touch touch = press(
      ui, {.id = "fold-" + text, .role = "disclosure", .label = text, .rect = row, .value = truth(open)});
  if (touch.clicked) open = !open;
  const Colour colour = touch.hovered ? ui.theme.text : ui.theme.muted;
  const ImVec2 centre = row.cut_left(10, 6).centre();
  if (open) {
    polyline(ui, centre, {{-4, -2}, {0, 2}, {4, -2}}, colour);
  } else {
    polyline(ui, centre, {{-2, -4}, {2, 0}, {-2, 4}}, colour);
  }
  label(ui, row, text, {colour, kSmall, true});
  return open;
}

}  // namespace svdlab
