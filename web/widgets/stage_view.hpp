// The usual arrangement of a stage's parts, for any lab.
#pragma once

#include "web/widgets/picture_view.hpp"

namespace svdlab {

inline constexpr float kGap = 14, kLeastPlotHeight = 190, kUsualPlotHeight = 260;

float figure_gap(const Ui& ui);

// The height of a row of `count` pictures of this size that fills `width`, without captions.
float picture_height(const Ui& ui, Size size, int count, float width);

// The room of one of `count` pictures in `row`. Narrow ones keep room for a caption.
Rect picture_room(const Ui& ui, Rect row, Size size, int index, int count);

// The sentence, as a live region, and the note beneath it.
void sentence_view(Ui& ui, Rect& column, const Stage& stage);
float sentence_height(const Ui& ui, float width, const Stage& stage);

}  // namespace svdlab
