#include "web/labs/image/panels/stage_panel.hpp"

#include <algorithm>

#include "web/labs/image/model/pins.hpp"
#include "web/widgets/controls.hpp"
#include "web/widgets/plot_view.hpp"

namespace svdlab::image {
namespace {

constexpr float kLeastPictureHeight = 140, kMostPictureHeight = 620;

struct PlotTool {
  Button button;
  Edit edit;
};

// A button that names the other of a parameter's two choices.
PlotTool swap_tool(const Ui& ui, const Param& param, const char* spoken_after) {
  const Choice other = param.choices[1 - ui.scene().choice(param)];
  const std::string text(other.label);
  return {{.id = std::string(param.key),
           .text = text,
           .look = Look::kPlain,
           .help = text + spoken_after,
           .spoken = text + spoken_after},
          edit(param, other.value)};
}

std::vector<PlotTool> tools_for(const Ui& ui, const Plot& plot, View view) {
  std::vector<PlotTool> tools;
  if (plot.id == "spectrum" && ui.allows(kAxes)) tools.push_back(swap_tool(ui, kAxes, " axes"));
  if (plot.id == "spectrum" && view != View::kRotations && ui.allows(kPins)) {
    tools.push_back({{.id = "pin",
                      .text = is_pinned(ui.scene()) ? "Unpin" : "Pin",
                      .look = Look::kPlain,
                      .help = "A pinned state's curves stay behind the live ones"}});
  }
  const bool is_curve = plot.id == "psnr" || plot.id == "energy" || plot.id == "held-out";
  if (is_curve && ui.allows(kCurve)) tools.push_back(swap_tool(ui, kCurve, " against the rank"));
  return tools;
}

}  // namespace

std::vector<Choice> offered_views(const Ui& ui) {
  std::vector<Choice> views = listed_choices(ui, kViews);
  if (views.size() == 1 && views[0].value == ui.scene().text(kView)) views.clear();
  return views;
}

View StagePanel::view() const {
  return model_.outcome() != nullptr ? model_.outcome()->scene.choice<View>(kView) : View::kCompare;
}

Size StagePanel::size() const { return model_.outcome() != nullptr ? model_.outcome()->size : Size{1, 1}; }

void StagePanel::begin_frame(Ui& ui, Stage& stage) {
  figures_.begin_frame();
  layers_.animate(ui);
  if (model_.outcome() == nullptr) {
    stage.figures = {{"input", "Input"}, {"result", "Result"}, {"left-out", "Left out"}};
    stage.plots = {{.id = "spectrum", .title = "Singular values"},
                   {.id = "psnr", .title = "Closeness to the picture"}};
  }
  const auto hidden = [&](std::string_view panel) { return !ui.scene().lists(kPanels, panel); };
  if (view() == View::kCompare || view() == View::kLayers)
    std::erase_if(stage.figures, [&](const Figure& figure) { return hidden(figure.id); });
  std::erase_if(stage.plots,
                [&](const Plot& plot) { return hidden(plot.id == "spectrum" ? "spectrum" : "curve"); });
}

void StagePanel::plots(Ui& ui, std::span<const Plot> plots, Rect room, bool stacked) {
  const int count = static_cast<int>(plots.size());
  for (int i = 0; i < count; ++i) {
    const Rect down = Rect{.x = room.y, .w = room.h}.cell(i, count, figure_gap(ui));
    const std::vector<PlotTool> tools = tools_for(ui, plots[i], view());
    std::vector<Button> buttons;
    buttons.reserve(tools.size());
    for (const PlotTool& tool : tools) buttons.push_back(tool.button);
    const auto clicked = plot_view(
        ui, stacked ? Rect{room.x, down.x, room.w, down.w} : room.cell(i, count, kGap), plots[i], buttons);
    if (clicked)
      ui.set({buttons[*clicked].id == "pin" ? edit(kPins, toggled_pin(ui.scene())) : tools[*clicked].edit});
  }
}

void StagePanel::sentence(Ui& ui, const Stage& stage, Rect& column) {
  if (ui.scene().lists(kPanels, "sentence")) sentence_view(ui, column, stage);
}

void StagePanel::view_options(Ui& ui, Rect& column) {
  const bool has_form = view() == View::kFactors && ui.offers(kForm.key);
  const Color color = color_of(ui.scene());
  const bool has_channel = (view() == View::kFactors || view() == View::kLayers) && color != Color::kGrey &&
                           ui.offers(kChannel.key);
  if (!has_form && !has_channel) return;
  constexpr Choice kNames[2][3]{{{"1", "R"}, {"2", "G"}, {"3", "B"}}, {{"1", "Y"}, {"2", "Cb"}, {"3", "Cr"}}};
  Rect bar = column.cut_top(kControlHeight, 8);
  if (has_form)
    choice_control(ui, bar.cut_left(std::min(280.0F, bar.w - (has_channel ? 104 : 0)), 8), kForm, kForms);
  if (has_channel)
    choice_control(ui, bar.cut_left(std::min(130.0F, bar.w)), kChannel, kNames[color == Color::kYcbcr]);
}

void StagePanel::toolbar(Ui& ui, Rect& column) {
  const std::vector<Choice> views = offered_views(ui);
  if (views.empty() && !ui.offers("zoom")) return;
  Rect bar = column.cut_top(kControlHeight, 8);
  const Rect tabs{bar.x, bar.y, std::min(bar.w - (bar.w < 560 ? 0 : 114), 104.0F * views.size()), bar.h};
  if (!views.empty()) choice_control(ui, tabs, kView, views);
  if (view() != View::kFactors && bar.w - tabs.w >= 114) figures_.zoom_buttons(ui, bar);
}

void StagePanel::view_figures(Ui& ui, const Stage& stage, Rect& column, float height) {
  if (view() == View::kWipe) return figures_.wipe(ui, column, stage.figures, height);
  if (view() == View::kFactors) return factors_row(ui, column, stage.figures, height);
  figures_.row(ui, column, stage.figures, height);
}

float StagePanel::wide(Ui& ui, const Stage& stage, Rect& column) {
  const float top = column.y;
  toolbar(ui, column);
  view_options(ui, column);
  const bool beside = view() == View::kWipe && !stage.plots.empty() && column.w > 700;
  const float words = ui.scene().lists(kPanels, "sentence") ? sentence_height(ui, column.w, stage) : 0;
  const float fixed = words +
                      (stage.figures.empty() ? 0 : kCaptionHeight + 10 + samples_height(stage.figures)) +
                      (view() == View::kLayers ? LayerStrip::height(ui) : 0);
  const int count = view() == View::kWipe      ? (beside ? 2 : 1)
                    : view() == View::kFactors ? 3
                                               : static_cast<int>(stage.figures.size());
  const float natural =
      count == 0
          ? 0
          : std::min(kMostPictureHeight,
                     picture_height(ui, view() == View::kFactors ? Size{1, 1} : size(), count, column.w));
  // The strip of layers stands in for the plots, unless there is room for both.
  const bool plots_below = !stage.plots.empty() && !beside;
  const float least_plots = plots_below ? kLeastPlotHeight : 0,
              usual_plots = plots_below ? kUsualPlotHeight : 0;
  const float wanted = column.y - top + fixed + natural + usual_plots, free = column.h - fixed;
  const float reserved = view() == View::kLayers && free - least_plots < 200
                             ? 0
                             : std::clamp(0.42F * free, least_plots, usual_plots);
  const float height = std::round(std::min(natural, std::max(kLeastPictureHeight, free - reserved)));

  if (beside) {
    const Rect room = column.cut_top(std::max(height + kCaptionHeight, 2 * kLeastPlotHeight + kGap), 10);
    Rect left = room.cell(0, 2, kGap);
    view_figures(ui, stage, left, room.h - kCaptionHeight);
    plots(ui, stage.plots, room.cell(1, 2, kGap), true);
  } else if (!stage.figures.empty()) {
    view_figures(ui, stage, column, height);
  }
  if (view() == View::kLayers) layers_.draw(ui, column, stage, *model_.outcome());
  sentence(ui, stage, column);
  if (plots_below)
    plots(ui, stage.plots,
          column.cut_top(std::floor(std::clamp(
              column.h, least_plots, std::clamp(column.w / stage.plots.size(), usual_plots, 420.0F)))),
          false);
  return wanted;
}

int StagePanel::narrow_count(const Stage& stage, float width) const {
  return std::min<int>(stage.figures.size(),
                       (width > 520 || view() == View::kRotations) && view() != View::kBases ? 3 : 2);
}

void StagePanel::narrow_figures(Ui& ui, const Stage& stage, Rect& column) {
  view_options(ui, column);
  if (view() == View::kWipe || view() == View::kFactors) {
    return view_figures(
        ui, stage, column,
        std::min(360.0F, picture_height(ui, size(), view() == View::kWipe ? 1 : 2, column.w)));
  }
  const int count = narrow_count(stage, column.w);
  if (count == 0) return;
  const float height = std::min(240.0F, picture_height(ui, size(), count, column.w));
  figures_.row(ui, column, std::span(stage.figures).first(count), height);
  if (view() == View::kBases) figures_.row(ui, column, std::span(stage.figures).subspan(count), height);
  if (view() == View::kLayers) layers_.draw(ui, column, stage, *model_.outcome());
}

void StagePanel::narrow_rest(Ui& ui, const Stage& stage, Rect& column) {
  const int count = narrow_count(stage, column.w);
  if ((view() == View::kCompare || view() == View::kLayers) && count < std::ssize(stage.figures)) {
    figures_.row(ui, column, std::span(stage.figures).subspan(count),
                 picture_height(ui, size(), 1, std::min(column.w, 300.0F)));
  }
  if (view() == View::kFactors || !ui.offers("zoom")) return;
  Rect bar = column.cut_top(kControlHeight, 8);
  figures_.zoom_buttons(ui, bar);
  label(ui, bar, "Pinch or double-tap to zoom", {ui.theme.muted, kSmall});
}

void StagePanel::narrow_pair(Ui& ui, const Stage& stage, Rect& column) {
  const auto pair = std::span(stage.figures)
                        .first(view() == View::kFactors ? 1 : std::min<std::size_t>(2, stage.figures.size()));
  figures_.row(ui, column, pair, std::min(200.0F, picture_height(ui, size(), 2, column.w)));
}

// The input as large as it can be, above a small result and spectrum.
void StagePanel::narrow_canvas(Ui& ui, const Stage& stage, Rect& column) {
  if (stage.figures.empty()) return;
  figures_.row(ui, column, std::span(stage.figures).first(1),
               std::min(std::max(200.0F, column.h - 370), picture_height(ui, size(), 1, column.w)));
  Rect below = column.cut_top(138, 8), left = below.cut_left(112, 10);
  if (stage.figures.size() > 1 && view() != View::kFactors)
    figures_.row(ui, left, std::span(stage.figures).subspan(1, 1), 112);
  if (!stage.plots.empty()) small_plot(ui, below, stage.plots.front());
}

}  // namespace svdlab::image
