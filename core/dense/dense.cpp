#include "core/dense/dense.hpp"

#include <algorithm>
#include <cmath>

namespace svdlab {
namespace {

bool points_backward(const Dense& a, int column) {
  double sum = 0;
  // Irrational weights, which the vectors of a textbook's example do not cancel.
  for (int i = 0; i < a.rows; ++i) sum += a(i, column) / (i + std::sqrt(0.5));
  return sum < 0;
}

void negate(Dense& a, int column) {
  for (int i = 0; i < a.rows; ++i) a(i, column) = 0 - a(i, column);
}

}  // namespace

Dense zeros(int rows, int columns) {
  return {rows, columns, std::vector<double>(static_cast<std::size_t>(rows) * columns)};
}

Dense transposed(const Dense& a) {
  Dense t = zeros(a.columns, a.rows);
  for (int j = 0; j < a.columns; ++j) {
    for (int i = 0; i < a.rows; ++i) t(j, i) = a(i, j);
  }
  return t;
}

Dense left_columns(const Dense& a, int count) {
  return {a.rows, count, {a.values.begin(), a.values.begin() + static_cast<std::ptrdiff_t>(a.rows) * count}};
}

Dense multiply(const Dense& a, const Dense& b) {
  Dense c = zeros(a.rows, b.columns);
  for (int j = 0; j < b.columns; ++j) {
    for (int p = 0; p < a.columns; ++p) {
      for (int i = 0; i < a.rows; ++i) c(i, j) += a(i, p) * b(p, j);
    }
  }
  return c;
}

Dense gram(const Dense& a) { return multiply(transposed(a), a); }

double largest_entry(const Dense& a) {
  double largest = 0;
  for (const double x : a.values) largest = std::max(largest, std::abs(x));
  return largest;
}

void fix_signs(FullSvd& svd) {
  auto& [u, sigma, v] = svd;
  const int pairs = static_cast<int>(sigma.size());
  for (int j = 0; j < v.columns; ++j) {
    const bool flip = v.rows == 2 && j == 1 ? v(0, 0) * v(1, 1) < v(0, 1) * v(1, 0) : points_backward(v, j);
    if (flip) negate(v, j);
    if (flip && j < pairs) negate(u, j);
  }
  // Where σ is zero or absent, nothing ties u to a v.
  for (int j = 0; j < u.columns; ++j) {
    if ((j >= pairs || sigma[j] == 0) && points_backward(u, j)) negate(u, j);
  }
}

}  // namespace svdlab
