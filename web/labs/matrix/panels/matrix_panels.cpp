// The matrix lab's controls, and the arrangement of its results.
#include <algorithm>

#include "web/app/data_panels.hpp"
#include "web/labs/labs.hpp"
#include "web/labs/matrix/panels/geometry.hpp"
#include "web/widgets/grid_view.hpp"
#include "web/widgets/plot_view.hpp"
#include "web/widgets/stage_view.hpp"

namespace svdlab::matrix {
namespace {

constexpr float kFactsHeight = 236, kStepHeight = 190;

// A whole matrix that is pasted into a cell replaces the matrix.
void enter(Ui& ui, Entries entries, const TypedEntry& typed) {
  if (typed.text.find_first_of(";[&") != std::string::npos) return ui.set({edit(kMatrix, typed.text)});
  entries[typed.row][typed.column] =
      trimmed(typed.text).empty() ? "0" : with_decimal_point(trimmed(typed.text));
  // Tabs keep a comma or a space inside its entry, where it is refused.
  std::string text;
  for (const auto& row : entries) text += join(row, "\t") + "\t;";
  ui.set({edit(kMatrix, text)});
}

void size_row(Ui& ui, Rect& column, Entries entries, bool of_rows) {
  const std::string name = of_rows ? "row" : "column";
  const int count = static_cast<int>(of_rows ? entries.size() : entries[0].size());
  Rect row = column.cut_top(30, 6), buttons = row.cut_right(112);
  label(ui, row, of_rows ? "Rows" : "Columns", {ui.theme.muted});
  const bool fewer = button(
      ui, buttons.cut_left(36),
      {.id = "remove-" + name, .text = "−", .disabled = count == 1, .spoken = "Remove the last " + name});
  const bool more = button(
      ui, buttons.cut_right(36),
      {.id = "add-" + name, .text = "+", .disabled = count >= kMostEditedSide, .spoken = "Add a " + name});
  label(ui, buttons, number_text(count), {ui.theme.text, kBody, true, Align::kCentre});
  if (!fewer && !more) return;
  const int wanted = count + (more ? 1 : -1), width = of_rows ? static_cast<int>(entries[0].size()) : wanted;
  if (of_rows) entries.resize(wanted);
  for (auto& cells : entries) cells.resize(width, "0");
  ui.set({edit(kMatrix, notation_of(entries))});
}

void whole_matrix_field(Ui& ui, Rect& column, const Entries& entries) {
  const std::string text = replaced(notation_of(entries), ";", "; ");
  Rect box = ui.control_room(column, 30, 8);
  if (ui.is_pared_down()) label(ui, box.cut_left(54), "Matrix", {ui.theme.muted});
  ui.outline(box, faded(ui.theme.track, 0.55F), 6);
  label(ui, box.inset(8, 0), fitted_text(ui, text, box.w - 16, {.size = kSmall}), {ui.theme.text, kSmall});
  if (const auto typed =
          text_field(ui, box, "matrix", "The whole matrix, with semicolons between rows", text))
    ui.set({edit(kMatrix, *typed)});
}

void facts_card(Ui& ui, Rect card, const Summary& summary) {
  const std::vector<Fact> facts = list_facts(summary);
  Rect inner = captioned_card(ui, card, {.title = "Facts and checks"});
  const float height = std::floor(inner.h / facts.size());
  for (const auto& [name, value] : facts) {
    Rect row = inner.cut_top(height);
    ui.twins.add({.id = "fact-" + name,
                  .role = "text",
                  .label = join(std::array<std::string, 2>{name, value}, ": "),
                  .rect = row});
    ui.fill({row.x, row.y, row.w, 1}, ui.theme.border);
    const TextStyle style{ui.theme.text, kSmall, true, Align::kRight};
    label(ui, row.cut_right(text_width(ui, value, style), 6), value, style);
    label(ui, row, name, {ui.theme.muted, kSmall});
  }
}

class MatrixPanels : public DataPanels {
 public:
  explicit MatrixPanels(const MatrixModel& model) : model_(model) {}

 private:
  void data_controls(Ui& ui, Rect& column) override {
    if (ui.offers("open") || offers_any(ui, {&kSource, &kMatrix})) heading(ui, column, "Matrix");
    source_controls(ui, column, "Open a CSV or .npy file. You can also drop one here.");
    const Outcome* outcome = model_.outcome();
    if (outcome == nullptr) return;
    const bool is_file = outcome->entries.empty();
    if (!ui.is_pared_down() || ui.offers(kSource.key))
      small_print(ui, column, "about",
                  is_file ? "Your file stays on this device. A link cannot carry it."
                  : outcome->scene.text(kMatrix).empty() ? kPresets[outcome->scene.choice(kSource)].about
                                                         : "Entries may be like 2.5, 1/3 or sqrt(5).");
    if (!ui.allows(kMatrix) || std::max(outcome->summary->rows, outcome->summary->columns) > kMostEditedSide)
      return;
    if (!is_file) {
      whole_matrix_field(ui, column, outcome->entries);
      if (ui.is_pared_down()) return;
      for (const bool of_rows : {true, false}) size_row(ui, column, outcome->entries, of_rows);
    } else if (button(ui, ui.control_room(column, 30, 8),
                      {.id = "edit-copy", .text = "Edit a copy, kept in the link"})) {
      ui.set({edit(kMatrix, source_text(std::span(outcome->terms).first(1), Language::kMatlab))});
    }
  }

