#include "web/widgets/plot_view.hpp"

#include <algorithm>

#include "web/widgets/controls.hpp"
#include "web/widgets/plot_canvas.hpp"

namespace svdlab {
namespace {

constexpr float kTitleHeight = 28;

void read_out(const Ui& ui, const PlotCanvas& canvas, const Plot& plot, Rect card) {
  const std::size_t index = canvas.nearest(ImGui::GetMousePos().x);
  std::vector<std::string> lines{plot.x_axis.label + ": " + short_number(plot.x[index])};
  for (const Series& series : plot.series) {
    if (series.stale || index >= series.y.size() || std::isnan(series.y[index])) continue;
    lines.push_back((series.name.empty() ? plot.y_axis.label : series.name) + ": " +
                    short_number(series.y[index]));
    if (series.plotted)
      ui.draw().AddCircleFilled(canvas.at(plot.x[index], series.y[index]), 3.5F,
                                ui.theme.inks[static_cast<int>(series.ink)]);
  }
  const ImVec2 foot(canvas.at(plot.x[index], 0).x, canvas.area().bottom());
  ui.fill({foot.x - 0.5F, canvas.area().y, 1, canvas.area().h}, faded(ui.theme.muted, 0.5F));
  callout(ui, foot, card, lines);
}

}  // namespace

std::optional<int> plot_view(Ui& ui, Rect card, const Plot& plot, std::span<const Button> tools) {
  ui.card(card);
  Rect inner = card.inset(12, 7), title = inner.cut_top(kTitleHeight);
  const std::string id = "plot-" + plot.id;
  const bool has_values = !plot.series.empty() && !plot.x.empty();
  const bool draggable = has_values && plot.dragged != nullptr && ui.allows(*plot.dragged);

  std::vector<Button> buttons(tools.begin(), tools.end());
  buttons.push_back({.id = id + "-table",
                     .text = "Table",
                     .look = Look::kPlain,
                     .disabled = !has_values,
                     .spoken = "Table: " + plot.title});
  float width = -6;
  for (const Button& tool : buttons) width += button_width(ui, tool) - 4;
  Rect row = title.cut_right(width);
  label(ui, title, plot.title, {ui.theme.text, kBody, true});
  std::optional<int> clicked;
  for (int i = 0; i < std::ssize(buttons); ++i) {
    if (button(ui, row.cut_left(button_width(ui, buttons[i]) - 4), buttons[i])) clicked = i;
  }
  if (clicked == std::ssize(tools)) ui.requests.table = plot, clicked.reset();

  PlotCanvas canvas(ui, inner, plot);
  const Rect area = canvas.area();
  const Touch touch = sense(ui, id, area.inset(-8, 0), !has_values);
  ui.twins.add({.id = id,
                .role = "plot",
                .label = plot.title + ": " + plot.y_axis.label + " against " + plot.x_axis.label,
                .rect = area.inset(-8, 0)});
  if (draggable && (touch.hovered || touch.held)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (draggable && touch.held && ImGui::IsMousePosValid()) {
    const double x = value_along(plot.x_axis, (ImGui::GetMousePos().x - area.x) / area.w);
    ui.set({edit(*plot.dragged, snapped(*plot.dragged, x))}, ui.gesture);
  }
  canvas.draw();
  if (touch.hovered && !touch.held) read_out(ui, canvas, plot, card);
  return clicked;
}

void small_plot(const Ui& ui, Rect card, const Plot& plot) {
  ui.card(card);
  PlotCanvas(ui, card.inset(6, 5), plot).draw();
}

void plot_figure(const Ui& ui, Rect rect, const Plot& plot) {
  ui.fill(rect, ui.theme.panel);
  Rect inner = rect.inset(16, 12);
  label(ui, inner.cut_top(kTitleHeight), plot.title, {ui.theme.text, kBody, true});
  PlotCanvas(ui, inner, plot).draw();
}

}  // namespace svdlab
