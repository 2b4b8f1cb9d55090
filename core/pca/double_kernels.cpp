#include "core/pca/double_kernels.hpp"

#include <cmath>

namespace svdlab {
namespace {

using VectorMap = Eigen::Map<Eigen::VectorXd>;
using ConstVectorMap = Eigen::Map<const Eigen::VectorXd>;

// Inputs are of order 1. A tail with a smaller squared norm is treated as zero, which avoids denormals.
constexpr double kMinSquaredNorm = 1e-120;

}  // namespace

[[gnu::noinline]] double compute_dot_product(const double* x, const double* y, Index count) {
  return ConstVectorMap(x, count).dot(ConstVectorMap(y, count));
}

[[gnu::noinline]] void add_multiple(double* y, double factor, const double* x, Index count) {
  VectorMap(y, count) += factor * ConstVectorMap(x, count);
}

HouseholderCoefficients make_reflector(double head, double* tail, Index count) {
  const double squared_norm = compute_dot_product(tail, tail, count);
  if (squared_norm < kMinSquaredNorm) return {.beta = head};
  // With this sign, head − beta has no cancellation.
  const double beta = -std::copysign(std::sqrt(head * head + squared_norm), head);
  const double scale = 1 / (head - beta);
  VectorMap(tail, count) *= scale;
  return {.beta = beta, .tau = (beta - head) / beta, .scale = scale};
}

void apply_reflector(double tau, const double* v_tail, Index count, double& head, double* tail) {
  const double factor = tau * (head + compute_dot_product(v_tail, tail, count));
  head -= factor;
  add_multiple(tail, -factor, v_tail, count);
}

void orthonormalize_column(Eigen::MatrixXd& basis, Index first, Index index) {
  const Index length = basis.rows();
  double* const column = &basis(0, index);
  for (int pass = 0; pass < 2; ++pass) {
    for (Index j = first; j < index; ++j)
      add_multiple(column, -compute_dot_product(column, &basis(0, j), length), &basis(0, j), length);
    basis.col(index) /= std::sqrt(compute_dot_product(column, column, length));
  }
}

}  // namespace svdlab
