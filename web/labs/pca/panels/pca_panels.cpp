// The PCA lab's controls, and the arrangement of its results.
#include <algorithm>

#include "web/app/data_panels.hpp"
#include "web/labs/labs.hpp"
#include "web/labs/pca/model/cloud.hpp"
#include "web/labs/pca/panels/views.hpp"
#include "web/widgets/grid_view.hpp"
#include "web/widgets/plot_view.hpp"
#include "web/widgets/stage_view.hpp"

namespace svdlab::pca {
namespace {

constexpr const char* kAbout[]{"", "Made-up measurements of 150 birds, in millimetres and grams.",
                               "Handwritten digits, by Alpaydin and Kaynak.",
                               "From Fashion-MNIST, by Zalando.",
                               "Your data stays on this device. A link cannot carry it."};
static_assert(std::size(kAbout) == std::size(kSources) + 1);
// More numbers than this belong in the .npz.
constexpr double kMostCsvValues = 5e6;
constexpr float kCloudKeyWidth = 190;

void generator_controls(Ui& ui, Rect& column) {
  if (!ui.scene().text(kPoints).empty() && ui.locks(kPoints)) return;
  const Edit afresh = edit(kPoints, "");
  for (const Param* param : {&kCorrelation, &kCount})
    slider(ui, column, *param, {param->max, ui.scene().number(*param), {afresh, edit(kSource, "points")}});
  seed_row(ui, column, {afresh});
}

void view_controls(Ui& ui, Rect& column, const Outcome& outcome) {
  if (outcome.shows_scores()) {
    control(ui, column, kDimensions);
    labelled_control(ui, column, kGroups);
    if (ui.scene().text(kGroups) == "cluster") control(ui, column, kClusters);
  } else if (outcome.subject == Subject::kCloud) {
    for (const Param* param : {&kShiftX, &kShiftY, &kUnit}) control(ui, column, *param);
  } else if (outcome.view() == View::kCompose) {
    for (int j = 0; j < std::min<int>(std::size(kWeights), outcome.components()); ++j)
      control(ui, column, kWeights[j]);
  } else if (outcome.view() != View::kComponents) {
    if (outcome.view() == View::kDenoise) control(ui, column, kNoiseLevel);
    if (outcome.data.rows <= kShownPictures) return;
    const double last = outcome.data.get_sample_number(outcome.data.rows - kShownPictures);
    slider(ui, column, kFirst, {last, std::min(last, ui.scene().number(kFirst))});
  }
}

void column_grids(Ui& ui, std::array<Rect, 2> cards, const Outcome& outcome) {
  const Fit& fit = *outcome.fit;
  const Spec& spec = outcome.fitting->spec();
  std::vector<std::string> features(fit.loadings.rows), components(fit.loadings.columns);
  for (int i = 0; i < fit.loadings.rows; ++i) features[i] = outcome.data.column_name(i);
  for (int j = 0; j < fit.loadings.columns; ++j) components[j] = printed("PC%d", j + 1);
  const std::string part =
      outcome.data.columns > fit.loadings.rows ? printed(" of the first %d features", fit.loadings.rows) : "";
  const char* moments = !spec.center ? "Products ÷ (n − 1)" : spec.scale ? "Correlation" : "Covariance";
  named_grid(ui, cards[0], {"", "Loadings" + part, std::make_shared<Grid>(grid_of(fit.loadings))}, features,
             components);
  named_grid(ui, cards[1], {"", moments + part, std::make_shared<Grid>(grid_of(fit.moments))}, features,
             features);
}

class PcaPanels : public DataPanels {
 public:
  explicit PcaPanels(PcaModel& model) : model_(model) {}

  void begin_frame(Ui& ui, Stage&) override {
    if (std::optional<File> file = std::exchange(model_.made_export, {}))
      ui.requests.downloads.push_back({.name = file->name, .files = {std::move(*file)}});
  }

 private:
  const Outcome* finished() const {
    return model_.outcome() != nullptr && model_.outcome()->complete ? model_.outcome() : nullptr;
  }

  void data_controls(Ui& ui, Rect& column) override {
    if (ui.offers("open") || ui.offers(kSource.key)) heading(ui, column, "Data");
    source_controls(ui, column,
                    "Open a table, many pictures, a zip, .npy, .npz, IDX files or CIFAR-10 batches. You can "
                    "also drop them here.");
    if (shows_cloud(ui.scene())) return generator_controls(ui, column);
    if (!ui.is_pared_down() || ui.offers(kSource.key))
      small_print(
          ui, column, "about",
          ui.scene().text(kUrl).empty() ? kAbout[ui.scene().choice(kSource)] : "Loaded from a web address.");
  }

  void data_preview(Ui& ui, Rect& column) override {
    if (finished() != nullptr && finished()->subject == Subject::kCloud)
      cloud_.draw(ui, column.cut_top(narrow_plane_height(column), 10), *finished());
  }

  void main_controls(Ui& ui, Rect& column) override {
    if (!ui.compact && offers_any(ui, {&kComponents, &kCenter, &kScale})) heading(ui, column, "Analyse");
    const Outcome* outcome = finished();
    if (outcome != nullptr && (outcome->subject != Subject::kPictures || outcome->view() != View::kCompose)) {
      const double most = outcome->components(), wanted = ui.scene().text(kComponents) == "auto"
                                                              ? outcome->kept
                                                              : ui.scene().number(kComponents);
      slider(ui, column, kComponents, {most, std::min(most, wanted)});
    }
    if (outcome != nullptr && ui.compact) view_controls(ui, column, *outcome);
    control(ui, column, kCenter);
    control(ui, column, kScale);
    section_gap(ui, column);
    if (outcome != nullptr && !ui.compact) view_controls(ui, column, *outcome);
  }

