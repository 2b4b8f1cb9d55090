#include "core/image/float_raster.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/image/shrink.hpp"

namespace svdlab {
namespace {

// netCDF marks a missing value with 9.97e36, and most other programs with the largest or the lowest float.
constexpr float kMinMarkerMagnitude = 1e36F;

bool is_missing(std::span<const float> pixel) {
  return !std::ranges::all_of(pixel, [](float sample) { return std::abs(sample) < kMinMarkerMagnitude; });
}

bool has_color(std::span<const float> samples, int channels) {
  for (std::size_t offset = 0; channels == 3 && offset < samples.size(); offset += 3) {
    const std::span<const float> pixel = samples.subspan(offset, 3);
    if (!is_missing(pixel) && (pixel[0] != pixel[1] || pixel[0] != pixel[2])) return true;
  }
  return false;
}

std::size_t get_sample_count(const RasterView& raster) { return raster.samples.size() / sizeof(float); }

// Samples are copied bytewise, because those of an encoded raster need not be aligned.
float get_sample(const RasterView& raster, std::size_t index) {
  float sample = 0;
  std::memcpy(&sample, &raster.samples[index * sizeof sample], sizeof sample);
  return sample;
}

void set_sample(Raster& raster, std::size_t index, float sample) {
  std::memcpy(&raster.samples[index * sizeof sample], &sample, sizeof sample);
}

// Returns the sample at `index`, or its replacement if it is missing: see normalize_float_raster().
float get_filled_sample(const RasterView& raster, std::size_t index, const FloatStatistics& statistics) {
  if (const float sample = get_sample(raster, index); !std::isnan(sample)) return sample;
  const auto [width, height] = raster.format.size;
  const int channels = raster.format.channels;
  const int channel = static_cast<int>(index % channels);
  const int column = static_cast<int>(index / channels % width);
  const int row = static_cast<int>(index / channels / width);
  double sum = 0;
  int count = 0;
  for (int y = std::max(row - 1, 0); y <= std::min(row + 1, height - 1); ++y) {
    for (int x = std::max(column - 1, 0); x <= std::min(column + 1, width - 1); ++x) {
      const float neighbor = get_sample(raster, (y * width + x) * channels + channel);
      if (std::isnan(neighbor)) continue;
      sum += neighbor;
      ++count;
    }
  }
  return count > 0 ? static_cast<float>(sum / count) : statistics.mean[channel];
}

}  // namespace

Raster make_float_raster(Size size, int channels, std::span<const float> samples) {
  const Size output_size = capped(size, kLargestSide);
  const int output_channels = has_color(samples, channels) ? 3 : 1;
  Raster result{{output_size, output_channels, kFloatDepth}, {}};
  result.samples.resize(sizeof(float) * output_size.width * output_size.height * output_channels);
  // One more channel holds each pixel's weight: 1, or 0 if it is missing.
  const Index stride = output_channels + 1;
  const auto read_row = [&](int y, Vector& row) {
    row.setZero();
    for (Index x = 0; x < size.width; ++x) {
      const std::span<const float> pixel = samples.subspan((Index{y} * size.width + x) * channels, channels);
      if (is_missing(pixel)) continue;
      std::copy_n(pixel.begin(), output_channels, &row[x * stride]);
      row[x * stride + output_channels] = 1;
    }
  };
  std::size_t output_index = 0;
  const auto write_row = [&](int, const Vector& row) {
    for (Index x = 0; x < output_size.width; ++x) {
      const float weight = row[x * stride + output_channels];
      for (int channel = 0; channel < output_channels; ++channel)
        set_sample(result, output_index++, weight > 0 ? row[x * stride + channel] / weight : NAN);
    }
  };
  shrink_rows(size, output_size, static_cast<int>(stride), read_row, write_row);
  return result;
}

float FloatStatistics::get_divisor() const {
  const float peak = std::max(-min, max);
  return peak > 1 || (peak > 0 && peak < 1.0F / 255) ? peak : 1;
}

FloatStatistics compute_float_statistics(const RasterView& raster) {
  const int channels = raster.format.channels;
  FloatStatistics statistics{.min = INFINITY, .max = -INFINITY};
  double sums[3]{};
  int known_count = 0;
  for (std::size_t offset = 0; offset < get_sample_count(raster); offset += channels) {
    if (std::isnan(get_sample(raster, offset))) {
      ++statistics.missing_count;
      continue;
    }
    ++known_count;
    for (int channel = 0; channel < channels; ++channel) {
      const float sample = get_sample(raster, offset + channel);
      statistics.min = std::min(statistics.min, sample);
      statistics.max = std::max(statistics.max, sample);
      sums[channel] += sample;
    }
  }
  if (known_count == 0) return {.missing_count = statistics.missing_count};
  for (int channel = 0; channel < channels; ++channel)
    statistics.mean[channel] = static_cast<float>(sums[channel] / known_count);
  return statistics;
}

Raster normalize_float_raster(const RasterView& raster) {
  const FloatStatistics statistics = compute_float_statistics(raster);
  const float divisor = statistics.get_divisor();
  Raster result{raster.format, std::vector<std::uint8_t>(raster.samples.size())};
  for (std::size_t index = 0; index < get_sample_count(raster); ++index)
    set_sample(result, index, get_filled_sample(raster, index, statistics) / divisor);
  return result;
}

}  // namespace svdlab
