#include "core/image/dot_repair.hpp"

#include <algorithm>
#include <cmath>

namespace svdlab {
namespace {

using Mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

bool holds(const Mask& mask, Pixel p) {
  return p.x >= 0 && p.y >= 0 && p.x < mask.cols() && p.y < mask.rows() && mask(p.y, p.x);
}

// Whether any of the four pixels that meet nearest to `centre` is lit.
bool lit_near(const Mask& lit, Point centre) {
  const int x = static_cast<int>(std::lround(centre.x)), y = static_cast<int>(std::lround(centre.y));
  return holds(lit, {x, y}) || holds(lit, {x - 1, y}) || holds(lit, {x, y - 1}) || holds(lit, {x - 1, y - 1});
}

// Takes the connected patch around `start` out of `lit`.
std::vector<Pixel> take_patch(Mask& lit, Pixel start) {
  std::vector<Pixel> patch{start};
  lit(start.y, start.x) = false;
  for (std::size_t i = 0; i < patch.size(); ++i) {
    for (const Pixel step : {Pixel{1, 0}, Pixel{-1, 0}, Pixel{0, 1}, Pixel{0, -1}}) {
      const Pixel next{patch[i].x + step.x, patch[i].y + step.y};
      if (!holds(lit, next)) continue;
      lit(next.y, next.x) = false;
      patch.push_back(next);
    }
  }
  return patch;
}

std::vector<Point> find_strays(Mask lit, const Mask& wanted) {
  std::vector<Point> strays;
  for (int x = 0; x < lit.cols(); ++x) {
    for (int y = 0; y < lit.rows(); ++y) {
      if (!lit(y, x)) continue;
      const std::vector<Pixel> patch = take_patch(lit, {x, y});
      if (std::ranges::any_of(patch, [&](Pixel p) { return holds(wanted, p); })) continue;
      Point& centre = strays.emplace_back();
      const auto count = static_cast<double>(patch.size());
      for (const Pixel p : patch) centre = {centre.x + (p.x + 0.5) / count, centre.y + (p.y + 0.5) / count};
    }
  }
  return strays;
}

}  // namespace

DotScore score_dots(const Matrix& result, const Matrix& clean, float level, const PatternOptions& options,
                    Size source, double degrees) {
  const Mask lit = result.array() > level, wanted = clean.array() > level;
  DotScore score{.strays = find_strays(lit, wanted),
                 .wrong_pixels = static_cast<int>((lit != wanted).count())};
  const DotGrid grid = dot_grid(options);
  const double scale = static_cast<double>(source.width) / options.side;
  for (const auto* group : {&grid.present, &grid.missing}) {
    for (const Pixel dot : *group) {
      const Point centre = Rotation(degrees).to_canvas(
          {(dot.x + kDotSide / 2.0) * scale, (dot.y + kDotSide / 2.0) * scale}, source);
      // A dot that was rotated off the canvas or painted over is not expected.
      if (!lit_near(wanted, centre)) continue;
      if (!lit_near(lit, centre)) {
        score.missing.push_back(centre);
      } else if (group == &grid.missing) {
        score.restored.push_back(centre);
      }
    }
  }
  return score;
}

}  // namespace svdlab
