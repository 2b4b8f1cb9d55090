// The image lab's side bar, and its sheets on a phone.
#include "web/app/panels.hpp"
#include "web/labs/image/panels/sections.hpp"
#include "web/labs/image/panels/stage_panel.hpp"
#include "web/labs/labs.hpp"

namespace svdlab::image {
namespace {

bool has_picture_section(const Ui& ui) {
  return ui.offers("open") || offers_any(ui, {&kSource, &kColor, &kBackground, &kEnlarge, &kPitch, &kMissing,
                                              &kStrays, &kTable, &kTastes, &kUnrated, &kUsers, &kItems});
}

void colour_control(Ui& ui, Rect& column) {
  if (!is_ratings(spec_of(ui.scene()))) control(ui, column, kColor);
}

class ImagePanels : public Panels {
 public:
  explicit ImagePanels(ImageModel& model) : model_(model), stage_(model) {}

  void begin_frame(Ui& ui, Stage& stage) override { stage_.begin_frame(ui, stage); }

  void controls(Ui& ui, Rect& column) override {
    if (has_picture_section(ui) || can_draw(ui)) {
      heading(ui, column, "Picture");
      gallery(ui, column, model_.thumbnails(), &all_pictures_);
      open_buttons(ui, column, true);
      if (holds_tool(ui)) drawing_tools(ui, column);
      if (!holds_tool(ui) || ui.is_pared_down()) colour_control(ui, column);
      source_options(ui, column, &source_options_);
      section_gap(ui, column);
    }
    disturb_section(ui, column);
    approximate_section(ui, column, model_);
    if (has_more_options(ui) && disclosure(ui, column, "More options", more_options_))
      more_options(ui, column);
  }

  float stage(Ui& ui, const Stage& stage, Rect& column) override { return stage_.wide(ui, stage, column); }

  std::vector<Choice> sheets(const Ui& ui) const override {
    std::vector<Choice> sheets{{"main", "Result"}};
    if (!ui.is_pared_down() && has_picture_section(ui)) sheets.push_back({"picture", "Picture"});
    if (!ui.is_pared_down() && can_draw(ui)) sheets.push_back({"draw", "Draw"});
    if (!offered_views(ui).empty()) sheets.push_back({"views", "Views"});
    if (ui.is_pared_down()) return sheets;
    if (has_more_options(ui) || ui.offers("rule") || ui.offers("export") ||
        offers_any(ui, {&kNoise, &kSeed, &kEnergy, &kNoiseKnown, &kChromaRank})) {
      sheets.push_back({"more", "More"});
    }
    return sheets;
  }

  void sheet_top(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) override {
    if (sheet == "main" && stage_.has_short_figures()) stage_.narrow_figures(ui, stage, column);
    if (sheet == "draw") stage_.narrow_canvas(ui, stage, column);
    if (sheet == "picture" || sheet == "more") stage_.narrow_pair(ui, stage, column);
    if (sheet == "views") choice_grid(ui, column, kView, offered_views(ui), 3);
  }

  void sheet(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) override {
    if (sheet == "picture") {
      column.cut_top(4);
      gallery(ui, column, model_.thumbnails(), nullptr);
      open_buttons(ui, column, false);
      colour_control(ui, column);
      source_options(ui, column);
    } else if (sheet == "draw") {
      if (needs_tool(ui)) take_tool(ui, true);
      drawing_tools(ui, column);
    } else if (sheet == "more") {
      disturb_section(ui, column);
      approximate_section(ui, column, model_);
      more_options(ui, column);
    } else {
      main_sheet(ui, stage, column, sheet == "main" && stage_.has_short_figures());
    }
  }

 private:
  // The controls lie where the pictures can be seen with them: after the spectrum only if there is room.
  void main_sheet(Ui& ui, const Stage& stage, Rect& column, bool figures_pinned) {
    const std::span<const Plot> plots = stage.plots;
    const auto stack = [&](std::span<const Plot> some) {
      if (!some.empty())
        stage_.plots(ui, some, column.cut_top(some.size() * (kLeastPlotHeight + 10) - 10, 10), true);
    };
    const bool roomy = figures_pinned && column.h >= 400 && !ui.is_pared_down();
    const std::size_t above = roomy ? std::min<std::size_t>(plots.size(), 1) : 0;
    if (!figures_pinned) stage_.narrow_figures(ui, stage, column);
    stack(plots.first(above));
    if (roomy) stage_.sentence(ui, stage, column);
    if (!ui.is_pared_down()) main_sliders(ui, column, model_);
    section_gap(ui, column);
    if (!roomy) stage_.sentence(ui, stage, column);
    stack(plots.subspan(above));
    stage_.narrow_rest(ui, stage, column);
  }

  ImageModel& model_;
  StagePanel stage_;
  bool all_pictures_ = false, source_options_ = false, more_options_ = false;
};

}  // namespace

std::unique_ptr<Panels> make_panels(Model& model) {
  return std::make_unique<ImagePanels>(static_cast<ImageModel&>(model));
}

}  // namespace svdlab::image
