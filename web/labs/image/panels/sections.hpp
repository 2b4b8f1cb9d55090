// The groups of controls, which the side bar and the phone's sheets share.
#pragma once

#include "web/labs/image/model/image_model.hpp"
#include "web/widgets/controls.hpp"

namespace svdlab::image {

// Thumbnails of all sources, or of the first few unless `expanded`. Null always shows all.
void gallery(Ui& ui, Rect& column, const Thumbnails& thumbnails, bool* expanded);

void open_buttons(Ui& ui, Rect& column, bool with_draw);
// All but the first lie under a fold, unless `unfolded` is null.
void source_options(Ui& ui, Rect& column, bool* unfolded = nullptr);
void picture_options(Ui& ui, Rect& column);

bool can_draw(const Ui& ui);
// Whether a tool must be taken before the student can draw, and may be.
bool needs_tool(const Ui& ui);
void take_tool(Ui& ui, bool drawing);
void drawing_tools(Ui& ui, Rect& column);

void noise_slider(Ui& ui, Rect& column);
void disturb_section(Ui& ui, Rect& column);
void approximate_section(Ui& ui, Rect& column, const ImageModel& model);
bool has_more_options(const Ui& ui);
void more_options(Ui& ui, Rect& column);

// The three sliders that a phone shows first.
void main_sliders(Ui& ui, Rect& column, const ImageModel& model);

}  // namespace svdlab::image
