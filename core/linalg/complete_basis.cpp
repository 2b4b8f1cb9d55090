#include "core/linalg/complete_basis.hpp"

#include <algorithm>
#include <cmath>

#include "core/linalg/product.hpp"

namespace svdlab {
namespace {

constexpr Index kBlock = 32;

// Applies I − wwᵀ for each column w of `block`, last first or first first. Their product is I − W·T·Wᵀ for a
// triangular T, and multiplying by T is a substitution with the inner products WᵀW.
void reflect(Eigen::Block<Matrix> target, const MatrixView& block, bool last_first) {
  const Matrix inner = product(block, Op::kTransposed, block, Op::kPlain);
  Matrix weights = product(target, Op::kTransposed, block, Op::kPlain);
  const Index count = block.cols();
  const auto nth = [&](Index step) { return last_first ? count - 1 - step : step; };
  for (Index step = 1; step < count; ++step) {
    for (Index earlier = 0; earlier < step; ++earlier)
      weights.col(nth(step)) -= inner(nth(step), nth(earlier)) * weights.col(nth(earlier));
  }
  add_product(target, -1, block, Op::kPlain, weights, Op::kTransposed);
}

}  // namespace

// Householder reflections take Q to the first r axes. Undone on the other axes, they give N.
Matrix complete_basis(const MatrixView& q) {
  const Index m = q.rows(), r = q.cols();
  Matrix w = q;
  for (Index start = 0; start < r; start += kBlock) {
    const Index end = std::min(start + kBlock, r);
    for (Index j = start; j < end; ++j) {
      w.col(j).head(j).setZero();
      w(j, j) += std::copysign(w.col(j).norm(), w(j, j));
      w.col(j) *= std::sqrt(2 / w.col(j).squaredNorm());
      for (Index later = j + 1; later < end; ++later) w.col(later) -= w.col(j).dot(w.col(later)) * w.col(j);
    }
    if (end < r)
      reflect(w.bottomRightCorner(m - start, r - end), w.block(start, start, m - start, end - start), false);
  }
  Matrix basis = Matrix::Identity(m, m);
  for (Index start = (r - 1) / kBlock * kBlock; start >= 0 && r > 0 && r < m; start -= kBlock) {
    reflect(basis.bottomRightCorner(m - start, m - r),
            w.block(start, start, m - start, std::min(kBlock, r - start)), true);
  }
  basis.leftCols(r) = q;
  return basis;
}

}  // namespace svdlab
