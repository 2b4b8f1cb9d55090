#pragma once

#include <variant>

#include "web/widgets/ui.hpp"

namespace svdlab {

// A picture or plot to render off screen once this frame is done.
using Portrait = std::variant<Figure, Plot>;

// Offers everything on the stage as files.
void export_panel(Ui& ui, Rect& column, const Stage& stage, std::vector<Portrait>& portraits);

}  // namespace svdlab
