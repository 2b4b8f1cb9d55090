// Pictures as the screen needs them: one byte a value, clipped. Numbers never come from these.
#pragma once

#include <vector>

#include "core/image/geometry.hpp"
#include "web/jobs/bytes.hpp"

namespace svdlab {

// Column after column, as the matrix that it shows.
struct Plane {
  Size size;
  Bytes shades;
};

// The fragment shader of widgets/painter.cpp numbers these in the same order.
enum class Palette {
  kGrey,
  kRgb,
  kYcbcr,
  kSigned,  // blue below the middle, red above
  kGaps,    // a ramp of colour, with shade 0 for "no value"
};

struct Picture {
  std::vector<Shared<Plane>> planes;  // three for colour, else one
  Palette palette = Palette::kGrey;
  bool keeps_peaks = false;  // when it is shown small, as a heat map must

  bool empty() const { return planes.empty(); }
  Size size() const { return planes.front()->size; }
};

// A pointer to a part, which keeps the whole alive.
template <class Whole, class Part>
Shared<Part> part_of(const Shared<Whole>& whole, const Part& part) {
  return {whole, &part};
}

}  // namespace svdlab
