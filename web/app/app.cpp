#include "web/app/app.hpp"

#include <imgui_internal.h>

#include <algorithm>

#include "web/labs/labs.hpp"
#include "web/scene/common_params.hpp"
#include "web/widgets/buttons.hpp"
#include "web/widgets/picture_view.hpp"
#include "web/widgets/plot_view.hpp"

namespace svdlab {
namespace {

constexpr float kLeastWideWidth = 720, kLeastPinningHeight = 480;

// In a browser a notice is real HTML.
void notice_bar(Ui& ui, Rect body) {
  const TextStyle style{ui.theme.panel};
  const std::string& text = ui.session.notice;
  Rect bar = body.inset(16, 16);
  bar = bar.cut_bottom(paragraph_height(ui, bar.w - 24, text, style) + 16);
  ui.fill(bar, ui.theme.text, 8);
  Rect column = bar.inset(12, 8);
  paragraph(ui, column, "notice", text, style);
  if (ImGui::IsMouseClicked(0) && bar.holds(ImGui::GetMousePos())) ui.session.notice.clear();
}

// Drawn in place of the results of a scene that cannot be evaluated. Returns the height that it takes.
float draw_failure(Ui& ui, Rect& column) {
  const float top = column.y;
  const bool lacks_upload = ui.session.lacks_upload();
  column.cut_top(8);
  paragraph(
      ui, column, "failure",
      lacks_upload
          ? "*The file of this scene is not on this device*, so there are no results. Open that file "
            "here, and the settings and any drawing apply to it."
          : "*This scene could not be loaded or computed*, so there are no results. Its settings are kept.",
      {ui.theme.text, kBody + 1});
  column.cut_top(10);
  if (button(ui, column.cut_top(kControlHeight, 14).cut_left(160),
             {.id = "repair", .text = lacks_upload ? "Open the file…" : "Try again", .look = Look::kPrimary}))
    lacks_upload ? ui.requests.commands.push_back("open") : ui.set({});
  return column.y - top;
}

void keyboard_shortcuts(Ui& ui) {
  if (ImGui::GetIO().WantTextInput) return;
  if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_Z)) ui.session.undo();
  if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_Z) ||
      ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_Y))
    ui.session.redo();
}

}  // namespace

bool App::is_dark(const Environment& environment) const {
  const std::string_view theme = session_.scene().text(kTheme);
  return !environment.for_paper && (theme == "dark" || (theme == "auto" && environment.prefers_dark));
}

Ui App::make_ui(Graphics& graphics, const Environment& environment) {
  return {session_,
          graphics.painter(),
          graphics.lettering(),
          twins,
          requests,
          is_dark(environment) ? kDarkTheme : kLightTheme,
          graphics.regular(),
          graphics.bold(),
          environment.edit_text,
          gesture_,
          environment.now_ms,
          environment.size.x < kLeastWideWidth};
}

void App::frame(Graphics& graphics, const Environment& environment) {
  Ui ui = make_ui(graphics, environment);
  const Revision revision = session_.progress().current;
  const bool had_input = twins.has_input();
  graphics.render(environment.size, environment.scale, ui.theme.page, [&] { draw(ui, environment); });
  // What was drawn before a click or an edit in this frame has yet to show it.
  const bool behind = had_input || revision != session_.progress().current || ImGui::IsMouseReleased(0) ||
                      ImGui::IsMouseClicked(0) || !GImGui->InputEventsQueue.empty() ||
                      GImGui->HoveredId != GImGui->HoveredIdPreviousFrame;
  wake_at_ = behind ? environment.now_ms : ui.wake_at;
  save_portraits(graphics, ui);
}

Download App::screenshot(Graphics& graphics, const Environment& environment, const std::string& name) {
  Ui ui = make_ui(graphics, environment);
  const Size size{static_cast<int>(environment.size.x), static_cast<int>(environment.size.y)};
  // The strip takes up to three frames to find its size.
  for (;;) {
    const StripSize before = strip_;
    Download shot = graphics.snapshot(name, size, static_cast<int>(environment.scale.x), ui.theme.page,
                                      [&] { draw(ui, environment); });
    if (strip_ == before) return shot;
  }
}

void App::draw(Ui& ui, const Environment& environment) {
  if (ImGui::IsMouseClicked(0)) ui.gesture = ++gesture_;
  if (std::exchange(model_id_, session_.get_model_id()) != session_.get_model_id())
    panels_ = make_panels(session_.lab(), session_.model());
  twins.begin_frame();
  Stage stage = session_.model().stage();
  panels_->begin_frame(ui, stage);
  Rect body{0, 0, environment.size.x, environment.size.y};
  header(ui, body, header_, environment.can_fullscreen);
  const float above = kHeaderHeight + (ui.is_pared_down() ? control_strip(ui, body) : 0);
  body_height_ = ui.compact ? narrow_body(ui, stage, body) : wide_body(ui, stage, body);
  wanted_height_ = above + body_height_;
  if (!ui.after_frame.edits.empty()) ui.set(ui.after_frame.edits);
  if (ui.after_frame.move != nullptr) (session_.*ui.after_frame.move)();
  if (!ui.has_twins()) keyboard_shortcuts(ui);
  if (!ui.has_twins() && !session_.notice.empty()) notice_bar(ui, body);
  twins.end_frame();
}

