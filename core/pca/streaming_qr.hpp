// The triangular factor R of A = Q·R in double, where A arrives in blocks of rows and Q is not stored.
// RᵀR = AᵀA, so R has the singular values and right singular vectors of A. Unlike AᵀA, it does not square the
// condition number.
//
// Each block is stacked under R and eliminated by Householder reflectors. A panel of reflectors is applied
// as I − V·T·Vᵀ, as in core/linalg/reflectors.hpp.
#pragma once

#include <utility>

#include "core/linalg/matrix.hpp"

namespace svdlab {

class StreamingQr {
 public:
  explicit StreamingQr(Index column_count) : triangle_(Eigen::MatrixXd::Zero(column_count, column_count)) {}

  // Appends the rows of `block` to A.
  void add_rows(Eigen::MatrixXd block);

  // Moves R out of this object.
  Eigen::MatrixXd release_triangle() { return std::move(triangle_); }

  std::size_t get_size_bytes() const { return sizeof(double) * triangle_.size(); }

 private:
  Eigen::MatrixXd eliminate_panel(Eigen::MatrixXd& block, Range panel);

  Eigen::MatrixXd triangle_;
};

}  // namespace svdlab