  void data_preview(Ui& ui, Rect& column) override {
    if (model_.outcome() != nullptr) equation(ui, column, *model_.outcome(), 1);
  }

  void main_controls(Ui& ui, Rect& column) override {
    const Outcome* outcome = model_.outcome();
    if (outcome == nullptr) return;
    const View view = outcome->view();
    if (view == View::kFactors) labelled_control(ui, column, kForm);
    if (view == View::kGeometry && outcome->is_plane()) control(ui, column, kApplied);
    if (view == View::kSum ||
        (view == View::kFactors && ui.scene().choice<Form>(kForm) == Form::kTruncated)) {
      const double most = outcome->summary->sigma.size();
      slider(ui, column, kRank, {most, std::min(most, ui.scene().number(kRank))});
    }
    if (!ui.compact && ui.offers("export")) copy_row(ui, column, *outcome);
  }

  void export_controls(Ui& ui, Rect& column) override {
    if (ui.compact && model_.outcome() != nullptr) copy_row(ui, column, *model_.outcome());
  }

  static void copy_row(Ui& ui, Rect& column, const Outcome& outcome) {
    const std::vector<Term> terms = outcome.collect_displayed_terms();
    const bool too_large =
        std::ranges::any_of(terms, [](const Term& term) { return term.grid->numbers.values.empty(); });
    std::vector<Button> buttons;
    for (const std::string name : {"LaTeX", "NumPy", "MATLAB"})
      buttons.push_back({.id = "copy-" + lower_case(name),
                         .text = name,
                         .disabled = too_large,
                         .spoken = "Copy as " + name});
    const std::optional<int> clicked = button_row(ui, labelled_room(ui, column, "Copy as"), buttons);
    if (!clicked) return;
    const std::string text = source_text(terms, static_cast<Language>(*clicked));
    ui.has_twins() ? ui.requests.commands.push_back("copy " + text) : ImGui::SetClipboardText(text.c_str());
  }

  static void equation(Ui& ui, Rect& column, const Outcome& outcome, std::size_t most_terms = SIZE_MAX) {
    const auto terms = std::span(outcome.terms).first(std::min(most_terms, outcome.terms.size()));
    const bool editable = !outcome.entries.empty() && ui.allows(kMatrix);
    if (const auto typed = equation_view(ui, column, "term", terms, editable ? &outcome.entries : nullptr))
      enter(ui, outcome.entries, *typed);
  }

  void geometry(Ui& ui, const Stage& stage, Rect& column, const Outcome& outcome) {
    const std::size_t terms = outcome.hides_factors() ? 1 : SIZE_MAX;
    if (ui.compact) {
      geometry_.main_plane(ui, column.cut_top(narrow_plane_height(column), 10), outcome);
      inline_controls(ui, column);
      sentence_view(ui, column, stage);
      equation(ui, column, outcome, terms);
    } else {
      Rect right = column.cut_top(std::floor(std::clamp(column.h - kStepHeight - kGap, 300.0F, 560.0F)));
      geometry_.main_plane(ui, right.cut_left(std::round(0.47F * right.w), kGap), outcome);
      equation(ui, right, outcome, terms);
      sentence_view(ui, right, stage);
      if (right.h >= kFactsHeight - 40 && !outcome.hides_factors())
        facts_card(ui, right.cut_bottom(std::min(right.h, kFactsHeight)), *outcome.summary);
      column.cut_top(std::max(kGap, right.y - column.y));
    }
    geometry_.steps(ui, column, outcome, kStepHeight);
  }

  float results(Ui& ui, const Stage& stage, Rect& column) override {
    view_tabs(ui, column, kView);
    const Outcome* outcome = model_.outcome();
    if (outcome == nullptr) return 0;
    if (outcome->view() == View::kGeometry && outcome->is_plane())
      return geometry(ui, stage, column, *outcome), 0;
    // On a phone the matrices fill the screen, so the controls and their effect come first.
    inline_controls(ui, column);
    if (ui.compact && outcome->steps.empty()) sentence_view(ui, column, stage);
    equation(ui, column, *outcome);
    for (const Section& step : outcome->steps) {
      const std::string id = printed("step-%td", &step - outcome->steps.data());
      paragraph(ui, column, id, step.text, {ui.theme.text});
      equation_view(ui, column, id, step.terms);
    }
    if (!outcome->steps.empty()) return 0;
    if (!ui.compact) sentence_view(ui, column, stage);
    if (outcome->view() == View::kGeometry && ui.allows(kSource) &&
        button(ui, column.cut_top(kControlHeight, kGap).cut_left(200),
               {.id = "use-plane", .text = "Use a 2 × 2 example", .look = Look::kPrimary})) {
      ui.set({edit(kSource, "stretch")});
    }
    const auto [left, right] =
        card_pair(ui, column, ui.compact ? kFactsHeight : std::clamp(column.h, kFactsHeight, 320.0F));
    plot_view(ui, left, stage.plots.front());
    facts_card(ui, right, *outcome->summary);
    return kUsualPlotHeight - left.h;
  }

  const MatrixModel& model_;
  Geometry geometry_;
};

}  // namespace

std::unique_ptr<Panels> make_panels(Model& model) {
  return std::make_unique<MatrixPanels>(static_cast<MatrixModel&>(model));
}

}  // namespace svdlab::matrix
