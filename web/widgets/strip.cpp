#include "web/widgets/strip.hpp"

#include <algorithm>

namespace svdlab {

Rect Strip::place(Rect& column, float height, float least_width) {
  constexpr float kBetweenCells = 22, kBetweenRows = 6;
  const float pitch = (column.w + kBetweenCells) / across_;
  const int cells =
      std::clamp(static_cast<int>(std::ceil((least_width + kBetweenCells) / pitch)), 1, across_);
  // Anything else that was cut from the column has ended the row.
  if (cells > free_cells_ || column.y > row_.bottom() + kBetweenRows) {
    row_ = column.cut_top(least_height_, kBetweenRows);
    free_cells_ = across_;
  }
  row_.h += column.cut_top(std::max(0.0F, height - row_.h)).h;
  Rect room = row_.cell(across_ - free_cells_, across_, kBetweenCells);
  free_cells_ -= cells, ++placed_;
  room.w = row_.cell(across_ - free_cells_ - 1, across_, kBetweenCells).right() - room.x;
  return room.centred(room.w, height);
}

}  // namespace svdlab
