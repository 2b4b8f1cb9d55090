#include "core/image/rotate.hpp"

#include <cmath>
#include <numbers>

#include "core/image/geometry.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

Matrix quarter_turns(const Matrix& picture, int quarters) {
  if (quarters == 1) return picture.transpose().colwise().reverse();
  if (quarters == 2) return picture.reverse();
  if (quarters == 3) return picture.transpose().rowwise().reverse();
  return picture;
}

Index mirrored(Index i, Index count) {
  const Index folded = (i < 0 ? -1 - i : i) % (2 * count);
  return folded < count ? folded : 2 * count - 1 - folded;
}

float extended(const Matrix& picture, Index y, Index x, std::optional<float> fill) {
  if (y >= 0 && x >= 0 && y < picture.rows() && x < picture.cols()) return picture(y, x);
  return fill ? *fill : picture(mirrored(y, picture.rows()), mirrored(x, picture.cols()));
}

// Samples along a straight line. Positions have 32 fractional bits, which makes the floor a shift.
[[gnu::noinline]] void sample_line(const Matrix& picture, Point start, Point step, std::optional<float> fill,
                                   float* out) {
  const auto fixed = [](double value) { return std::llround(value * 0x1p32); };
  const auto fraction = [](std::int64_t value) {
    return static_cast<float>(static_cast<int>(value >> 8 & 0xffffff)) * 0x1p-24F;
  };
  const Index rows = picture.rows(), columns = picture.cols();
  const std::int64_t dx = fixed(step.x), dy = fixed(step.y);
  std::int64_t at_x = fixed(start.x), at_y = fixed(start.y);
  for (Index i = 0; i < rows; ++i, at_x += dx, at_y += dy) {
    const auto x = static_cast<Index>(at_x >> 32), y = static_cast<Index>(at_y >> 32);
    const auto blend = [&](auto at) {
      const float left = at(y, x) + fraction(at_y) * (at(y + 1, x) - at(y, x));
      const float right = at(y, x + 1) + fraction(at_y) * (at(y + 1, x + 1) - at(y, x + 1));
      return left + fraction(at_x) * (right - left);
    };
    const bool inside = x >= 0 && y >= 0 && x + 1 < columns && y + 1 < rows;
    out[i] = inside ? blend([&](Index r, Index c) { return picture(r, c); })
                    : blend([&](Index r, Index c) { return extended(picture, r, c, fill); });
  }
}

Matrix resample(const Matrix& picture, double radians, std::optional<float> fill) {
  const double c = std::cos(radians), s = std::sin(radians);
  const Point centre{static_cast<double>(picture.cols() - 1) / 2,
                     static_cast<double>(picture.rows() - 1) / 2};
  Matrix result(picture.rows(), picture.cols());
  for (Index column = 0; column < picture.cols(); ++column) {
    const double x = column - centre.x, y = -centre.y;
    sample_line(picture, {centre.x + x * c - y * s, centre.y + x * s + y * c}, {-s, c}, fill,
                result.col(column).data());
  }
  return result;
}

}  // namespace

Matrix rotate(const Matrix& picture, double degrees, std::optional<float> fill) {
  const Rotation rotation(degrees);
  if (rotation.remainder == 0) return quarter_turns(picture, rotation.quarters);
  if (rotation.quarters == 0) return resample(picture, rotation.remainder, fill);
  return resample(quarter_turns(picture, rotation.quarters), rotation.remainder, fill);
}

Matrix turn(Matrix picture, double degrees, std::uint32_t seed) {
  const double radians = degrees * std::numbers::pi / 180;
  const auto c = static_cast<float>(std::cos(radians)), s = static_cast<float>(std::sin(radians));
  const Eigen::VectorXi order = Random(seed, Stream::kTurn).permutation(picture.rows());
  for (auto column : picture.colwise()) {
    for (Index i = 0; i + 1 < order.size(); i += 2) {
      const float a = column[order[i]], b = column[order[i + 1]];
      column[order[i]] = c * a - s * b;
      column[order[i + 1]] = s * a + c * b;
    }
  }
  return picture;
}

}  // namespace svdlab
