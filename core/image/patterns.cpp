#include "core/image/patterns.hpp"

#include <cmath>

#include "core/random.hpp"

namespace svdlab {
namespace {

constexpr float kMidGrey = 128 / 255.0F, kDark = 28 / 255.0F, kLight = 228 / 255.0F;

Matrix ring(Index scale) {
  Matrix picture = Matrix::Ones(25 * scale, 15 * scale);
  picture.block(5 * scale, 2 * scale, 15 * scale, 11 * scale).setZero();
  picture.block(8 * scale, 5 * scale, 9 * scale, 5 * scale).setOnes();
  return picture;
}

Matrix dots(const PatternOptions& options) {
  Matrix picture = Matrix::Constant(options.side, options.side, options.background);
  const DotGrid grid = dot_grid(options);
  for (const auto* group : {&grid.present, &grid.strays}) {
    for (const Pixel dot : *group) picture.block<kDotSide, kDotSide>(dot.y, dot.x).setOnes();
  }
  return picture;
}

// Strays keep a pixel away from every place of the grid and from each other, so that they can be counted.
std::vector<Pixel> scatter_strays(const PatternOptions& options, const std::vector<Pixel>& grid) {
  using Taken = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;
  Taken taken = Taken::Constant(options.side + 2, options.side + 2, false);
  const auto reserve = [&](Pixel dot) { taken.block<kDotSide + 2, kDotSide + 2>(dot.y, dot.x) = true; };
  for (const Pixel dot : grid) reserve(dot);
  Random random(options.seed, Stream::kStrayDots);
  const auto place = [&] { return static_cast<int>(random.below(options.side - kDotSide + 1)); };
  std::vector<Pixel> strays;
  // A crowded grid may have no room for them all.
  for (int tries = 0; tries < 100 * options.strays && std::ssize(strays) < options.strays; ++tries) {
    const Pixel dot{place(), place()};
    if (taken.block<kDotSide, kDotSide>(dot.y + 1, dot.x + 1).any()) continue;
    reserve(dot);
    strays.push_back(dot);
  }
  return strays;
}

}  // namespace

DotGrid dot_grid(const PatternOptions& options) {
  std::vector<Pixel> places;
  const int first = (options.pitch - kDotSide) / 2;
  for (int y = first; y + kDotSide <= options.side; y += options.pitch) {
    for (int x = first; x + kDotSide <= options.side; x += options.pitch) places.push_back({x, y});
  }
  const Index count = std::ssize(places), missing = std::lround(options.missing_share * count);
  const Eigen::VectorXi order = Random(options.seed, Stream::kMissingDots).permutation(count);
  DotGrid grid{.strays = scatter_strays(options, places)};
  for (Index i = 0; i < count; ++i) (i < missing ? grid.missing : grid.present).push_back(places[order[i]]);
  return grid;
}

Matrix generate(const PatternOptions& options) {
  const Index side = options.side, pitch = options.pitch;
  const auto from = [&](auto shade_at) -> Matrix { return Matrix::NullaryExpr(side, side, shade_at); };
  switch (options.pattern) {
    case Pattern::kBlank:
      break;
    case Pattern::kRing:
      return ring(options.enlarge);
    case Pattern::kDots:
      return dots(options);
    case Pattern::kCheckerboard:
      return from([&](Index y, Index x) { return (x / pitch + y / pitch) % 2 == 0 ? kDark : kLight; });
    case Pattern::kStripes:
      return from([&](Index /*y*/, Index x) { return x / pitch % 2 == 0 ? kDark : kLight; });
    case Pattern::kDisc:
      return from([&](Index y, Index x) {
        const Index dx = 2 * x + 1 - side, dy = 2 * y + 1 - side, diameter = 3 * side / 4;
        return dx * dx + dy * dy <= diameter * diameter ? 1 : options.background;
      });
    case Pattern::kDiagonal:
      return from([&](Index y, Index x) { return x == y ? 1 : options.background; });
    case Pattern::kNoise:
      return Random(options.seed, Stream::kNoisePattern).uniform_matrix(side, side);
  }
  return Matrix::Constant(side, side, options.background);
}

float surround(const PatternOptions& options) {
  switch (options.pattern) {
    case Pattern::kRing:
      return 1;
    case Pattern::kCheckerboard:
    case Pattern::kStripes:
    case Pattern::kNoise:
      return kMidGrey;
    default:
      return options.background;
  }
}

}  // namespace svdlab
