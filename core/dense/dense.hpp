// A matrix of doubles as a plain value, light enough for the page's module and for a job's result.
#pragma once

#include <cstddef>
#include <vector>

namespace svdlab {

struct Dense {
  int rows = 0, columns = 0;
  std::vector<double> values;  // column after column

  double& operator()(int i, int j) { return values[i + static_cast<std::size_t>(j) * rows]; }
  double operator()(int i, int j) const { return values[i + static_cast<std::size_t>(j) * rows]; }
};

Dense zeros(int rows, int columns);

Dense transposed(const Dense& a);

Dense left_columns(const Dense& a, int count);

// By the definition, which suits small matrices. See large.hpp for the others.
Dense multiply(const Dense& a, const Dense& b);
// AᵀA
Dense gram(const Dense& a);

double largest_entry(const Dense& a);

// A = U · diag(σ) · Vᵀ in full form: U is m×m, V is n×n, and σ holds min(m, n) values, largest first.
struct FullSvd {
  Dense u;
  std::vector<double> sigma;
  Dense v;
};

// Gives each v a positive product with a fixed vector of positive weights, so that small changes of A seldom
// flip it. A 2×2 V becomes a rotation.
void fix_signs(FullSvd& svd);

}  // namespace svdlab
