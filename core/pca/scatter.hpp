// The scatter matrix ZᵀZ of a framed table Z, or ZZᵀ if that is smaller. Both have the same nonzero
// eigenvalues: Sirovich, "Turbulence and the dynamics of coherent structures" (1987).
//
// It is summed in slices, so that a caller can show progress and stop, and by ranges of columns, so that
// several workers can share it.
#pragma once

#include "core/pca/samples.hpp"

namespace svdlab {

// Up to this many components, the scatter matrix is summed and decomposed in double. Above it, float is used,
// and core/pca/error_bounds.hpp decides whether that was sufficient.
inline constexpr Index kMostDoubleComponents = 256;

// The columns of one of `parts` shares of a lower triangle, all of about the same area.
Range triangle_share(Index size, int part, int parts);

class Scatter {
 public:
  Scatter(const Samples& samples, Range columns);

  // Sums until `share` of the table is in.
  void advance(const Samples& samples, const Frame& frame, double share);

  // Its columns of the lower triangle, each from the diagonal down.
  std::vector<double> finish(const Samples& samples, const Frame& frame);

  std::size_t bytes() const { return sizeof(double) * sums_.size(); }

 private:
  void add_reals(const Samples& samples, const Frame& frame, Range depth);

  Range columns_;
  Eigen::MatrixXd sums_;  // from row columns_.first
  Index done_ = 0;
};

}  // namespace svdlab
