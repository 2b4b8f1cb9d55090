// A matrix as the screen needs it: a heat map, and its numbers unless there are very many.
#pragma once

#include "core/dense/dense.hpp"
#include "web/stage/picture.hpp"

namespace svdlab {

struct Grid {
  Plane heat;  // for Palette::kSigned
  Dense numbers;
  double largest = 0;
};

// Entries no larger than `rounding` become zero.
Grid grid_of(Dense a, double rounding = 0);

// One term of an equation between matrices.
struct Term {
  std::string sign, title;  // the sign stands before it
  Shared<Grid> grid;
};

// To four significant digits or so, with a true minus.
std::string entry_text(double value);

// The same digits as a lowered index.
std::string subscript(int number);

}  // namespace svdlab
