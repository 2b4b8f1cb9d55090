#include "core/image/geometry.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace svdlab {
namespace {

// Rotates clockwise on screen about the centre of `from`, and lands on the centre of `to`.
Point swing(Point point, Size from, Size to, double radians) {
  const double x = point.x - from.width / 2.0, y = point.y - from.height / 2.0;
  const double c = std::cos(radians), s = std::sin(radians);
  return {x * c - y * s + to.width / 2.0, x * s + y * c + to.height / 2.0};
}

}  // namespace

Size capped(Size size, int cap) {
  const int longer = std::max(size.width, size.height);
  if (longer <= cap) return size;
  const auto scaled = [&](int side) {
    return std::max(1, static_cast<int>(std::lround(1.0 * side * cap / longer)));
  };
  return {scaled(size.width), scaled(size.height)};
}

Rotation::Rotation(double degrees) {
  const double nearest = std::nearbyint(degrees / 90);
  quarters = static_cast<int>(nearest) & 3;
  remainder = (degrees - 90 * nearest) * std::numbers::pi / 180;
}

Size Rotation::canvas(Size source) const {
  return quarters % 2 == 0 ? source : Size{source.height, source.width};
}

Point Rotation::to_source(Point on_canvas, Size source) const {
  return swing(on_canvas, canvas(source), source, quarters * std::numbers::pi / 2 + remainder);
}

Point Rotation::to_canvas(Point in_source, Size source) const {
  return swing(in_source, source, canvas(source), -quarters * std::numbers::pi / 2 - remainder);
}

}  // namespace svdlab
