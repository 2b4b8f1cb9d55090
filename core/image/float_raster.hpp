// Rasters of floats, for files whose samples have no fixed peak: floating-point, signed and 32-bit ones.
// Such a raster holds the file's own values, and NaN in every channel of a missing pixel. Values are never
// shifted, since adding a constant adds a rank-one matrix.
#pragma once

#include "core/image/raster.hpp"

namespace svdlab {

// Converts interleaved gray or RGB `samples` to a raster that is gray if its channels are equal, and at most
// kLargestSide on a side. A pixel is missing if a sample of it is NaN or at least 1e36 in magnitude, the
// range of the usual no-data markers. Downsampling averages the pixels that are not missing.
Raster make_float_raster(Size size, int channels, std::span<const float> samples);

struct FloatStatistics {
  // Over the pixels that are not missing. All are 0 if there are none.
  float min = 0;
  float max = 0;
  float mean[3]{};  // for each channel
  int missing_count = 0;

  // The largest magnitude if it exceeds 1, or is below 1/255 and so would be displayed as black. Otherwise 1.
  float get_divisor() const;
};

FloatStatistics compute_float_statistics(const RasterView& raster);

// Returns a float raster with every value divided by get_divisor(), and so within [-1, 1]. A missing pixel
// becomes the mean of those of its eight neighbors that have values, or the image's mean if none has.
Raster normalize_float_raster(const RasterView& raster);

}  // namespace svdlab
