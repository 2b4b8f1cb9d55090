#include "web/app/header.hpp"

#include "web/widgets/buttons.hpp"

namespace svdlab {
namespace {

std::vector<Button> actions(const Ui& ui, bool exporting, bool can_fullscreen) {
  const auto action = [&](const char* id, const char* text, Icon icon, bool enabled, const char* help) {
    return Button{.id = id,
                  .text = text,
                  .look = Look::kPlain,
                  .disabled = !enabled,
                  .help = help,
                  .icon = ui.compact ? icon : Icon::kNone};
  };
  const History& history = ui.session.history();
  std::vector<Button> buttons{
      action("reset", "Reset", Icon::kReset, !ui.session.get_editor().is_at_start(), "Reset to the start")};
  buttons[0].spoken = buttons[0].help;
  if (ui.offers("undo")) {
    buttons.push_back(action("undo", "Undo", Icon::kUndo, history.can_undo(), "Undo (Ctrl+Z)"));
    buttons.push_back(action("redo", "Redo", Icon::kRedo, history.can_redo(), "Redo (Ctrl+Shift+Z)"));
  }
  if (!ui.compact && ui.offers("export"))
    buttons.push_back({.id = "export", .text = "Export", .look = Look::kPlain, .on = exporting});
  if (can_fullscreen)
    buttons.push_back({.id = "fullscreen",
                       .text = "Full screen",
                       .look = Look::kPlain,
                       .help = "Full screen",
                       .icon = Icon::kFullscreen});
  if (ui.has_twins() && ui.offers("share"))
    buttons.push_back({.id = "share", .text = "Share", .look = ui.compact ? Look::kPlain : Look::kPrimary});
  return buttons;
}

constexpr float kTabSize = 15, kTabMargin = 9;

float tab_width(const Ui& ui, std::string_view title) {
  return text_width(ui, title, {.size = kTabSize, .bold = true}) + 2 * kTabMargin;
}

std::vector<Choice> offered_labs(const Ui& ui) {
  std::vector<Choice> labs;
  for (const Lab& lab : ui.session.labs()) {
    if (&lab == &ui.session.lab() || ui.get_policy().is_lab_available(lab.key))
      labs.push_back({lab.key, lab.title});
  }
  if (ui.has_twins() && ui.get_policy().is_lab_available(kLessons.value)) labs.push_back(kLessons);
  return labs;
}

void choose(Ui& ui, const Choice& lab) {
  if (lab.value == kLessons.value) return ui.requests.commands.push_back("lessons");
  ui.after_frame.edits = {edit(ui.session.lab_param(), lab.value)};
}

void draw_tab(const Ui& ui, Rect tab, std::string_view title, bool open, bool hovered) {
  label(ui, tab, title,
        {open      ? ui.theme.accent
         : hovered ? ui.theme.text
                   : ui.theme.muted,
         kTabSize, open, Align::kCentre});
  if (open) ui.fill({tab.x + kTabMargin, tab.bottom() - 2, tab.w - 2 * kTabMargin, 2}, ui.theme.accent);
}

void lab_tabs(Ui& ui, Rect bar, std::span<const Choice> labs) {
  std::optional<Choice> chosen;
  for (const Choice& lab : labs) {
    const bool open = lab.value == ui.session.lab().key;
    const Rect tab = bar.cut_left(tab_width(ui, lab.label));
    const Touch touch = press(ui, {.id = "lab=" + std::string(lab.value),
                                   .role = "toggle",
                                   .label = std::string(lab.label),
                                   .rect = tab,
                                   .value = open ? "true" : "false"});
    draw_tab(ui, tab, lab.label, open, touch.hovered);
    if (touch.clicked) chosen = lab;
  }

  if (chosen) choose(ui, *chosen);
}

void lab_menu(Ui& ui, Rect tab, Rect& body, std::span<const Choice> labs, bool& unfolded) {
  const std::string title(ui.session.lab().title);

  if (press(ui, {.id = "labs",
                 .role = "disclosure",
                 .label = title + ": choose a lab",
                 .rect = tab,
                 .value = unfolded ? "true" : "false"})
          .clicked)
    unfolded = !unfolded;
  draw_tab(ui, {tab.x, tab.y, tab.w - 8, tab.h}, title, true, false);
  const ImVec2 arrow(tab.right() - 9, tab.centre().y + 1);
  ui.draw().AddTriangleFilled(arrow + ImVec2(-4, -2), arrow + ImVec2(4, -2), arrow + ImVec2(0, 3),
                              ui.theme.accent);
  if (!unfolded) return;
  const Rect row = body.cut_top(kHeaderHeight);
  ui.fill(row, ui.theme.panel);
  if (const auto clicked = segmented(ui, row.inset(10, 7), "lab", "Lab", labs, ui.session.lab().key)) {
    choose(ui, labs[*clicked]);
    unfolded = false;
  }
}

// The name gives way to the labs where there is no room for both.
void name_and_labs(Ui& ui, Rect bar, Rect& body, bool& unfolded) {
  const TextStyle name{ui.theme.text, kTabSize, true};
  const float name_width = text_width(ui, "SVD Lab", name), gap = ui.compact ? 0 : 12;
  const float menu_width = tab_width(ui, ui.session.lab().title) + 8;
  if (name_width + menu_width <= bar.w) label(ui, bar.cut_left(name_width, gap), "SVD Lab", name);
  std::vector<Choice> labs = offered_labs(ui);
  float width = 0;
  for (const Choice& lab : labs) width += tab_width(ui, lab.label);
  if (width <= bar.w) return lab_tabs(ui, bar, labs);
  // The way into the lessons stays in view if it can.
  const bool shows_lessons =
      labs.back().value == kLessons.value && menu_width + tab_width(ui, kLessons.label) <= bar.w + kTabMargin;
  if (shows_lessons) labs.pop_back();
  lab_menu(ui, bar.cut_left(std::min(bar.w, menu_width)), body, labs, unfolded);
  if (shows_lessons) lab_tabs(ui, bar, std::array{kLessons});
}

}  // namespace

void header(Ui& ui, Rect& body, HeaderState& state, bool can_fullscreen) {
  Rect bar = body.cut_top(kHeaderHeight);
  ui.fill(bar, ui.theme.panel);
  ui.fill({bar.x, bar.bottom() - 1, bar.w, 1}, ui.theme.border);
  bar.cut_left(ui.compact ? 14 : 18), bar.cut_right(ui.compact ? 4 : 18);
  const std::vector<Button> buttons = actions(ui, state.exporting, can_fullscreen);
  const float gap = ui.compact ? 0 : 6;
  float width = -gap;
  for (const Button& spec : buttons) width += button_width(ui, spec) + gap;
  Rect row = bar.cut_right(width).inset(0, 8);
  name_and_labs(ui, bar, body, state.choosing_lab);
  for (const Button& spec : buttons) {
    if (!button(ui, row.cut_left(button_width(ui, spec), gap), spec)) continue;
    if (spec.id == "reset" || spec.id == "undo" || spec.id == "redo") {
      ui.after_frame.move = spec.id == "reset"  ? &Session::reset
                            : spec.id == "undo" ? &Session::undo
                                                : &Session::redo;
    } else if (spec.id == "export") {
      state.exporting = !state.exporting;
    } else {
      ui.requests.commands.push_back(spec.id);
    }
  }
}

}  // namespace svdlab
