#include "core/dense/textbook.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/dense/jacobi.hpp"

namespace svdlab {

Derivation derive_svd(const Dense& a) {
  Derivation steps{.gram = gram(a)};
  // The singular pairs of a symmetric matrix with no negative eigenvalue are its eigenpairs.
  const FullSvd eigen = jacobi_svd(steps.gram);
  const double rounding = std::max(a.rows, a.columns) * DBL_EPSILON * eigen.sigma[0];
  steps.lambda = eigen.sigma;
  steps.svd = {zeros(a.rows, a.rows), std::vector<double>(std::min(a.rows, a.columns)), eigen.v};
  auto& [u, sigma, v] = steps.svd;
  int rank = 0;
  for (; rank < std::ssize(sigma) && steps.lambda[rank] > rounding; ++rank)
    sigma[rank] = std::sqrt(steps.lambda[rank]);
  std::fill(steps.lambda.begin() + rank, steps.lambda.end(), 0);
  steps.images = multiply(a, left_columns(v, rank));
  for (int j = 0; j < rank; ++j) {
    for (int i = 0; i < a.rows; ++i) u(i, j) = steps.images(i, j) / sigma[j];
  }
  complete_columns(u, rank);
  return steps;
}

}  // namespace svdlab
