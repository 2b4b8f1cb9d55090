#include "core/linalg/dqds.hpp"

#include <algorithm>
#include <cmath>

#include "core/linalg/matrix.hpp"

namespace svdlab {
namespace {

// σ² is settled when it is known to this share of itself, or to kAbsolute.
constexpr double kRelative = 2e-15;
constexpr double kAbsolute = 1e-32;
// Keeps converged entries away from denormals, and divisors away from zero.
constexpr double kTiny = 1e-70;
// About four are typical. The limit only guarantees an end.
constexpr Index kMaxSweepsPerValue = 1000;

// The squares of one row's entries, and Σσ⁻² and Σσ⁻⁴ of the square block that ends with this row.
struct Row {
  double q = 0, e = 0;
  double trace1 = 0, trace2 = 0;
};

// Fails if the shift was too large. Without a shift, a pivot up to `tolerance` becomes zero, and that zero
// travels to the last row.
[[gnu::noinline]] bool sweep(const Row* from, Row* to, Index n, double shift, double tolerance) {
  const double least = shift == 0 ? tolerance : 0;
  double d = from[0].q - shift;
  // `norm` is the squared length of a column of C⁻¹, and `overlap` sums its squared products with earlier
  // ones.
  double e = 0, norm = 0, overlap = 0, trace1 = 0, trace2 = 0;
  for (Index i = 0; i < n; ++i) {
    if (d <= least) [[unlikely]] {
      if (d < 0) return false;
      d = 0;
    }
    const double q = d + from[i].e, inverse = 1 / (q + kTiny);
    overlap = (overlap + norm * norm) * (e * inverse);
    norm = (1 + e * norm) * inverse;
    trace1 += norm;
    trace2 += norm * norm + 2 * overlap;
    if (i + 1 < n) {
      e = from[i].e * from[i + 1].q / q + kTiny;
      d = d * from[i + 1].q / q - shift;
    } else {
      e = 0;
    }
    to[i] = {q, e, trace1, trace2};
  }
  return true;
}

// One step of Laguerre's method from zero, which cannot pass the smallest σ² of the first n rows.
double laguerre_bound(const Row* rows, Index n) {
  const Row& last = rows[n - 1];
  if (last.trace1 == 0 || !std::isfinite(last.trace2)) return 0;
  const double spread = std::max(0.0, n * last.trace2 * (1 + 1e-13) - last.trace1 * last.trace1);
  return n / (last.trace1 + std::sqrt((n - 1) * spread));
}

// Rotates the column that overhangs the first n rows into them. What is left of it soon fades.
void absorb_overhang(Row* rows, Index n, double tolerance) {
  double extra = rows[n - 1].e;
  rows[n - 1].e = 0;
  for (Index i = n - 1; extra > tolerance; --i) {
    const double q = rows[i].q;
    rows[i].q += extra;
    if (i == 0) break;
    const double share = rows[i - 1].e / rows[i].q;
    rows[i - 1].e = q * share + kTiny;
    extra *= share;
  }
}

}  // namespace

std::vector<double> chain_singular_values(std::span<const double> chain) {
  const Index length = std::ssize(chain);
  Index n = (length + 1) / 2;
  std::vector<double> values(n);
  if (n == 0) return values;
  std::vector<Row> storage(2 * n);
  Row *rows = storage.data(), *spare = rows + n;
  for (Index i = 0; i < length; ++i)
    (i % 2 == 0 ? rows[i / 2].q : rows[i / 2].e) = chain[i] * chain[i] + kTiny;
  absorb_overhang(rows, n, 0);

  double shifted = 0;
  Index sweeps = 0;
  bool just_flushed = false;
  while (n > 1) {
    const double tolerance = kRelative * shifted + kAbsolute;
    // The smallest σ² lies in [q − error, q], provided that the other rows' values stay clear of q.
    const double q = rows[n - 1].q, gap = laguerre_bound(rows, n - 1) - q;
    const double error = gap > 0 ? std::min(q, rows[n - 2].e * q / gap) : q;
    if (q <= tolerance || (error <= tolerance && rows[n - 2].e <= tolerance) ||
        sweeps == kMaxSweepsPerValue) {
      values[--n] = std::sqrt(shifted + q);
      absorb_overhang(rows, n, tolerance / 16);
      sweeps = 0;
      just_flushed = false;
      continue;
    }
    double shift = std::max(laguerre_bound(rows, n), q - error) * (1 - 1e-13);
    just_flushed = shift <= tolerance && !just_flushed;
    if (just_flushed) shift = 0;
    // Only rounding can break the bounds, and a sweep without a shift cannot fail.
    for (bool retried = false; !sweep(rows, spare, n, shift, tolerance); retried = true) {
      shift = retried ? 0 : shift * 0.999;
    }
    shifted += shift;
    std::swap(rows, spare);
    ++sweeps;
  }
  values[0] = std::sqrt(shifted + rows[0].q);
  return values;
}

}  // namespace svdlab
