// A = Q · B · Pᵀ, with A m×n and m ≥ n, Q and P orthogonal, and B zero but for its diagonal d and the
// diagonal e above that. Golub and Kahan, "Calculating the singular values and pseudo-inverse of a matrix"
// (1965). This is most of the work of an SVD.
//
// Step k clears column k with a reflector u from the left, then row k with a reflector v from the right.
// Together they change the rest of the matrix by A ← A − u yᵀ − x vᵀ, where y comes from Aᵀu and x from Av.
// Written plainly, that is four passes over the matrix. Here it is one, after Howell, Demmel, Fulton,
// Hammarling and Marmol, "Cache efficient bidiagonalization using BLAS 2.5 operators" (2008):
//
//   - the update of step k − 1 waits until step k visits each column;
//   - that column's product with u gives its entry of the row that v must clear;
//   - v is that row but for its scale and first entry, so Av can be summed before v is known.
//
// A much taller than wide matrix is first reduced to a triangle, since QR takes half the arithmetic per row:
// Chan, "An improved algorithm for computing the singular value decomposition" (1982).
// The steps stop once all that is left is rounding error, so a matrix of low rank costs little.
#pragma once

#include <memory>
#include <vector>

#include "core/linalg/reflectors.hpp"

namespace svdlab {

// Q = outer · diag(left, I) and P = right.
struct Bidiagonal {
  std::vector<double> chain;  // d₀, e₀, d₁, e₁ … dₙ₋₁
  Reflectors outer, left, right;
  Index left_rows = 0;
};

// Of `a`, or of its transpose if it is wider than tall. Entries that are not finite count as zero.
Bidiagonal bidiagonalise(const MatrixView& a);

// B alone, a slice at a time, in half the memory.
class ChainSearch {
 public:
  explicit ChainSearch(const MatrixView& a);

  // Sweeps about this many entries. Returns the chain once it is whole, and until then null.
  const std::vector<double>* advance(double entries);
  std::size_t bytes() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace svdlab
