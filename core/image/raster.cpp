#include "core/image/raster.hpp"

#include <cstring>

#include "core/image/float_raster.hpp"
#include "core/image/shrink.hpp"

namespace svdlab {
namespace {

using Bytes8 = Eigen::Matrix<std::uint8_t, Eigen::Dynamic, 1>;
using Bytes16 = Eigen::Matrix<std::uint16_t, Eigen::Dynamic, 1>;

float peak(const RasterFormat& format) { return format.depth == 1 ? 255 : 65535; }

void read_row(const RasterView& raster, int y, Vector& row) {
  const Index count = Index{raster.format.size.width} * raster.format.channels;
  const std::uint8_t* start = raster.samples.data() + count * y * raster.format.depth;
  if (raster.format.depth == 1) {
    row = Eigen::Map<const Bytes8>(start, count).cast<float>() / peak(raster.format);
  } else if (raster.format.depth == kFloatDepth) {
    row.resize(count);
    std::memcpy(row.data(), start, sizeof(float) * count);
  } else {
    Bytes16 aligned(count);
    std::memcpy(aligned.data(), start, 2 * count);
    row = aligned.cast<float>() / peak(raster.format);
  }
}

void write_row(Raster& raster, int y, const Vector& row) {
  std::uint8_t* start = raster.samples.data() + row.size() * y * raster.format.depth;
  const auto scaled = (row.array().min(1) * peak(raster.format) + 0.5F).matrix();
  if (raster.format.depth == 1) {
    Eigen::Map<Bytes8>(start, row.size()) = scaled.cast<std::uint8_t>();
  } else {
    const Bytes16 aligned = scaled.cast<std::uint16_t>();
    std::memcpy(start, aligned.data(), 2 * row.size());
  }
}

bool has_colour(const RasterView& raster) {
  const auto [size, channels, depth] = raster.format;
  if (channels < 3) return false;
  const std::size_t step = static_cast<std::size_t>(channels) * depth;
  for (std::size_t at = 0; at < raster.samples.size(); at += step) {
    for (int byte = 0; byte < 2 * depth; ++byte) {
      if (raster.samples[at + byte] != raster.samples[at + byte + depth]) return true;
    }
  }
  return false;
}

Matrix extract_band(const RasterView& raster, Band band, int cap) {
  const Size from = raster.format.size, to = capped(from, cap);
  const bool grey = raster.format.channels == 1;
  Matrix result = Matrix::Zero(to.height, to.width);
  if (grey && is_chroma(band)) return result;
  Vector stored;
  const auto weighted = [&](int y, Vector& row) {
    read_row(raster, y, grey ? row : stored);
    if (grey) return;
    const auto [r, g, b] = weights(band);
    for (Index x = 0; x < from.width; ++x)
      row[x] = r * stored[3 * x] + g * stored[3 * x + 1] + b * stored[3 * x + 2];
  };
  // Rows gather in a strip: written one at a time, they would miss the cache at every pixel.
  constexpr int kStrip = 16;
  Matrix strip(to.width, kStrip);
  shrink_rows(from, to, 1, weighted, [&](int y, const Vector& row) {
    const int held = y % kStrip + 1;
    strip.col(held - 1) = row;
    if (held == kStrip || y + 1 == to.height)
      result.middleRows(y + 1 - held, held) = strip.leftCols(held).transpose();
  });
  return result;
}

}  // namespace

Raster flatten(const RasterView& decoded) {
  const RasterFormat& from = decoded.format;
  const RasterFormat to{capped(from.size, kLargestSide), has_colour(decoded) ? 3 : 1, from.depth};
  Raster result{to, {}};
  result.samples.resize(static_cast<std::size_t>(to.size.width) * to.size.height * to.channels * to.depth);
  const bool has_alpha = from.channels % 2 == 0;
  Vector stored;
  const auto over_white = [&](int y, Vector& row) {
    read_row(decoded, y, stored);
    for (Index x = 0; x < from.size.width; ++x) {
      const float* pixel = &stored[x * from.channels];
      const float alpha = has_alpha ? pixel[from.channels - 1] : 1;
      for (int c = 0; c < to.channels; ++c) row[x * to.channels + c] = pixel[c] * alpha + (1 - alpha);
    }
  };
  shrink_rows(from.size, to.size, to.channels, over_white,
              [&](int y, const Vector& row) { write_row(result, y, row); });
  return result;
}

Raster upright(Raster stored, int orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const auto [width, height] = stored.format.size;
  const bool transposed = orientation >= 5,
             from_right = orientation == 2 || orientation == 3 || orientation >= 7,
             from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Raster result = stored;
  if (transposed) result.format.size = {height, width};
  const Index pixel = Index{stored.format.channels} * stored.format.depth;
  for (Index y = 0; y < height; ++y) {
    for (Index x = 0; x < width; ++x) {
      const Index from = (from_bottom ? height - 1 - y : y) * width + (from_right ? width - 1 - x : x);
      std::memcpy(&result.samples[(transposed ? x * height + y : y * width + x) * pixel],
                  &stored.samples[from * pixel], pixel);
    }
  }
  return result;
}

Matrix band_of(const RasterView& raster, Band band, int cap) {
  if (raster.format.depth != kFloatDepth) return extract_band(raster, band, cap);
  return extract_band(normalize_float_raster(raster).view(), band, cap);
}

}  // namespace svdlab
