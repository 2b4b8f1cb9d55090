// The pictures of image-processing courses, which browsers cannot decode. The desktop reads them here too.
#pragma once

#include "core/image/raster.hpp"
#include "web/jobs/bytes.hpp"
#include "web/scene/text.hpp"

namespace svdlab {

// PBM, PGM and PPM, plain or raw, and PFM.
bool is_netpbm(ByteView file);
bool is_tiff(ByteView file);

// Each gives the file's first picture, flattened and upright, or fails with a cause to go in a sentence.
Checked<Raster> read_netpbm(ByteView file);
Checked<Raster> read_tiff(ByteView file);

// To be asked before memory is taken for the pixels.
Checked<void> check_picture_size(double width, double height, double bytes_per_pixel);

// Calls make_float_raster(), and fails if every pixel is missing.
Checked<Raster> read_float_samples(Size size, int channels, std::span<const float> samples);

// Returns a float raster as a PFM file, from which read_netpbm() gives the same raster.
Bytes write_pfm(const RasterView& raster);

}  // namespace svdlab
