// Controls made from a parameter's declaration. Each draws nothing if the teacher has hidden it.
#pragma once

#include "web/widgets/buttons.hpp"

namespace svdlab {

// For a slider whose range or value is known only from results, such as the rank.
struct SliderRange {
  double max = 0, value = 0;
  Edits also;  // made along with each change
};

// A slider with a field to type in, a row of choices, or a check box.
void control(Ui& ui, Rect& column, const Param& param);

void slider(Ui& ui, Rect& column, const Param& param, SliderRange range);

// Draws a label, and returns the room for one row beneath it.
Rect labelled_room(const Ui& ui, Rect& column, std::string_view text, float least_width = 0);

// A row of choices under its label, or under `text`, for those that do not explain themselves.
void labelled_control(Ui& ui, Rect& column, const Param& param, std::string_view text = "");

// The seed, and a button for the next. `also` is made along with each change.
void seed_row(Ui& ui, Rect& column, const Edits& also = {});

// Those of a list parameter's choices that the scene lists.
std::vector<Choice> listed_choices(const Ui& ui, const Param& list);

void choice_control(Ui& ui, Rect rect, const Param& param, std::span<const Choice> choices);

// The same in rows of `across`, where one row would be too narrow.
void choice_grid(Ui& ui, Rect& column, const Param& param, std::span<const Choice> choices, int across);

// A number to type, shown in `rect`.
void number_field(Ui& ui, Rect rect, const Param& param, double value, Edits also = {});

// The nearest value that a drag can give.
double snapped(const Param& param, double value);

// Whether any of these has a control to show.
bool offers_any(const Ui& ui, std::initializer_list<const Param*> params);

}  // namespace svdlab
