// The error of every truncation Aₖ of an input A = clean + N, without forming any of them:
//
//   ‖clean − Aₖ‖² = Σ_{i>k} σᵢ² − 2 Σ_{i>k} σᵢ uᵢᵀNvᵢ + ‖N‖²,   k = 0 … r.
//
// With N = 0 this is the error of Eckart and Young (1936): nothing cancels, and no vector is needed.
#pragma once

#include <vector>

#include "core/linalg/matrix.hpp"
#include "core/linalg/svd.hpp"

namespace svdlab {

// uᵢᵀNvᵢ for `count` pairs from `first` (counted from 0), or for as many of them as exist.
Vector noise_terms(const MatrixView& input, const MatrixView& clean, Svd& svd, Index first, Index count);

// ‖a − b‖². Columns are added up in double precision, since millions of floats would not be.
double squared_distance(const MatrixView& a, const MatrixView& b);

// The r + 1 squared errors, none negative. `terms` holds all r noise terms, or none when N = 0.
std::vector<double> error_curve(const Vector& values, const Vector& terms, double noise_energy);

}  // namespace svdlab
