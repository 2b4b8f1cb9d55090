#pragma once

#include <vector>

#include "core/image/geometry.hpp"

namespace svdlab {

// Centres of dots, on the rotated canvas.
struct DotScore {
  std::vector<Point> restored;  // absent from the input, and lit in the result
  std::vector<Point> missing;   // lit in the clean picture only
  std::vector<Point> strays;    // lit patches that touch nothing lit in the clean picture
  int wrong_pixels = 0;
};

}  // namespace svdlab
