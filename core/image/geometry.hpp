// Sizes and positions in pictures. x runs right and y down, and pixel (0, 0) covers the unit square.
#pragma once

namespace svdlab {

inline constexpr int kLargestSide = 2048;

struct Size {
  int width = 0, height = 0;
  bool operator==(const Size&) const = default;
};

struct Pixel {
  int x = 0, y = 0;
  bool operator==(const Pixel&) const = default;
};

struct Point {
  double x = 0, y = 0;
};

// The same proportions with the longer side at most `cap`.
Size capped(Size size, int cap);

// An anticlockwise rotation as the nearest quarter turn, which is exact, and what remains.
struct Rotation {
  explicit Rotation(double degrees);

  Size canvas(Size source) const;
  Point to_source(Point on_canvas, Size source) const;
  Point to_canvas(Point in_source, Size source) const;

  int quarters;      // 0 to 3
  double remainder;  // in radians, within ±π/4
};

}  // namespace svdlab
