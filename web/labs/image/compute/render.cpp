#include "web/labs/image/compute/render.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/analysis/error_curve.hpp"
#include "core/image/shrink.hpp"

namespace svdlab::image {
namespace {

constexpr int kSampleSide = 160;

[[gnu::noinline]] void shade_column(const float* values, const float* minus, Index count, float gain,
                                    float offset, std::uint8_t* __restrict out) {
  for (Index i = 0; i < count; ++i) {
    const float shade = (values[i] - minus[i]) * gain + offset;
    out[i] = static_cast<std::uint8_t>(static_cast<int>(std::min(std::max(shade, 0.0F), 255.0F)));
  }
}

}  // namespace

Plane to_plane(const MatrixView& values, float low, float high, const Matrix* minus) {
  Plane plane{{static_cast<int>(values.cols()), static_cast<int>(values.rows())}, Bytes(values.size())};
  const float gain = 255 / (high - low);
  const Vector zero = Vector::Zero(values.rows());
  for (Index x = 0; x < values.cols(); ++x) {
    shade_column(values.col(x).data(), minus != nullptr ? minus->col(x).data() : zero.data(), values.rows(),
                 gain, 0.5F - low * gain, &plane.shades[x * values.rows()]);
  }
  return plane;
}

Plane signed_plane(const MatrixView& values, float reach, const Matrix* minus) {
  return to_plane(values, -reach * 128 / 127, reach, minus);
}

Plane sample_plane(const Matrix& values) {
  const Matrix small = shrink(values, kSampleSide);
  return signed_plane(small, std::max(small.cwiseAbs().maxCoeff(), 1e-20F));
}

Rendering render(const MatrixView& values, const MatrixView& clean, const Subject& subject) {
  // A pair of values in 0–1 becomes c·a − s·b and s·a + c·b.
  const double radians = subject.spec.turn * std::numbers::pi / 180;
  const float low = -std::sin(radians), high = std::cos(radians) + std::sin(radians);
  const float centring = is_chroma(subject.band) ? low + (high - low) * 128 / 255 : 0;
  Rendering rendering{to_plane(values, low - centring, high - centring),
                      values.data() == clean.data() ? 0 : squared_distance(values, clean)};
  // In a table, shade 0 is kept for gaps.
  if (is_ratings(subject.spec)) std::ranges::replace(rendering.plane.shades, 0, 1);
  return rendering;
}

}  // namespace svdlab::image
