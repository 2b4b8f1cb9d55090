#include "web/readers/pictures.hpp"

#include <algorithm>

#include "core/image/float_raster.hpp"
#include "web/session/limits.hpp"

namespace svdlab {

Checked<void> check_picture_size(double width, double height, double bytes_per_pixel) {
  if (width < 1 || height < 1) return std::unexpected("it has no pixels");
  if (width * height > kMostPixels)
    return std::unexpected(printed("it has more than %lld megapixels", kMostPixels / 1'000'000));
  if (std::max(width, height) > kLongestPictureSide)
    return std::unexpected("it has more than " + grouped(kLongestPictureSide) + " pixels along a side");
  if (width * height * bytes_per_pixel > kMostPictureBytes)
    return std::unexpected(printed("its pixels take more than %lld MB", kMostPictureBytes / 1'000'000));
  return {};
}

Checked<Raster> read_float_samples(Size size, int channels, std::span<const float> samples) {
  Raster raster = make_float_raster(size, channels, samples);
  if (compute_float_statistics(raster.view()).missing_count ==
      raster.format.size.width * raster.format.size.height)
    return std::unexpected("all of its pixels are NaN, infinite or marked as missing");
  return raster;
}

}  // namespace svdlab
