// Two rotations that are easily confused. `rotate` moves pixels in the plane and changes the singular
// values. `turn` forms P·A for an orthogonal P, and (P·A)ᵀ(P·A) = AᵀA, so Σ and V stay.
#pragma once

#include <cstdint>
#include <optional>

#include "core/linalg/matrix.hpp"

namespace svdlab {

// Anticlockwise and bilinear. Uncovered corners get `fill`, or without one the picture's mirror image.
Matrix rotate(const Matrix& picture, double degrees, std::optional<float> fill);

// P pairs the rows at random and rotates each pair through `degrees`.
Matrix turn(Matrix picture, double degrees, std::uint32_t seed);

}  // namespace svdlab
