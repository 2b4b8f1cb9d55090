#include "web/app/data_panels.hpp"

#include <algorithm>

#include "web/scene/common_params.hpp"
#include "web/widgets/stage_view.hpp"

namespace svdlab {

namespace {

bool has_more_controls(const Ui& ui) { return ui.offers("export") || ui.offers(kTheme.key); }

}  // namespace

void DataPanels::controls(Ui& ui, Rect& column) {
  data_controls(ui, column);
  section_gap(ui, column);
  main_controls(ui, column);
  if (has_more_controls(ui) && disclosure(ui, column, "More options", more_options_))
    more_controls(ui, column);
}

void DataPanels::inline_controls(Ui& ui, Rect& column) {
  if (ui.compact && !ui.is_pared_down()) main_controls(ui, column);
}

void DataPanels::more_controls(Ui& ui, Rect& column) {
  if (ui.offers("export")) export_controls(ui, column);
  labelled_control(ui, column, kTheme);
}

float DataPanels::stage(Ui& ui, const Stage& stage, Rect& column) {
  const float top = column.y, missing = results(ui, stage, column);
  return column.y - top + missing;
}

std::vector<Choice> DataPanels::sheets(const Ui& ui) const {
  std::vector<Choice> sheets{{"main", "Result"}};
  if (ui.is_pared_down()) return sheets;
  sheets.push_back({"data", "Data"});
  if (has_more_controls(ui)) sheets.push_back({"more", "More"});
  return sheets;
}

void DataPanels::sheet(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) {
  if (sheet == "main") results(ui, stage, column);
  if (sheet == "data") {
    data_controls(ui, column);
    data_preview(ui, column);
    sentence_view(ui, column, stage);
  }
  if (sheet == "more") more_controls(ui, column);
}

void source_controls(Ui& ui, Rect& column, const std::string& open_help) {
  const Param& source = *ui.session.lab().source;
  const Param& typed = *ui.session.lab().typed;
  const bool is_typed = !ui.scene().text(typed).empty();
  // Another source would discard the typed numbers.
  const bool is_locked = ui.locks(source) || (is_typed && ui.locks(typed));
  if (ui.offers(source.key)) {
    const int rows = static_cast<int>(source.choices.size() + 1) / 2;
    const std::string_view chosen = ui.scene().text(kUrl).empty() ? ui.scene().text(source) : "";
    const auto clicked =
        segmented(ui, ui.control_room(column, rows * kControlHeight, 8, 240), "source",
                  std::string(source.label), source.choices, is_typed ? "" : chosen, is_locked, rows);
    if (clicked) ui.set({edit(source, source.choices[*clicked].value)});
  }
  if (!ui.get_policy().can_open_files() || is_locked) return;
  const Button buttons[]{
      {.id = "open", .text = "Open…", .help = open_help},
      {.id = "paste", .text = "Paste", .help = "Paste from a spreadsheet, MATLAB, NumPy or LaTeX"}};
  const auto clicked = button_row(ui, ui.control_room(column, kControlHeight, 10),
                                  std::span(buttons).first(ui.has_twins() ? 2 : 1));
  if (clicked) ui.requests.commands.push_back(buttons[*clicked].id);
}

void view_tabs(Ui& ui, Rect& column, const Param& view) {
  if (!ui.offers(view.key)) return;
  if (column.w < choices_width(ui, view.choices)) return choice_grid(ui, column, view, view.choices, 3);
  choice_control(
      ui, column.cut_top(kControlHeight, 10).cut_left(std::min(column.w, 112.0F * view.choices.size())), view,
      view.choices);
}

float narrow_plane_height(const Rect& column) {
  return std::floor(std::min(column.w, std::clamp(column.h - 56, 180.0F, 340.0F)));
}

std::array<Rect, 2> card_pair(const Ui& ui, Rect& column, float height) {
  if (ui.compact) return {column.cut_top(height, 10), column.cut_top(height, 10)};
  const Rect row = column.cut_top(std::floor(height));
  return {row.cell(0, 2, kGap), row.cell(1, 2, kGap)};
}

}  // namespace svdlab
