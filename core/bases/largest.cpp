#include "core/bases/largest.hpp"

#include <algorithm>
#include <bit>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <numeric>

namespace svdlab {
namespace {

// The bits of a float's magnitude order as the magnitude does, so this falls as that rises.
std::uint32_t smallness(float value) { return ~std::bit_cast<std::uint32_t>(value) & 0x7fffffffU; }

// A bucket is a 64th of an octave.
constexpr int kBucketShift = 17;
constexpr int kBuckets = 1 << (31 - kBucketShift);

std::uint32_t bucket(float value) { return smallness(value) >> kBucketShift; }

// Orders the indices of values.
struct Larger {
  const float* values;

  bool operator()(int i, int j) const {
    const std::uint32_t a = smallness(values[i]);
    const std::uint32_t b = smallness(values[j]);
    return a != b ? a < b : i < j;
  }
};

// Partitions order[first, last) at each of the ascending cuts. Taking the middle cut first keeps this quick
// when one bucket holds nearly everything, as in a blank picture.
void partition_at(std::vector<int>& order, Index first, Index last, std::span<const Index> cuts,
                  Larger larger) {
  if (cuts.empty()) return;
  const std::size_t middle = cuts.size() / 2;
  const Index cut = cuts[middle];
  std::nth_element(order.begin() + first, order.begin() + cut, order.begin() + last, larger);
  partition_at(order, first, cut, cuts.first(middle), larger);
  partition_at(order, cut, last, cuts.subspan(middle + 1), larger);
}

// All indices, arranged so that the first N are those of the N largest for every N in the ascending `cuts`.
// A counting sort into buckets does most of it; only a bucket with a cut inside needs comparisons.
std::vector<int> select(const Matrix& coefficients, std::span<const Index> cuts) {
  const std::span<const float> values(coefficients.data(), coefficients.size());
  std::vector<int> next(kBuckets);
  for (const float value : values) ++next[bucket(value)];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), 0);
  std::vector<int> order(values.size());
  for (std::size_t i = 0; i < values.size(); ++i) order[next[bucket(values[i])]++] = static_cast<int>(i);

  const Larger larger{values.data()};
  Index first = 0;
  for (const Index last : next) {
    std::size_t inside = 0;
    while (inside < cuts.size() && cuts[inside] < last) ++inside;
    if (inside > 0 && !std::is_sorted(order.begin() + first, order.begin() + last, larger)) {
      partition_at(order, first, last, cuts.first(inside), larger);
    }
    cuts = cuts.subspan(inside);
    first = last;
  }
  return order;
}

Index clamp_count(const Matrix& coefficients, Index count) {
  return std::clamp<Index>(count, 0, coefficients.size());
}

}  // namespace

Matrix keep_largest(const Matrix& coefficients, Index count) {
  count = clamp_count(coefficients, count);
  const std::vector<int> order = select(coefficients, {&count, 1});
  Matrix kept = Matrix::Zero(coefficients.rows(), coefficients.cols());
  for (const int i : std::span(order).first(count)) kept(i) = coefficients(i);
  return kept;
}

std::vector<Position> largest_positions(const Matrix& coefficients, Index count) {
  std::vector<Index> cuts(clamp_count(coefficients, count));
  std::iota(cuts.begin(), cuts.end(), 1);
  const std::vector<int> order = select(coefficients, cuts);
  std::vector<Position> positions(cuts.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    positions[i] = {order[i] % coefficients.rows(), order[i] / coefficients.rows()};
  }
  return positions;
}

std::vector<double> largest_errors(const Matrix& coefficients, const Matrix& clean_coefficients,
                                   std::span<const Index> counts) {
  assert(coefficients.rows() == clean_coefficients.rows() &&
         coefficients.cols() == clean_coefficients.cols());
  std::vector<Index> cuts{0, coefficients.size()};
  for (const Index count : counts) cuts.push_back(clamp_count(coefficients, count));
  std::ranges::sort(cuts);
  const std::vector<int> order = select(coefficients, cuts);

  // Each sum grows from its own end, so that a small error is never a difference of large numbers.
  std::vector<double> kept(cuts.size());
  std::vector<double> dropped(cuts.size());
  for (std::size_t s = 1; s < cuts.size(); ++s) {
    double if_kept = 0;
    double if_dropped = 0;
    for (Index i = cuts[s - 1]; i < cuts[s]; ++i) {
      const double c = coefficients(order[i]);
      const double d = clean_coefficients(order[i]);
      if_kept += (c - d) * (c - d);
      if_dropped += d * d;
    }
    kept[s] = kept[s - 1] + if_kept;
    dropped[s - 1] = if_dropped;
  }
  std::partial_sum(dropped.rbegin(), dropped.rend(), dropped.rbegin());

  std::vector<double> errors;
  errors.reserve(counts.size());
  for (const Index count : counts) {
    const auto s = std::ranges::lower_bound(cuts, clamp_count(coefficients, count)) - cuts.begin();
    errors.push_back(kept[s] + dropped[s]);
  }
  return errors;
}

}  // namespace svdlab
