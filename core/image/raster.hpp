// Decoded pictures, as they are kept between a file and a matrix.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/image/geometry.hpp"

namespace svdlab {

// The depth of a raster of floats: see float_raster.hpp.
inline constexpr int kFloatDepth = sizeof(float);

// Rows from the top, with channels interleaved.
struct RasterFormat {
  Size size;
  int channels = 1;  // grey, grey and alpha, RGB or RGBA
  int depth = 1;     // bytes a sample: 1, 2 or kFloatDepth, in the machine's order
};

struct RasterView {
  RasterFormat format;
  std::span<const std::uint8_t> samples;
};

struct Raster {
  RasterFormat format;
  std::vector<std::uint8_t> samples;

  RasterView view() const { return {format, samples}; }
};

// Over white, grey if it has no colour, and at most kLargestSide on a side. For 8-bit and 16-bit samples.
Raster flatten(const RasterView& decoded);

// Undoes an EXIF or TIFF orientation, from 1 to 8.
Raster upright(Raster stored, int orientation);

}  // namespace svdlab
