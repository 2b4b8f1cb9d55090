// Shrinking by area: each new pixel is the mean of the part of the picture that it covers.
#pragma once

#include <functional>

#include "core/image/band.hpp"
#include "core/image/raster.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

inline Size size_of(const MatrixView& picture) {
  return {static_cast<int>(picture.cols()), static_cast<int>(picture.rows())};
}

// Streams rows of interleaved samples from `read` to `write`, so that memory is a few rows.
void shrink_rows(Size from, Size to, int channels, const std::function<void(int y, Vector& row)>& read,
                 const std::function<void(int y, const Vector& row)>& write);

Matrix shrink(Matrix picture, int cap);

// One band of a flattened raster, on the scale 0–1. A float raster is normalized, and may be negative.
Matrix band_of(const RasterView& raster, Band band, int cap);

}  // namespace svdlab
