#pragma once

#include "core/linalg/matrix.hpp"

namespace svdlab {

// Exact in floats and one line of NumPy, so that SciPy and scikit-image can be given the same input.
inline Matrix formula_picture(Index height, Index width, Index variant = 0) {
  Matrix picture(height, width);
  for (Index x = 0; x < width; ++x) {
    for (Index y = 0; y < height; ++y) {
      picture(y, x) = static_cast<float>((3 * y * y + 5 * x + x * y + variant * x * x) % 17) / 16;
    }
  }
  return picture;
}

}  // namespace svdlab
