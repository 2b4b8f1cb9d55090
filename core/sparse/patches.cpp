#include "core/sparse/patches.hpp"

#include <numeric>

#include "core/linalg/product.hpp"
#include "core/linalg/svd.hpp"
#include "core/sparse/draws.hpp"
#include "core/sparse/encoder.hpp"

namespace svdlab::sparse {
namespace {

using namespace simd;

// Of patches that are taken at once: few enough to stay in the cache.
constexpr std::size_t kBatch = 512;

// What float rounding leaves of a flat patch, as a mean squared entry.
constexpr float kRoundingError = 1e-12F;

[[gnu::noinline]] float take_patch(const Matrix& channel, Pixel corner, float* out) {
  const float* from = &channel(corner.y, corner.x);
  Float4 total{};
  for (Index x = 0; x < kPatchSide; ++x)
    total += load(from + x * channel.rows()) + load(from + x * channel.rows() + 4);
  const float mean = sum(total) / kPatchArea;
  for (Index x = 0; x < kPatchSide; ++x, from += channel.rows(), out += kPatchSide) {
    store(out, load(from) - mean);
    store(out + 4, load(from + 4) - mean);
  }
  return mean;
}

// What the picture holds in its gaps has no effect, to the last bit.
[[gnu::noinline]] float take_known(const Matrix& channel, const Matrix& mask, Pixel corner, float* out,
                                   float* known) {
  for (Index x = 0; x < kPatchSide; ++x) {
    for (Index y = 0; y < kPatchSide; y += 4) {
      const Float4 seen = load(&mask(corner.y + y, corner.x + x));
      store(known + x * kPatchSide + y, seen);
      store(out + x * kPatchSide + y, seen * load(&channel(corner.y + y, corner.x + x)));
    }
  }
  const float mean = inner(out, known, kPatchArea) / std::max(inner(known, known, kPatchArea), 1.0F);
  scaled_sum(out, out, -mean, known, kPatchArea);
  return mean;
}

double smallest_eigenvalues(const Matrix& patches) {
  const Svd svd(symmetric_product(patches, Op::kPlain));
  // Taking out the mean has made the last eigenvalue zero.
  std::span<const float> tail(svd.values().data(), kPatchArea - 1);
  const auto mean = [&] { return std::accumulate(tail.begin(), tail.end(), 0.0) / tail.size(); };
  while (mean() > tail[tail.size() / 2] && tail.size() > 2) tail = tail.subspan(1);
  return mean() / patches.cols();
}

// Sharp edges reach every eigenvalue. Noise alone hardly ever has twice its expected energy, so a second
// look leaves out the patches that do, if enough remain.
double noise_variance(const Signals& patches) {
  constexpr std::size_t kEnough = 2000;
  const double first = smallest_eigenvalues(patches.values);
  const Vector energies = column_energies(patches.values);
  std::vector<int> calm;
  for (int i = 0; i < patches.count(); ++i) {
    if (energies[i] <= 2 * kPatchArea * first) calm.push_back(i);
  }
  return calm.size() < kEnough ? first : smallest_eigenvalues(patches.columns(calm).values);
}

}  // namespace

Patches patches_at(const Channels& picture, std::span<const Pixel> corners) {
  const Index channels = std::ssize(picture.values), count = std::ssize(corners);
  Patches patches{{Matrix(channels * kPatchArea, count)}, Matrix(channels, count)};
  auto& [values, known] = patches.signals;
  if (picture.known != nullptr) known.resizeLike(values);
  for (Index i = 0; i < count; ++i) {
    for (Index c = 0; c < channels; ++c) {
      float* out = &values(c * kPatchArea, i);
      patches.means(c, i) = picture.known == nullptr ? take_patch(*picture.values[c], corners[i], out)
                                                     : take_known(*picture.values[c], *picture.known,
                                                                  corners[i], out, &known(c * kPatchArea, i));
    }
  }
  return patches;
}

std::vector<Pixel> sample_corners(const Channels& picture, Index most, std::uint32_t seed) {
  const std::int64_t down = picture.rows() - kPatchSide + 1, all = down * (picture.cols() - kPatchSide + 1);
  const std::int64_t count = std::min<std::int64_t>(most, all);
  Random random = random_for(Draw::kPatches, seed);
  std::vector<Pixel> corners(count);
  for (std::int64_t i = 0; i < count; ++i) {
    const std::int64_t start = i * all / count, place = start + random.below((i + 1) * all / count - start);
    corners[i] = {static_cast<int>(place / down), static_cast<int>(place % down)};
  }
  return corners;
}

TrainingSet training_set(const Channels& picture, std::span<const Pixel> corners, float tolerance) {
  TrainingSet set{.sampled = std::ssize(corners)};
  std::vector<Pixel> loud;
  for (std::size_t first = 0; first < corners.size(); first += kBatch) {
    const Signals batch =
        patches_at(picture, corners.subspan(first, std::min(kBatch, corners.size() - first))).signals;
    const Vector energies = column_energies(batch.values);
    for (Index i = 0; i < batch.count(); ++i) {
      set.entries += bound_of(batch, i, 1);
      if (energies[i] > bound_of(batch, i, std::max(tolerance, kRoundingError))) {
        loud.push_back(corners[first + i]);
      } else {
        set.quiet_error += energies[i];
      }
    }
  }
  set.signals = patches_at(picture, loud).signals;
  return set;
}

float estimate_noise(const Channels& picture) {
  constexpr Index kSample = 20000;
  const std::vector<Pixel> corners = sample_corners(picture, kSample, 0);
  double variance = 0;
  for (const Matrix* channel : picture.values) {
    variance += noise_variance(patches_at({{channel}}, corners).signals) / picture.values.size();
  }
  return static_cast<float>(std::sqrt(variance));
}

}  // namespace svdlab::sparse
