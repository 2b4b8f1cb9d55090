// TIFF through libtiff. Its own conversion to RGBA keeps only 8 bits, so plain samples are taken as stored.
#include <tiffio.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <limits>

#include "web/readers/pictures.hpp"
#include "web/session/limits.hpp"
#include "web/tables/dataset.hpp"

namespace svdlab {
namespace {

constexpr const char* kDamaged = "it is damaged or cut short";

struct Source {
  ByteView file;
  toff_t position = 0;
};

Source& source_of(thandle_t handle) { return *static_cast<Source*>(handle); }

tmsize_t read_source(thandle_t handle, void* out, tmsize_t wanted) {
  auto& [file, position] = source_of(handle);
  if (position >= file.size()) return 0;
  const std::size_t size = std::min<toff_t>(wanted, file.size() - position);
  std::memcpy(out, &file[position], size);
  position += size;
  return static_cast<tmsize_t>(size);
}

toff_t seek_source(thandle_t handle, toff_t offset, int whence) {
  auto& [file, position] = source_of(handle);
  return position = offset + (whence == SEEK_CUR ? position : whence == SEEK_END ? file.size() : 0);
}

std::unique_ptr<TIFF, decltype(&TIFFClose)> open_tiff(Source& source) {
  const std::unique_ptr<TIFFOpenOptions, decltype(&TIFFOpenOptionsFree)> options(TIFFOpenOptionsAlloc(),
                                                                                 TIFFOpenOptionsFree);
  const TIFFErrorHandlerExtR keep_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
  TIFFOpenOptionsSetErrorHandlerExtR(options.get(), keep_quiet, nullptr);
  TIFFOpenOptionsSetWarningHandlerExtR(options.get(), keep_quiet, nullptr);
  TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), kMostPictureBytes);
  return {TIFFClientOpenExt(
              "", "rm", &source, read_source, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
              seek_source, [](thandle_t) { return 0; },
              [](thandle_t handle) -> toff_t { return source_of(handle).file.size(); }, nullptr, nullptr,
              options.get()),
          TIFFClose};
}

template <class T = std::uint16_t>
T field(TIFF* tiff, ttag_t tag) {
  T value{};
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

// Of the first sample after the colours, which may be alpha.
int extra_kind(TIFF* tiff) {
  std::uint16_t count = 0, *kinds = nullptr;
  TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
  return count > 0 ? kinds[0] : EXTRASAMPLE_UNSPECIFIED;
}

// The first `channels` samples of each pixel, interleaved, from strips or tiles in one plane or several.
template <class Stored, class Kept>
Checked<std::vector<Kept>> read_samples(TIFF* tiff, Size size, int channels) {
  const bool tiled = TIFFIsTiled(tiff) != 0,
             planar = field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const std::uint32_t width = size.width, height = size.height,
                      across = tiled ? field<std::uint32_t>(tiff, TIFFTAG_TILEWIDTH) : width,
                      down = tiled ? field<std::uint32_t>(tiff, TIFFTAG_TILELENGTH)
                                   : std::min(height, field<std::uint32_t>(tiff, TIFFTAG_ROWSPERSTRIP));
  const std::size_t step = planar ? 1 : field(tiff, TIFFTAG_SAMPLESPERPIXEL);
  const Checked<void> fits = check_picture_size(width, height, channels * sizeof(Kept)).and_then([&] {
    return check_picture_size(across, down, step * sizeof(Stored));
  });
  if (!fits) return std::unexpected(fits.error());
  const auto block = std::make_unique_for_overwrite<Stored[]>(step * across * down);
  std::vector<Kept> samples;
  samples.reserve(std::size_t{width} * height * channels);
  for (std::uint32_t top = 0; top < height; top += down) {
    const std::size_t rows = std::min(down, height - top);
    for (std::uint32_t left = 0; left < width; left += across) {
      const std::size_t columns = std::min(across, width - left);
      for (int c = 0; c < channels; ++c) {
        const auto wanted = static_cast<tmsize_t>(step * across * rows * sizeof(Stored));
        if (planar || c == 0) {
          const tmsize_t got =
              tiled ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, c), block.get(),
                                          static_cast<tmsize_t>(step * across * down * sizeof(Stored)))
                    : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, c), block.get(), wanted);
          if (got < wanted) return std::unexpected(kDamaged);
        }
        // Only now, so that a header alone takes no memory.
        samples.resize((top + rows) * width * channels);
        for (std::size_t y = 0; y < rows; ++y) {
          for (std::size_t x = 0; x < columns; ++x)
            samples[((top + y) * width + left + x) * channels + c] =
                static_cast<Kept>(block[(y * across + x) * step + (planar ? 0 : c)]);
        }
      }
    }
  }
  return samples;
}

