// S = V · diag(λ) · Vᵀ for a symmetric S with no negative eigenvalue, in float.
//
// Reflectors reduce S to a tridiagonal T: Martin, Reinsch and Wilkinson, "Householder's tridiagonalization of
// a symmetric matrix" (1968). Each step's update waits for the next step's pass over the triangle, as in
// core/linalg/bidiagonal.hpp. Then T + shift = BᵀB with B bidiagonal, so B's singular values and right
// vectors give T's eigenpairs. That is a quarter of the memory traffic of an SVD of S.
#pragma once

#include <span>
#include <vector>

#include "core/linalg/bidiagonal_svd.hpp"
#include "core/linalg/reflectors.hpp"

namespace svdlab {

class SymmetricEigen {
 public:
  SymmetricEigen() = default;
  // `triangle` holds the columns of S, each from the diagonal down.
  SymmetricEigen(std::span<const double> triangle, Index size);

  // Reduces until `share` of the arithmetic is done.
  void advance(double share);

  // Largest first, within a few float roundings of the largest. Finishes the reduction.
  const std::vector<double>& values();

  // The `count` vectors after those given so far. Call values() first.
  Matrix next_vectors(Index count);

  std::size_t bytes() const { return sizeof(float) * s_.size() + reflectors_.bytes() + inner_.bytes(); }

 private:
  float& entry(Index i, Index j);
  void step();

  Index size_ = 0;
  double trace_ = 0;
  // S over its trace, padded to blocks of 4×4, of which those on the diagonal are kept whole. It is stored
  // in the order of a pass, four rows of two columns at a time, which is half as fast again as columns.
  Vector s_;
  Vector v_, w_;  // S − v wᵀ − w vᵀ is the update that waits.
  std::vector<double> diagonal_, beside_, values_;
  Reflectors reflectors_;
  BidiagonalSvd inner_;
};

}  // namespace svdlab
