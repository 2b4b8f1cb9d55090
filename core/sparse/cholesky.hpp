// A = L · Lᵀ for a positive definite A that grows by a row and a column at a time, in double precision.
#pragma once

#include <span>
#include <vector>

namespace svdlab::sparse {

class Cholesky {
 public:
  // Reserves room for this many rows.
  explicit Cholesky(std::size_t rows) { rows_.reserve(rows * (rows + 1) / 2); }

  // `row` is A's new row, ending on the diagonal. Refuses it, and returns false, if no more than
  // `least_share` of the diagonal is independent of the earlier rows.
  bool grow(std::span<const double> row, double least_share = 0);

  // Takes a row and its column out of A.
  void remove(std::size_t place);

  // b ← A⁻¹ · b. Returns bᵀ · A⁻¹ · b, of the b that came in.
  double solve(std::span<double> b) const;

 private:
  // b ← L⁻¹ · b. Returns the result's squared norm.
  double substitute(double* b) const;

  std::vector<double> rows_;  // of L, one after another, with the reciprocal on the diagonal
  std::size_t size_ = 0;
};

}  // namespace svdlab::sparse
