// Approximation by the N largest coefficients, the best that N terms of an orthonormal basis can do (DeVore,
// "Nonlinear approximation", 1998). If the input has coefficients c and the clean picture d, then by Parseval
//
//   ‖clean − approximation‖² = Σ_kept (c − d)² + Σ_dropped d².
//
// Of equal magnitudes, the first in column-major order wins. Counts are clamped to 0 … h·w.
#pragma once

#include <span>
#include <vector>

#include "core/bases/basis.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

// The coefficients with all but the `count` largest set to 0.
Matrix keep_largest(const Matrix& coefficients, Index count);

// Largest first.
std::vector<Position> largest_positions(const Matrix& coefficients, Index count);

// The squared error above for each of `counts`, which may come in any order.
std::vector<double> largest_errors(const Matrix& coefficients, const Matrix& clean_coefficients,
                                   std::span<const Index> counts);

}  // namespace svdlab
