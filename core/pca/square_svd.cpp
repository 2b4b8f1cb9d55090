#include "core/pca/square_svd.hpp"

#include <cmath>
#include <functional>
#include <utility>

#include "core/linalg/chain_vectors.hpp"
#include "core/linalg/dqds.hpp"
#include "core/pca/double_kernels.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

constexpr int kInverseIterationCount = 3;
// The shift exceeds σ by more than the error of σ, so that all vectors of a cluster are amplified alike.
constexpr double kRelativeShiftOffset = 1e-13;
constexpr double kAbsoluteShiftOffset = 1e-17;
// Vectors whose singular values differ by more than this are orthogonal to about 2⁻⁵³ / kClusterWidth without
// Gram–Schmidt. All three constants are relative to the largest entry of B.
constexpr double kClusterWidth = 1e-4;

}  // namespace

SquareSvd::SquareSvd(Eigen::MatrixXd matrix)
    : matrix_(std::move(matrix)),
      pending_x_(Eigen::VectorXd::Zero(matrix_.rows())),
      pending_v_(pending_x_),
      bidiagonal_vectors_(matrix_.rows(), 0) {}

[[gnu::noinline]] void SquareSvd::reduce_column_and_row() {
  const Index size = matrix_.rows();
  const Index k = step_count_++;
  const Index rest = size - k - 1;
  const auto update_column = [&](Index j) {
    add_multiple(&matrix_(k, j), -pending_v_[j], &pending_x_[k], rest + 1);
    return &matrix_(k, j) + 1;
  };
  double* const u = update_column(k);
  const HouseholderCoefficients left = make_reflector(matrix_(k, k), u, rest);
  interleaved_diagonals_.push_back(left.beta);
  if (rest == 0) return;

  // v is row k times a scale that is known only after the pass, so x first accumulates A times that row.
  Eigen::VectorXd x = Eigen::VectorXd::Zero(size);
  Eigen::VectorXd v = Eigen::VectorXd::Zero(size);
  for (Index j = k + 1; j < size; ++j) {
    double* const tail = update_column(j);
    apply_reflector(left.tau, u, rest, matrix_(k, j), tail);
    v[j] = matrix_(k, j);
    if (j > k + 1) add_multiple(&x[k + 1], v[j], tail, rest);
  }
  const HouseholderCoefficients right = make_reflector(v[k + 1], v.data() + k + 2, rest - 1);
  interleaved_diagonals_.push_back(right.beta);
  right_taus_.push_back(right.tau);
  v[k + 1] = 1;
  x.tail(rest) = right.tau * (matrix_.col(k + 1).tail(rest) + right.scale * x.tail(rest));
  matrix_.col(k).tail(rest - 1) = v.tail(rest - 1);
  pending_x_.swap(x);
  pending_v_.swap(v);
}

void SquareSvd::compute_singular_values() {
  for (const double entry : interleaved_diagonals_) scale_ = std::max(scale_, std::abs(entry));
  if (scale_ == 0) scale_ = 1;
  for (double& entry : interleaved_diagonals_) entry /= scale_;
  singular_values_ = chain_singular_values(interleaved_diagonals_);
  std::ranges::sort(singular_values_, std::greater{});
  for (double& sigma : singular_values_) sigma *= scale_;
}

void SquareSvd::advance_reduction(double fraction) {
  const Index size = matrix_.rows();
  const auto remaining_count = static_cast<Index>(size * std::cbrt(std::max(0.0, 1 - fraction)));
  while (step_count_ < size - remaining_count) reduce_column_and_row();
  if (step_count_ == size && singular_values_.empty()) compute_singular_values();
}

// With zeros in the odd entries of the right-hand side, the even entries of solve_shifted's solution are
// shift · (BᵀB − shift²)⁻¹·v, computed without forming BᵀB.
void SquareSvd::compute_bidiagonal_vector(Index index) {
  const Index size = matrix_.rows();
  const double sigma = singular_values_[index];
  const double shift = sigma / scale_ * (1 + kRelativeShiftOffset) + kAbsoluteShiftOffset;
  Index cluster_start = index;
  while (cluster_start > 0 && singular_values_[cluster_start - 1] - sigma < kClusterWidth * scale_)
    --cluster_start;
  auto v = bidiagonal_vectors_.col(index);
  Random random(index, Stream::kInverseIteration);
  for (double& entry : v) entry = random.uniform() - 0.5;
  for (int iteration = 0; iteration < kInverseIterationCount; ++iteration) {
    std::vector<double> interleaved(2 * size);
    for (Index i = 0; i < size; ++i) interleaved[2 * i] = v[i];
    solve_shifted(interleaved_diagonals_, shift, interleaved);
    for (Index i = 0; i < size; ++i) v[i] = interleaved[2 * i];
    orthonormalize_column(bidiagonal_vectors_, cluster_start, index);
  }
}

Eigen::MatrixXd SquareSvd::compute_next_vectors(Index count) {
  const Index size = matrix_.rows();
  const Index first = bidiagonal_vectors_.cols();
  bidiagonal_vectors_.conservativeResize(size, first + count);
  for (Index index = first; index < first + count; ++index) compute_bidiagonal_vector(index);
  Eigen::MatrixXd vectors = bidiagonal_vectors_.rightCols(count);
  for (Index k = size - 3; k >= 0; --k) {
    for (Index j = 0; j < count; ++j)
      apply_reflector(right_taus_[k], &matrix_(k + 2, k), size - k - 2, vectors(k + 1, j),
                      &vectors(k + 2, j));
  }
  return vectors;
}

}  // namespace svdlab
