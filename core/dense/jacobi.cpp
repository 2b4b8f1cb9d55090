#include "core/dense/jacobi.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svdlab {
namespace {

// Convergence is quadratic, and ten sweeps are already rare.
constexpr int kMostSweeps = 60;
constexpr double kOrthogonal = 4e-16;
// The squared length, beside a largest entry of 1, below which a column counts as zero.
constexpr double kVanished = 1e-60;

double dot(const Dense& a, int p, int q) {
  double sum = 0;
  for (int i = 0; i < a.rows; ++i) sum += a(i, p) * a(i, q);
  return sum;
}

void rotate(Dense& a, int p, int q, double c, double s) {
  for (int i = 0; i < a.rows; ++i) {
    const double x = a(i, p), y = a(i, q);
    a(i, p) = c * x - s * y, a(i, q) = s * x + c * y;
  }
}

// Returns whether any pair of columns was still oblique.
bool sweep(Dense& w, Dense& v) {
  bool rotated = false;
  for (int p = 0; p < w.columns; ++p) {
    for (int q = p + 1; q < w.columns; ++q) {
      const double alpha = dot(w, p, p), beta = dot(w, q, q), gamma = dot(w, p, q);
      if (std::min(alpha, beta) < kVanished || std::abs(gamma) <= kOrthogonal * std::sqrt(alpha * beta))
        continue;
      const double zeta = (beta - alpha) / (2 * gamma);
      const double t = std::copysign(1.0, zeta) / (std::abs(zeta) + std::sqrt(1 + zeta * zeta)),
                   c = 1 / std::sqrt(1 + t * t);
      rotate(w, p, q, c, c * t);
      rotate(v, p, q, c, c * t);
      rotated = true;
    }
  }
  return rotated;
}

FullSvd tall_svd(Dense w) {
  const int m = w.rows, n = w.columns;
  // A power of two, so that scaling rounds nothing.
  int exponent = 0;
  std::frexp(largest_entry(w), &exponent);
  for (double& x : w.values) x = std::ldexp(x, -exponent);
  Dense v = zeros(n, n);
  complete_columns(v, 0);
  for (int sweeps = 0; sweeps < kMostSweeps && sweep(w, v);) ++sweeps;

  FullSvd svd{zeros(m, m), std::vector<double>(n), zeros(n, n)};
  std::vector<double> squares(n);
  for (int j = 0; j < n; ++j) squares[j] = dot(w, j, j);
  int known = 0;
  for (int j = 0; j < n; ++j) {
    const int from = static_cast<int>(std::ranges::max_element(squares) - squares.begin());
    const double square = std::exchange(squares[from], -1), length = std::sqrt(square);
    for (int i = 0; i < n; ++i) svd.v(i, j) = v(i, from);
    if (square < kVanished) continue;
    svd.sigma[known++] = std::ldexp(length, exponent);
    for (int i = 0; i < m; ++i) svd.u(i, j) = w(i, from) / length;
  }
  complete_columns(svd.u, known);
  return svd;
}

}  // namespace

void complete_columns(Dense& q, int known) {
  for (int j = known; j < q.columns; ++j) {
    std::vector<double> covered(q.rows);
    for (int i = 0; i < q.rows; ++i) {
      for (int p = 0; p < j; ++p) covered[i] += q(i, p) * q(i, p);
      q(i, j) = 0;
    }
    q(static_cast<int>(std::ranges::min_element(covered) - covered.begin()), j) = 1;
    // The second pass removes what rounding left of the first.
    for (int step = 0; step < 2 * j; ++step) {
      const double overlap = dot(q, step % j, j);
      for (int i = 0; i < q.rows; ++i) q(i, j) -= overlap * q(i, step % j);
    }
    const double length = std::sqrt(dot(q, j, j));
    for (int i = 0; i < q.rows; ++i) q(i, j) /= length;
  }
}

FullSvd jacobi_svd(const Dense& a) {
  const bool wide = a.rows < a.columns;
  FullSvd svd = tall_svd(wide ? transposed(a) : a);
  if (wide) std::swap(svd.u, svd.v);
  fix_signs(svd);
  return svd;
}

}  // namespace svdlab
