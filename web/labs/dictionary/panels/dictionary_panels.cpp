// The dictionary lab's side bar, and its sheets on a phone.
#include "web/app/panels.hpp"
#include "web/labs/dictionary/panels/sections.hpp"
#include "web/labs/dictionary/panels/stage_panel.hpp"
#include "web/labs/image/panels/sections.hpp"
#include "web/labs/labs.hpp"

namespace svdlab::dictionary {
namespace {

bool has_more_options(const Ui& ui) {
  return offers_any(ui, {&kWorkers, &kTheme}) ||
         (has_picture(ui) &&
          offers_any(ui, {&image::kColor, &image::kNoise, &image::kSize, &kEstimate, &kSeed}));
}

class DictionaryPanels : public Panels {
 public:
  explicit DictionaryPanels(const DictionaryModel& model) : model_(model), stage_(model) {}

  void begin_frame(Ui& ui, Stage& /*stage*/) override { stage_.begin_frame(ui); }

  void controls(Ui& ui, Rect& column) override {
    if (ui.offers(kTask.key)) heading(ui, column, "Task");
    control(ui, column, kTask);
    signals_section(ui, column, model_, &all_pictures_);
    damage_section(ui, column);
    section_gap(ui, column);
    picking_sliders(ui, column, model_);
    learning_section(ui, column);
    if ((ui.is_pared_down() || has_more_options(ui)) && disclosure(ui, column, "More options", more_options_))
      more_options(ui, column);
  }

  float stage(Ui& ui, const Stage& stage, Rect& column) override { return stage_.wide(ui, stage, column); }

  std::vector<Choice> sheets(const Ui& ui) const override {
    std::vector<Choice> sheets{{"main", "Result"}};
    if (ui.is_pared_down()) return sheets;
    if (offers_any(ui, {&kTask, &image::kSource, &image::kRotate, &kSignals, &kCloud}) || ui.offers("open"))
      sheets.push_back({"task", "Task"});
    if (has_picture(ui) && image::can_draw(ui)) sheets.push_back({"draw", inpaints(ui) ? "Scratch" : "Draw"});
    if (offers_any(ui, {&kMethod, &kCoder, &kAtoms, &kIterations, &kSparsity}))
      sheets.push_back({"learn", "Learn"});
    if (has_more_options(ui) || ui.offers("export")) sheets.push_back({"more", "More"});
    return sheets;
  }

  void sheet_top(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) override {
    if (sheet != "main") stage_.narrow_row(ui, stage, column, sheet == "draw" ? 1 : 2);
  }

  void sheet(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) override {
    if (sheet == "task") {
      control(ui, column, kTask);
      signals_section(ui, column, model_, nullptr);
      damage_section(ui, column);
    } else if (sheet == "draw") {
      if (image::needs_tool(ui)) inpaints(ui) ? take_scratcher(ui, true) : image::take_tool(ui, true);
      inpaints(ui) ? scratch_tools(ui, column) : image::drawing_tools(ui, column);
    } else if (sheet == "learn") {
      learning_section(ui, column);
    } else if (sheet == "more") {
      more_options(ui, column);
    } else {
      stage_.narrow_top(ui, stage, column);
      if (!ui.is_pared_down()) {
        picking_sliders(ui, column, model_);
        damage_slider(ui, column);
      }
      stage_.narrow_rest(ui, stage, column);
    }
  }

 private:
  const DictionaryModel& model_;
  StagePanel stage_;
  bool all_pictures_ = false, more_options_ = false;
};

}  // namespace

std::unique_ptr<Panels> make_panels(Model& model) {
  return std::make_unique<DictionaryPanels>(static_cast<DictionaryModel&>(model));
}

}  // namespace svdlab::dictionary
