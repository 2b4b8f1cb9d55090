// The groups of controls, which the side bar and the phone's sheets share.
#pragma once

#include "web/labs/dictionary/model/dictionary_model.hpp"
#include "web/widgets/controls.hpp"

namespace svdlab::dictionary {

bool has_picture(const Ui& ui);
bool inpaints(const Ui& ui);

// The picture, or the settings of the made-up signals. A null `expanded` shows every picture.
void signals_section(Ui& ui, Rect& column, const DictionaryModel& model, bool* expanded);
// The slider that matters most to the task.
void damage_slider(Ui& ui, Rect& column);
void damage_section(Ui& ui, Rect& column);
void take_scratcher(Ui& ui, bool scratching);
void scratch_tools(Ui& ui, Rect& column);

void learning_section(Ui& ui, Rect& column);
// Picks the atom or the patch without a pointer.
void picking_sliders(Ui& ui, Rect& column, const DictionaryModel& model);
void more_options(Ui& ui, Rect& column);

}  // namespace svdlab::dictionary
