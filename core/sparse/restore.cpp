#include "core/sparse/restore.hpp"

#include "core/random.hpp"
#include "core/sparse/encoder.hpp"

namespace svdlab::sparse {
namespace {

using namespace simd;

constexpr std::size_t kBatch = 1024;
// Patches reach this far beyond the rectangle that they are summed for.
constexpr int kMargin = kPatchSide - 1;

// Where the patches begin that touch `count` pixels from `first`.
std::vector<int> starts_along(int first, int count, Index length, int stride) {
  const int last = static_cast<int>(length) - kPatchSide;
  std::vector<int> starts;
  for (int at = std::max(0, first - kMargin); at <= std::min(last, first + count - 1); ++at) {
    if (at % stride == 0 || at == last) starts.push_back(at);
  }
  return starts;
}

// sum += weight · (patch + mean)
[[gnu::noinline]] void add_patch(Matrix& sum, Pixel at, const float* patch, float mean, float weight) {
  float* to = &sum(at.y, at.x);
  for (Index x = 0; x < kPatchSide; ++x, to += sum.rows(), patch += kPatchSide) {
    store(to, load(to) + weight * (load(patch) + mean));
    store(to + 4, load(to + 4) + weight * (load(patch + 4) + mean));
  }
}

// Each pixel's total weight, from the weights at the patches' corners.
Matrix spread(const Matrix& at_corners) {
  Matrix down = Matrix::Zero(at_corners.rows(), at_corners.cols()), across = down;
  // The margins hold no corners, so nothing runs over from one column into the next.
  for (Index i = 0; i < kPatchSide; ++i) add_scaled(down.data() + i, 1, at_corners.data(), down.size() - i);
  for (Index i = 0; i < kPatchSide; ++i)
    add_scaled(&across(0, i), 1, down.data(), down.size() - i * down.rows());
  return across;
}

struct Sums {
  Pixel origin;
  std::vector<Matrix> channels;
  Matrix weights;  // at the corners
};

[[gnu::noinline]] void add_patches(Sums& sums, const Channels& picture, const Matrix& dictionary,
                                   Encoder& encoder, std::span<const Pixel> corners) {
  const auto [signals, means] = patches_at(picture, corners);
  const Codes codes = encoder.encode(signals);
  const Vector flat = Vector::Zero(dictionary.rows());
  Vector patch(dictionary.rows());
  for (Index i = 0; i < signals.count(); ++i) {
    const bool coded = codes.starts[i + 1] > codes.starts[i];
    if (coded) add_signal(patch.data(), flat.data(), 1, dictionary, codes, i);
    const float share = bound_of(signals, i, 1) / patch.size();
    const Pixel at{corners[i].x - sums.origin.x, corners[i].y - sums.origin.y};
    const float weight = sums.weights(at.y, at.x) = share * share;
    for (Index c = 0; c < means.rows(); ++c)
      add_patch(sums.channels[c], at, (coded ? patch : flat).data() + c * kPatchArea, means(c, i), weight);
  }
}

bool has_gap(const Channels& picture, Pixel corner) {
  return picture.known != nullptr &&
         picture.known->block<kPatchSide, kPatchSide>(corner.y, corner.x).sum() < kPatchArea;
}

}  // namespace

Restored restore(const Channels& picture, const Matrix& dictionary, const Restoring& options, Pixel corner,
                 Size size) {
  const bool keeps_known = std::isinf(options.input_weight);
  std::vector<Pixel> corners;
  const std::vector<int> tops = starts_along(corner.y, size.height, picture.rows(), options.stride);
  for (const int x : starts_along(corner.x, size.width, picture.cols(), options.stride)) {
    for (const int y : tops) {
      if (!keeps_known || has_gap(picture, {x, y})) corners.push_back({x, y});
    }
  }
  const Matrix zero = Matrix::Zero(size.height + 2 * kMargin, size.width + 2 * kMargin);
  Sums sums{{corner.x - kMargin, corner.y - kMargin}, std::vector(picture.values.size(), zero), zero};
  Encoder encoder(dictionary, options.coding, picture.known != nullptr);
  for (std::size_t first = 0; first < corners.size(); first += kBatch) {
    add_patches(sums, picture, dictionary, encoder,
                std::span(corners).subspan(first, std::min(kBatch, corners.size() - first)));
  }

  const Matrix weights = spread(sums.weights);
  const float input_weight = options.input_weight / (options.stride * options.stride);
  Restored restored;
  for (std::size_t c = 0; c < picture.values.size(); ++c) {
    Matrix& out = restored.channels.emplace_back(size.height, size.width);
    for (Index x = 0; x < size.width; ++x) {
      for (Index y = 0; y < size.height; ++y) {
        const bool known = picture.known == nullptr || (*picture.known)(corner.y + y, corner.x + x) > 0;
        const float input = (*picture.values[c])(corner.y + y, corner.x + x), own = known ? input_weight : 0;
        const float total = weights(y + kMargin, x + kMargin) + own;
        out(y, x) = known && keeps_known ? input
                    : total > 0          ? (sums.channels[c](y + kMargin, x + kMargin) + own * input) / total
                                         : 0.5F;
        if (c == 0 && total == 0) ++restored.unreached;
      }
    }
  }
  return restored;
}

Matrix random_gaps(Size size, float share, std::uint32_t seed) {
  Matrix known = Random(seed, Stream::kInpainting).uniform_matrix(size.height, size.width);
  for (Index i = 0; i < known.size(); ++i) known(i) = known(i) < share ? 0 : 1;
  return known;
}

}  // namespace svdlab::sparse
