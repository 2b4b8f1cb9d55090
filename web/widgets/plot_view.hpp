#pragma once

#include "web/widgets/buttons.hpp"

namespace svdlab {

// A plot on a card, with values on hover and a table on request. Returns which of `tools`, the buttons in
// its title row, was clicked.
std::optional<int> plot_view(Ui& ui, Rect card, const Plot& plot, std::span<const Button> tools = {});

// Axes and curves on a card, for a corner of a small screen.
void small_plot(const Ui& ui, Rect card, const Plot& plot);

// The title, axes and curves alone, as they are saved.
void plot_figure(const Ui& ui, Rect rect, const Plot& plot);

}  // namespace svdlab
