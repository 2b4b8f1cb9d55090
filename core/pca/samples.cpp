#include "core/pca/samples.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svdlab {
namespace {

// 255² times this fits 32 bits.
constexpr Index kExactRows = 1 << 16;

[[gnu::noinline]] void add_bytes(const std::uint8_t* __restrict x, Index count,
                                 std::uint32_t* __restrict sums, std::uint32_t* __restrict squares,
                                 Frame& frame) {
  std::uint8_t low = 255, high = 0;
  for (Index j = 0; j < count; ++j) {
    sums[j] += x[j], squares[j] += static_cast<std::uint16_t>(x[j] * x[j]);
    low = std::min(low, x[j]), high = std::max(high, x[j]);
  }
  frame.low = std::min<double>(frame.low, low), frame.high = std::max<double>(frame.high, high);
}

// These two leave the sum of squared deviations in `deviation`.
void measure_bytes(const Samples& samples, Frame& frame) {
  const Index n = samples.count, d = samples.features;
  for (Index first = 0; first < n; first += kExactRows) {
    std::vector<std::uint32_t> sums(d), squares(d);
    for (Index i = first; i < std::min(n, first + kExactRows); ++i)
      add_bytes(samples.bytes + i * d, d, sums.data(), squares.data(), frame);
    for (Index j = 0; j < d; ++j) frame.mean[j] += sums[j], frame.deviation[j] += squares[j];
  }
  for (Index j = 0; j < d; ++j) {
    const double sum = std::exchange(frame.mean[j], frame.mean[j] / n);
    frame.deviation[j] = std::max(0.0, frame.deviation[j] - sum * frame.mean[j]);
  }
}

// Measured from the first sample, the mean of a constant feature is exact.
[[gnu::noinline]] void add_reals(const double* x, const double* first, Index count, Frame& frame) {
  double low = frame.low, high = frame.high;
  for (Index j = 0; j < count; ++j) {
    frame.mean[j] += x[j] - first[j];
    low = std::min(low, x[j]), high = std::max(high, x[j]);
  }
  frame.low = low, frame.high = high;
}

[[gnu::noinline]] void add_squares(const double* x, const double* mean, Index count,
                                   double* __restrict sums) {
  for (Index j = 0; j < count; ++j) sums[j] += (x[j] - mean[j]) * (x[j] - mean[j]);
}

void measure_reals(const Samples& samples, Frame& frame) {
  const Index n = samples.count, d = samples.features;
  const double *const first = samples.reals, *const end = first + n * d;
  for (const double* x = first; x != end; x += d) add_reals(x, first, d, frame);
  for (Index j = 0; j < d; ++j) frame.mean[j] = first[j] + frame.mean[j] / n;
  for (const double* x = first; x != end; x += d)
    add_squares(x, frame.mean.data(), d, frame.deviation.data());
}

template <class Stored, class Real>
[[gnu::noinline]] void frame_row(const Stored* __restrict x, const double* offset, const double* weight,
                                 Index count, Real* __restrict z) {
  for (Index j = 0; j < count; ++j) z[j] = static_cast<Real>((x[j] - offset[j]) * weight[j]);
}

}  // namespace

Frame frame_of(const Samples& samples, bool center, bool scale) {
  const std::vector<double> none(samples.features);
  Frame frame{none, none, none, none, none, 0, INFINITY, -INFINITY};
  samples.bytes != nullptr ? measure_bytes(samples, frame) : measure_reals(samples, frame);
  if (center) frame.offset = frame.mean;
  for (Index j = 0; j < samples.features; ++j) {
    const double deviation = frame.deviation[j] =
        std::sqrt(frame.deviation[j] / std::max<Index>(1, samples.count - 1));
    frame.stretch[j] = scale && deviation > 0 ? deviation : 1;
    frame.unit =
        std::max(frame.unit, (deviation + std::abs(frame.mean[j] - frame.offset[j])) / frame.stretch[j]);
  }
  if (frame.unit == 0) frame.unit = 1;
  for (Index j = 0; j < samples.features; ++j) {
    frame.stretch[j] *= frame.unit;
    frame.weight[j] = center && frame.deviation[j] == 0 ? 0 : 1 / frame.stretch[j];
  }
  return frame;
}

std::vector<double> compute_squared_feature_norms(const Frame& frame, Index sample_count) {
  std::vector<double> squared_norms(frame.mean.size());
  for (std::size_t j = 0; j < squared_norms.size(); ++j) {
    const double deviation = frame.deviation[j] * frame.weight[j];
    const double mean = (frame.mean[j] - frame.offset[j]) * frame.weight[j];
    squared_norms[j] = (sample_count - 1) * deviation * deviation + sample_count * mean * mean;
  }
  return squared_norms;
}

template <class Real>
void write_framed(const Samples& samples, const Frame& frame, Range rows, Range features, Real* z) {
  const double *offset = &frame.offset[features.first], *weight = &frame.weight[features.first];
  for (Index i = 0; i < rows.count; ++i, z += features.count) {
    const Index start = (rows.first + i) * samples.features + features.first;
    samples.bytes != nullptr ? frame_row(samples.bytes + start, offset, weight, features.count, z)
                             : frame_row(samples.reals + start, offset, weight, features.count, z);
  }
}

template void write_framed(const Samples&, const Frame&, Range, Range, double*);

Matrix framed(const Samples& samples, const Frame& frame, Range rows, Range features) {
  Matrix z(features.count, rows.count);
  write_framed(samples, frame, rows, features, z.data());
  return z;
}

}  // namespace svdlab
