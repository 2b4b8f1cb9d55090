// What basis pursuit and FOCUSS share: a set of atoms, and the least-squares fit on it.
#pragma once

#include "core/sparse/cholesky.hpp"
#include "core/sparse/pursuit.hpp"

namespace svdlab::sparse {

class Support {
 public:
  explicit Support(Gram& gram);

  // Refuses an atom that the others span.
  bool add(int atom);
  void remove(std::size_t place);
  const std::vector<int>& atoms() const { return atoms_; }

  // With b the entries of `all` that belong to these atoms, and G their Gram matrix, solves G · x = b.
  // Returns b · x.
  double solve(const float* all);
  // x, until the next change.
  const std::vector<double>& solution() const { return values_; }

 private:
  void gather(const float* all);

  Gram& gram_;
  std::vector<int> atoms_;
  Cholesky factor_;
  std::vector<double> values_;
};

// Takes atoms in the order of their size in the padded `x`, until the sparsity or the bound is met.
void fit_largest(const Pursuit& pursuit, Vector x, Codes& codes);

}  // namespace svdlab::sparse