// flatten() wants 0 to be black, and colours that alpha has not yet darkened.
template <class Level>
void make_plain(TIFF* tiff, std::span<Level> samples, int channels) {
  constexpr std::uint32_t kPeak = std::numeric_limits<Level>::max();
  const bool has_alpha = channels % 2 == 0,
             darkened = has_alpha && extra_kind(tiff) == EXTRASAMPLE_ASSOCALPHA,
             negative = field(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE;
  for (std::size_t at = 0; (darkened || negative) && at < samples.size(); at += channels) {
    const std::uint32_t alpha = darkened ? std::max<std::uint32_t>(samples[at + channels - 1], 1) : kPeak;
    for (Level& level : samples.subspan(at, channels - (has_alpha ? 1 : 0))) {
      const std::uint32_t straight = std::min(kPeak, (level * kPeak + alpha / 2) / alpha);
      level = negative ? kPeak - straight : straight;
    }
  }
}

template <class Level>
Checked<Raster> read_levels(TIFF* tiff, Size size, int colours) {
  const bool has_alpha =
      field(tiff, TIFFTAG_SAMPLESPERPIXEL) > colours && extra_kind(tiff) != EXTRASAMPLE_UNSPECIFIED;
  const int channels = colours + (has_alpha ? 1 : 0);
  return read_samples<Level, Level>(tiff, size, channels).transform([&](std::vector<Level>&& samples) {
    make_plain<Level>(tiff, samples, channels);
    return flatten({{size, channels, sizeof(Level)}, bytes_of(samples)});
  });
}

// Returns the value that GDAL's tag declares to mean "no data", or NaN if the file has no such tag.
float get_no_data_value(TIFF* tiff) {
  const TIFFField* tag = TIFFFindField(tiff, TIFFTAG_GDAL_NODATA, TIFF_ASCII);
  if (tag == nullptr) return NAN;
  const char* text = nullptr;
  std::uint32_t length = 0;
  // libtiff passes a length for a tag that it does not know, and a terminated string for one that it does.
  const bool has_length = TIFFFieldPassCount(tag) != 0;
  const int is_present = has_length ? TIFFGetField(tiff, TIFFTAG_GDAL_NODATA, &length, &text)
                                    : TIFFGetField(tiff, TIFFTAG_GDAL_NODATA, &text);
  if (is_present == 0 || text == nullptr) return NAN;
  const std::string terminated = has_length ? std::string(text, length) : std::string(text);
  char* end = nullptr;
  const float value = std::strtof(terminated.c_str(), &end);
  return end == terminated.c_str() ? NAN : value;
}

// A min-is-white file is not inverted: without a fixed peak, that would shift its values.
template <class Stored>
Checked<Raster> read_reals(TIFF* tiff, Size size, int colours) {
  return read_samples<Stored, float>(tiff, size, colours).and_then([&](std::vector<float>&& samples) {
    std::ranges::replace(samples, get_no_data_value(tiff), NAN);
    return read_float_samples(size, colours, samples);
  });
}

// Palettes, fewer than 8 bits, CMYK, YCbCr and Lab.
Checked<Raster> read_converted(TIFF* tiff, Size size) {
  char reason[1024];
  if (TIFFRGBAImageOK(tiff, reason) == 0)
    return std::unexpected(
        printed("it is a rare kind of TIFF, with %d bits a sample. Save it as 8-bit or 16-bit grey or RGB",
                field(tiff, TIFFTAG_BITSPERSAMPLE)));
  const std::size_t count = static_cast<std::size_t>(size.width) * size.height;
  const auto rgba = std::make_unique_for_overwrite<std::uint32_t[]>(count);
  // Asking for the file's own orientation leaves the rows as they are stored.
  if (TIFFReadRGBAImageOriented(tiff, size.width, size.height, rgba.get(), field(tiff, TIFFTAG_ORIENTATION),
                                1) == 0)
    return std::unexpected(kDamaged);
  return flatten({{size, 4, 1}, {reinterpret_cast<const std::uint8_t*>(rgba.get()), 4 * count}});
}

Checked<Raster> read_as_stored(TIFF* tiff, Size size) {
  const int model = field(tiff, TIFFTAG_PHOTOMETRIC), bits = field(tiff, TIFFTAG_BITSPERSAMPLE),
            format = field(tiff, TIFFTAG_SAMPLEFORMAT), colours = model == PHOTOMETRIC_RGB ? 3 : 1;
  if (model > PHOTOMETRIC_RGB) return read_converted(tiff, size);
  if (field(tiff, TIFFTAG_SAMPLESPERPIXEL) < colours) return std::unexpected(kDamaged);
  if (format == SAMPLEFORMAT_UINT && bits == 8) return read_levels<std::uint8_t>(tiff, size, colours);
  if (format == SAMPLEFORMAT_UINT && bits == 16) return read_levels<std::uint16_t>(tiff, size, colours);
  if (format == SAMPLEFORMAT_UINT && bits == 32) return read_reals<std::uint32_t>(tiff, size, colours);
  if (format == SAMPLEFORMAT_INT && bits == 8) return read_reals<std::int8_t>(tiff, size, colours);
  if (format == SAMPLEFORMAT_INT && bits == 16) return read_reals<std::int16_t>(tiff, size, colours);
  if (format == SAMPLEFORMAT_INT && bits == 32) return read_reals<std::int32_t>(tiff, size, colours);
  if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return read_reals<float>(tiff, size, colours);
  if (format == SAMPLEFORMAT_IEEEFP && bits == 64) return read_reals<double>(tiff, size, colours);
  return read_converted(tiff, size);
}

}  // namespace

bool is_tiff(ByteView file) {
  using namespace std::string_view_literals;
  const std::string_view start(reinterpret_cast<const char*>(file.data()),
                               std::min<std::size_t>(file.size(), 4));
  return start == "II*\0"sv || start == "MM\0*"sv || start == "II+\0"sv || start == "MM\0+"sv;
}

Checked<Raster> read_tiff(ByteView file) {
  Source source{file};
  const auto owner = open_tiff(source);
  TIFF* tiff = owner.get();
  if (tiff == nullptr) return std::unexpected(kDamaged);
  if (TIFFIsCODECConfigured(field(tiff, TIFFTAG_COMPRESSION)) == 0)
    return std::unexpected("it has a rare kind of compression. Save it with LZW, Deflate or none");
  const auto width = field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
             height = field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH);
  return check_picture_size(width, height, 4)
      .and_then([&] { return read_as_stored(tiff, {static_cast<int>(width), static_cast<int>(height)}); })
      .transform(
          [&](Raster&& raster) { return upright(std::move(raster), field(tiff, TIFFTAG_ORIENTATION)); });
}

}  // namespace svdlab
