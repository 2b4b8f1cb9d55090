// The SVD of a framed table Z in double, for tables whose scatter matrix loses the smaller components.
//
// Z, or Zᵀ if it is wide, is reduced to a triangle by QR, and the triangle is decomposed: Chan, "An improved
// algorithm for computing the singular value decomposition" (1982). The relative error of σₖ is then about
// 2⁻⁵³·σ₁/σₖ, where the scatter matrix gives the square of that ratio. Features are processed in order of
// decreasing norm, which keeps the rounding errors of large features out of small ones.
#pragma once

#include <optional>

#include "core/linalg/product.hpp"
#include "core/pca/samples.hpp"
#include "core/pca/square_svd.hpp"
#include "core/pca/streaming_qr.hpp"

namespace svdlab {

// Every method must receive the `samples` and `frame` that the constructor received.
class TableSvd {
 public:
  TableSvd(const Samples& samples, const Frame& frame);

  // Computes until `fraction` of the work is done. The methods below require a fraction of 1.
  void advance_decomposition(const Samples& samples, const Frame& frame, double fraction);

  // σᵢ², in descending order.
  std::vector<double> compute_eigenvalues() const;

  // The first `count` right singular vectors of Z, one in each column. Valid until the next call.
  DoubleView compute_components(const Samples& samples, const Frame& frame, Index count);

  std::size_t get_size_bytes() const;

 private:
  Eigen::MatrixXd read_block(const Samples& samples, const Frame& frame, Range rows) const;
  void add_components(const Samples& samples, const Frame& frame, Index count);

  std::vector<Index> feature_order_;
  StreamingQr qr_;
  Index factored_row_count_ = 0;
  std::optional<SquareSvd> svd_;
  Eigen::MatrixXd components_;
};

}  // namespace svdlab
