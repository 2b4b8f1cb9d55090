// Vector operations in double for the QR factorization and the SVD of ill-conditioned tables.
#pragma once

#include "core/linalg/matrix.hpp"

namespace svdlab {

double compute_dot_product(const double* x, const double* y, Index count);

// y += factor · x
void add_multiple(double* y, double factor, const double* x, Index count);

// (I − tau·v·vᵀ) · (head, tail) = (beta, 0), where v = (1, tail · scale).
struct HouseholderCoefficients {
  double beta = 0;
  double tau = 0;
  double scale = 0;
};

// Overwrites the `count` entries of `tail` with those of v.
HouseholderCoefficients make_reflector(double head, double* tail, Index count);

// Multiplies (head, tail) by I − tau·v·vᵀ, where v = (1, v_tail).
void apply_reflector(double tau, const double* v_tail, Index count, double& head, double* tail);

// Makes column `index` of `basis` a unit vector orthogonal to the orthonormal columns [first, index), by two
// passes of modified Gram–Schmidt.
void orthonormalize_column(Eigen::MatrixXd& basis, Index first, Index index);

}  // namespace svdlab
