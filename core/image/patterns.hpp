// Pictures whose rank is known by construction.
// The ring is from Austin, "We Recommend a Singular Value Decomposition", and the calibration grid from the
// teaching experiments of Cheng, Long, Li and Wang.
#pragma once

#include <vector>

#include "core/image/geometry.hpp"
#include "core/image/pattern_options.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

inline constexpr int kDotSide = 2;

// Each dot is named by its top left pixel.
struct DotGrid {
  std::vector<Pixel> present, missing, strays;
};

DotGrid dot_grid(const PatternOptions& options);

Matrix generate(const PatternOptions& options);

// What lies around the pattern, to fill the corners that a rotation uncovers.
float surround(const PatternOptions& options);

}  // namespace svdlab