// On a phone it lies at the foot, where a finger hides no result.
float App::control_strip(Ui& ui, Rect& body) {
  constexpr float kLeastCellWidth = 200, kWideRowHeight = 50;
  const float margin = strip_.height > 0 ? 6 : 0,
              height = std::min(strip_.height + margin, std::floor(body.h / 2));
  Rect bar = ui.compact ? body.cut_bottom(height) : body.cut_top(height);
  ui.fill(bar, ui.theme.panel);
  if (margin > 0) ui.fill({bar.x, ui.compact ? bar.y : bar.bottom() - 1, bar.w, 1}, ui.theme.border);
  bar.cut_top(margin);
  Strip strip(ui.compact ? (strip_.controls > 2 ? 2 : 1)
                         : std::clamp(strip_.controls, 2, static_cast<int>(bar.w / kLeastCellWidth)),
              ui.compact ? 0 : kWideRowHeight);
  ui.strip = &strip;
  const float needed = scroll_region(ui, "controls", "Controls", bar, {ui.compact ? 14.0F : 20.0F, 0},
                                     [&](Rect& column) { panels_->controls(ui, column); });
  ui.strip = nullptr;
  const StripSize found{needed, strip.placed()};
  if (std::exchange(strip_, found) != found) ui.wake_at = ui.now_ms;
  return needed + margin;
}

float App::wide_body(Ui& ui, const Stage& stage, Rect body) {
  header_.exporting &= ui.offers("export");
  float side_height = 0, stage_height = 0;
  if (!ui.is_pared_down()) {
    const Rect side = body.cut_left(body.w < 900 ? 256 : 284);
    ui.fill(side, ui.theme.panel);
    ui.fill({side.right() - 1, side.y, 1, side.h}, ui.theme.border);
    side_height = scroll_region(ui, header_.exporting ? "exports" : "controls",
                                header_.exporting ? "Export" : "Controls", side, {18, 14}, [&](Rect& column) {
                                  if (!header_.exporting) return panels_->controls(ui, column);
                                  export_panel(ui, column, stage, portraits_);
                                  if (button(ui, column.cut_top(kControlHeight),
                                             {.id = "export-done", .text = "Back to the controls"}))
                                    header_.exporting = false;
                                });
  }
  constexpr ImVec2 kPadding(20, 14);
  scroll_region(ui, "results", "Results", body, kPadding, [&](Rect& column) {
    stage_height = session_.has_failed() ? draw_failure(ui, column) : panels_->stage(ui, stage, column);
  });
  // A long side bar scrolls, rather than make the frame jump as sections unfold.
  return std::max(stage_height + 2 * kPadding.y, std::min(side_height, 640.0F));
}

float App::narrow_body(Ui& ui, const Stage& stage, Rect body) {
  const std::vector<Choice> sheets = panels_->sheets(ui);
  if (!std::ranges::contains(sheets, sheet_, &Choice::value)) sheet_ = sheets.front().value;
  ui.sheet = sheet_;
  const Rect whole = body, bar = sheets.size() > 1 ? body.cut_bottom(50) : Rect();
  const bool pins = whole.h >= kLeastPinningHeight;
  body.cut_top(6);
  const bool has_failed = session_.has_failed();
  if (Rect top = body.inset(14, 0); pins && !has_failed) {
    panels_->sheet_top(ui, stage, top, sheet_);
    body.cut_top(top.y - body.y);
  }
  const float height =
      scroll_region(ui, "sheet-" + sheet_, "Results and controls", body, {14, 2}, [&](Rect& column) {
        if (has_failed) draw_failure(ui, column);
        if (!pins && !has_failed) panels_->sheet_top(ui, stage, column, sheet_);
        if (!has_failed || sheet_ != sheets.front().value) panels_->sheet(ui, stage, column, sheet_);
        if (sheet_ == "more" && ui.offers("export")) export_panel(ui, column, stage, portraits_);
      });
  // The frame keeps the first sheet's height, up to about a phone's screen.
  const float wanted = sheet_ == sheets.front().value ? std::min(height + 6 + bar.h, 760.0F) : body_height_;
  if (sheets.size() == 1) return height + 6;
  ui.fill(bar, ui.theme.panel);
  ui.fill({bar.x, bar.y, bar.w, 1}, ui.theme.border);
  if (const auto clicked = segmented(ui, bar.inset(10, 7), "sheet", "Part of the lab", sheets, sheet_)) {
    sheet_ = sheets[*clicked].value;
  }
  return wanted;
}

void App::save_portraits(Graphics& graphics, Ui& ui) {
  for (const Portrait& portrait : std::exchange(portraits_, {})) {
    const Figure* figure = std::get_if<Figure>(&portrait);
    const Plot* plot = std::get_if<Plot>(&portrait);
    const Size size = figure != nullptr ? figure->picture.size() : Size{640, 400};
    const Rect rect{0, 0, static_cast<float>(size.width), static_cast<float>(size.height)};
    const std::string name = "svdlab-" + (figure != nullptr ? figure->id : plot->id) + ".png";
    requests.downloads.push_back(
        graphics.snapshot(name, size, figure != nullptr ? 1 : 2, ui.theme.panel, [&] {
          figure != nullptr ? draw_picture(ui, figure->picture, rect, rect, 0) : plot_figure(ui, rect, *plot);
        }));
  }
}

}  // namespace svdlab
