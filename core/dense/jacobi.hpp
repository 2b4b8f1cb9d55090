// The SVD of a small matrix by plane rotations that make its columns orthogonal: Hestenes, "Inversion of
// matrices by biorthogonalization and related results" (1958). It never forms AᵀA, so small singular values
// survive: Demmel and Veselić, "Jacobi's method is more accurate than QR" (1992).
#pragma once

#include "core/dense/dense.hpp"

namespace svdlab {

FullSvd jacobi_svd(const Dense& a);

// Replaces the columns of the square `q` from `known` on, so that all are orthonormal if the first were.
// Each new one is the coordinate vector that Gram–Schmidt shortens least.
void complete_columns(Dense& q, int known);

}  // namespace svdlab