  void export_controls(Ui& ui, Rect& column) override {
    const Outcome* outcome = finished();
    if (outcome == nullptr) return;
    const auto csv_button = [&](const std::string& name, int lines) {
      const bool too_large = 1.0 * lines * outcome->kept > kMostCsvValues;
      return Button{
          .id = "save-" + lower_case(name),
          .text = name,
          .disabled = too_large || model_.wanted_export.has_value(),
          .help = too_large ? "Too many numbers for CSV. Keep fewer components, or export the .npz." : "",
          .spoken = "Save " + name + " as CSV"};
    };
    const auto clicked = button_row(ui, labelled_room(ui, column, "Save as CSV"),
                                    std::array{csv_button("Scores", outcome->data.rows),
                                               csv_button("Components", outcome->data.columns)});
    if (clicked) model_.wanted_export = clicked == 0 ? Export::kScores : Export::kComponents;
  }

  void progress_card(Ui& ui, Rect& column, const Outcome& outcome) {
    Rect card = column.cut_top(170, kGap);
    card = card.centred(std::min(card.w, 520.0F), card.h);
    ui.card(card);
    Rect inner = card.inset(20, 18);
    const double done = outcome.fitting->progress();
    const char* task = outcome.fitting->is_refining() ? "Refining the smaller components"
                       : done * kSteps < kSumSteps    ? "Summing the covariance"
                                                      : "Finding the components";
    paragraph(ui, inner, "working",
              printed("*%s* of ", task) + grouped(outcome.data.rows) + " × " + grouped(outcome.data.columns) +
                  " values.",
              {ui.theme.text}, "status");
    Rect bar = inner.cut_top(8);
    ui.twins.add(
        {.id = "progress", .role = "text", .label = printed("%.0f%% done", 100 * done), .rect = bar});
    ui.fill(bar, ui.theme.well, 4);
    ui.fill(bar.cut_left(8 + static_cast<float>(done) * (bar.w - 8)), ui.theme.accent, 4);
    if (button(ui, inner.cut_bottom(kControlHeight).cut_left(100), {.id = "cancel", .text = "Cancel"}))
      ui.set(model_.cancelling());
  }

  // On a phone the controls follow the sentence.
  void words(Ui& ui, const Stage& stage, Rect& column) {
    sentence_view(ui, column, stage);
    inline_controls(ui, column);
  }

  float cloud_results(Ui& ui, const Stage& stage, Rect& column, const Outcome& outcome) {
    Rect row = column.cut_top(
        ui.compact ? narrow_plane_height(column)
                   : std::clamp(column.h - sentence_height(ui, column.w, stage) - 10, 420.0F, 760.0F),
        10);
    Rect side = ui.compact ? Rect() : row.cut_right(kCloudKeyWidth, 20);
    cloud_.draw(ui, row, outcome);
    words(ui, stage, column);
    cloud_key(ui, ui.compact ? column : side, outcome);
    return ui.compact ? 0 : 520 - row.h;
  }

  float table_results(Ui& ui, const Stage& stage, Rect& column, const Outcome& outcome) {
    const float free = std::max(500.0F, column.h - sentence_height(ui, column.w, stage) - 10);
    if (ui.compact) {
      scores_.draw(ui, column.cut_top(280, 10), model_);
      words(ui, stage, column);
      plot_view(ui, column.cut_top(kLeastPlotHeight, 10), stage.plots.back());
      column_grids(ui, card_pair(ui, column, 240), outcome);
      return 0;
    }
    const auto [scores, scree] = card_pair(ui, column, std::min(0.56F * free, 480.0F));
    scores_.draw(ui, scores, model_);
    plot_view(ui, scree, stage.plots.back());
    column.cut_top(10);
    words(ui, stage, column);
    column_grids(ui, card_pair(ui, column, std::min(0.44F * free, 420.0F)), outcome);
    return 600 - free;
  }

  float picture_results(Ui& ui, const Stage& stage, Rect& column, const Outcome& outcome) {
    view_tabs(ui, column, kView);
    const float free = column.h - sentence_height(ui, column.w, stage) - 10;
    if (outcome.shows_scores()) {
      const float height = ui.compact ? narrow_plane_height(column) : std::clamp(free, 360.0F, 800.0F);
      scores_.draw(ui, column.cut_top(height, 10), model_);
      words(ui, stage, column);
      return 520 - height;
    }
    picture_rows(ui, column, outcome,
                 ui.compact ? 400 : std::clamp(free - kLeastPlotHeight - 20, 270.0F, 560.0F));
    words(ui, stage, column);
    const auto cards = card_pair(
        ui, column, ui.compact ? kLeastPlotHeight + 20 : std::clamp(column.h, kLeastPlotHeight, 380.0F));
    for (const int i : {0, 1}) plot_view(ui, cards[i], stage.plots[i]);
    return kUsualPlotHeight - cards[0].h;
  }

  float results(Ui& ui, const Stage& stage, Rect& column) override {
    const Outcome* outcome = model_.outcome();
    if (outcome == nullptr) return 0;
    if (!outcome->complete) return progress_card(ui, column, *outcome), 0;
    if (outcome->subject == Subject::kCloud) return cloud_results(ui, stage, column, *outcome);
    return outcome->subject == Subject::kTable ? table_results(ui, stage, column, *outcome)
                                               : picture_results(ui, stage, column, *outcome);
  }

  PcaModel& model_;
  CloudView cloud_;
  ScoresView scores_;
};

}  // namespace

std::unique_ptr<Panels> make_panels(Model& model) {
  return std::make_unique<PcaPanels>(static_cast<PcaModel&>(model));
}

}  // namespace svdlab::pca
