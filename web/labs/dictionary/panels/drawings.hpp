// The pictures that only this lab has.
#pragma once

#include "web/labs/dictionary/model/findings.hpp"
#include "web/widgets/stage_view.hpp"

namespace svdlab::dictionary {

// The atoms on a card, each with a bar for its use. A click picks one.
void mosaic_card(Ui& ui, Rect card, const Figure& figure, const Findings& findings);

// The points, coloured by their first atom, with the atoms and the ways that they have come.
void points_card(Ui& ui, Rect card, const Course& course, std::span<const float> points);

// Pairs of tiles, one above the other, as many as fit. The last pair is always among them.
void tile_pairs(Ui& ui, Rect room, std::span<const Tile> tiles);

}  // namespace svdlab::dictionary
