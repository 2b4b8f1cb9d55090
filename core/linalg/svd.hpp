// A = U · diag(σ) · Vᵀ, with A m×n, U m×r, V n×r and r = min(m, n).
//
// Reflectors reduce A to a bidiagonal B = Qᵀ A P with the same singular values (bidiagonal.hpp). Those cost
// little more, and so does any one pair of B's vectors (bidiagonal_svd.hpp). Q and P then turn that pair into
// a pair of A (reflectors.hpp). So a picture of rank k pays for k pairs, not for all r.
//
// The result is exact for a matrix within a few float roundings of A. Values below that level may be given
// as zero; their vectors still complete U and V to orthonormal sets.
#pragma once

#include <cstddef>

#include "core/linalg/bidiagonal.hpp"
#include "core/linalg/bidiagonal_svd.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

// All singular values at once, and the vectors as they are asked for.
class Svd {
 public:
  // Entries that are not finite count as zero.
  explicit Svd(const MatrixView& a);

  // All r of them, largest first.
  const Vector& values() const { return values_; }

  // How many leading pairs of vectors u() and v() hold.
  Index known() const { return known_; }

  // Makes at least min(count, r) pairs known. A pair does not depend on the calls that led to it.
  // Its sign gives v a positive product with a fixed vector of positive weights.
  void extend(Index count);

  // Valid until the next extend().
  MatrixView u() const { return u_.leftCols(known_); }
  MatrixView v() const { return v_.leftCols(known_); }

  // The memory held, which changes with extend().
  std::size_t bytes() const;

 private:
  Bidiagonal reduction_;  // This and the next are released once all pairs are known.
  BidiagonalSvd inner_;
  Vector values_;
  Matrix u_, v_;
  Index known_ = 0;
};

// Σ σᵢ uᵢ vᵢᵀ over the first `rank` pairs: the closest matrix of that rank to `a`, which `svd` decomposes.
// If the other values are zero to rounding, that is `a` itself, and no vectors are computed.
Matrix truncate(const MatrixView& a, Svd& svd, Index rank);
// Some columns of it.
Matrix truncate(const MatrixView& a, Svd& svd, Index rank, Range columns);

// The same for a rank that moves: each truncation starts from the last, if fewer pairs lie between them.
class RunningSum {
 public:
  const Matrix& at(const MatrixView& a, Svd& svd, Index rank);
  std::size_t bytes() const { return sizeof(float) * sum_.size(); }

 private:
  Matrix sum_;
  Index rank_ = 0, moves_ = 0;
};

}  // namespace svdlab
