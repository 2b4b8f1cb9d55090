// Principal components: Pearson, "On lines and planes of closest fit to systems of points in space" (1901).
// They are the right singular vectors of the framed table Z. All samples and all features count, and nothing
// is approximated beyond rounding.
//
// They are first computed from the scatter matrix, which is fast but squares the condition number. If
// core/pca/error_bounds.hpp finds that result too inaccurate, a refinement replaces it with the SVD of Z
// itself in double.
#pragma once

#include <memory>

#include "core/pca/samples.hpp"
#include "core/pca/symmetric_eigen.hpp"
#include "core/pca/table_svd.hpp"

namespace svdlab {

class Pca {
 public:
  // `triangle` is the whole scatter matrix, as Scatter::finish gives it.
  Pca(const Samples& samples, Frame frame, std::span<const double> triangle);

  // Does `share` of the decomposition of the scatter matrix, for callers that show progress.
  void advance(double share) {
    if (eigenvalues_.empty()) large_.advance(share);
  }

  // Completes the decomposition of the scatter matrix and checks its accuracy. If a refinement is needed,
  // computes until `fraction` of it is done. The results below require a call with a fraction of 1.
  void advance_refinement(const Samples& samples, double fraction);

  // Whether advance_refinement() has rejected the result from the scatter matrix.
  bool is_refined() const { return table_svd_ != nullptr; }

  const Frame& frame() const { return frame_; }

  // Along each of the min(n, d) components: σᵢ²/(n − 1), in the units of the centred or standardised table.
  std::vector<double> variances() const;

  // The number of leading components with σᵢ > tolerance·σ₁. A component counts if rounding error leaves that
  // undecided.
  Index compute_rank(const Samples& samples, double tolerance) const;

  // The number of components whose variance exceeds double-precision rounding error. A decomposition in float
  // cannot tell, and so counts every component that the table's shape allows.
  Index count_nonzero_components(const Samples& samples) const;

  // The first `count`, one in each column, with its largest entry positive. Valid until the next call.
  MatrixView components(const Samples& samples, Index count);
  Index known() const { return known_; }

  // Of these samples on the first `count` components, a sample in each column.
  Matrix scores(const Samples& samples, Range rows, Index count);

  // The same two in double. They have more significant digits than the float results only if is_refined().
  Eigen::MatrixXd compute_double_components(const Samples& samples, Index count);
  Eigen::MatrixXd compute_double_scores(const Samples& samples, Range rows, Index count);

  // Vₖ Vₖᵀ z for each column z: the nearest point that `count` components can make.
  Eigen::MatrixXd project(const Samples& samples, const DoubleView& z, Index count);

  std::size_t bytes() const;

 private:
  bool is_scatter_accurate(const Samples& samples);
  Index count_eigenvalues_above(const Samples& samples, double threshold) const;
  void add_batch(const Samples& samples);
  Matrix compute_float_scores(const Samples& samples, Range rows, Index count);

  Frame frame_;
  Index count_;
  SymmetricEigen large_;
  Matrix small_vectors_;
  bool is_checked_ = false;
  std::unique_ptr<TableSvd> table_svd_;
  std::vector<double> eigenvalues_;
  Matrix components_;
  Index known_ = 0;
};

// All at once, on one thread.
Pca fit_pca(const Samples& samples, bool center, bool scale);

}  // namespace svdlab
