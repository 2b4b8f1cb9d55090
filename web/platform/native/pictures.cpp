#include "web/platform/native/pictures.hpp"

#include <SDL.h>

#include <cstdlib>
#include <vips/vips8>

#include "web/readers/importer.hpp"
#include "web/readers/pictures.hpp"

namespace svdlab {
namespace {

// Starting libvips takes longer than most reports, so it waits until a picture is wanted.
void start_vips() {
  [[maybe_unused]] static const bool started = [] {
    g_setenv("VIPS_WARNING", "0", TRUE);
    return VIPS_INIT("svdlab") == 0;
  }();
}

bool is_bmp(ByteView file) { return file.size() > 30 && file[0] == 'B' && file[1] == 'M'; }

// Reads only the header. The pixels come when they are asked for.
vips::VImage open_picture(ByteView file) {
  start_vips();
  // ImageMagick decodes a picture before it tells the size, which only read_bmp() has checked by now.
  vips_operation_block_set("VipsForeignLoadMagick", is_bmp(file) ? FALSE : TRUE);
  const auto load = [&](vips::VOption* options) {
    return vips::VImage::new_from_buffer(file.data(), file.size(), "",
                                         options->set("fail_on", VIPS_FAIL_ON_TRUNCATED));
  };
  vips::VImage picture = load(vips::VImage::option());
  if (!std::string_view(picture.get_string(VIPS_META_LOADER)).starts_with("svg")) return picture;
  // A drawing has no pixels of its own.
  return load(
      vips::VImage::option()->set("scale", 1.0 * kLargestSide / std::max(picture.width(), picture.height())));
}

Checked<Raster> read_with_vips(ByteView file) {
  vips::VImage picture = open_picture(file);
  const bool deep = picture.format() == VIPS_FORMAT_USHORT;
  if (const Checked<void> fits = check_picture_size(picture.width(), picture.height(),
                                                    std::min(picture.bands(), 4) * (deep ? 2 : 1));
      !fits)
    return std::unexpected(fits.error());
  if (picture.interpretation() == VIPS_INTERPRETATION_CMYK && !deep) {
    // With no colour management, as Pillow and browsers do it.
    const vips::VImage unprinted = picture.invert();
    picture = (unprinted.extract_band(0, vips::VImage::option()->set("n", 3)) * unprinted[3] / 255 + 0.5)
                  .cast(VIPS_FORMAT_UCHAR);
  } else if (picture.interpretation() == VIPS_INTERPRETATION_CMYK ||
             (!deep && picture.format() != VIPS_FORMAT_UCHAR)) {
    picture = picture.colourspace(VIPS_INTERPRETATION_sRGB);
  }
  if (picture.bands() > 4) picture = picture.extract_band(0, vips::VImage::option()->set("n", 4));
  std::size_t size = 0;
  const std::unique_ptr<void, decltype(&g_free)> samples(picture.write_to_memory(&size), g_free);
  const RasterFormat format{
      {picture.width(), picture.height()}, picture.bands(), picture.format() == VIPS_FORMAT_USHORT ? 2 : 1};
  return upright(flatten({format, {static_cast<const std::uint8_t*>(samples.get()), size}}),
                 vips_image_get_orientation(picture.get_image()));
}

Checked<Raster> read_with_sdl(ByteView bmp) {
  using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;
  Surface picture(SDL_LoadBMP_RW(SDL_RWFromConstMem(bmp.data(), static_cast<int>(bmp.size())), 1),
                  SDL_FreeSurface);
  if (picture) picture.reset(SDL_ConvertSurfaceFormat(picture.get(), SDL_PIXELFORMAT_RGBA32, 0));
  if (!picture) return std::unexpected("it is damaged or cut short");
  const ByteView rgba(static_cast<const std::uint8_t*>(picture->pixels),
                      static_cast<std::size_t>(picture->pitch) * picture->h);
  return flatten({{{picture->w, picture->h}, 4, 1}, rgba});
}

// libvips leaves BMP to ImageMagick, which gets the green of 16-bit files wrong. SDL gets 4-bit runs wrong.
Checked<Raster> read_bmp(ByteView file) {
  ByteView header = file.subspan(14);
  const bool is_os2 = take<std::uint32_t>(header) == 12;
  const auto take_side = [&] {
    return std::abs(is_os2 ? take<std::uint16_t>(header) : 1.0 * take<std::int32_t>(header));
  };
  const double width = take_side(), height = take_side();
  const int bits = decode<std::uint16_t>(header.subspan(2));
  return check_picture_size(width, height, 4).and_then([&] {
    return bits == 4 ? read_with_vips(file) : read_with_sdl(file);
  });
}

}  // namespace

Checked<Bytes> decode_picture(ByteView file, std::string_view name, std::string_view wanted) {
  if (file.empty()) return std::unexpected(in_quotes(name) + " is empty.");
  try {
    const Checked<Raster> raster = is_tiff(file)     ? read_tiff(file)
                                   : is_netpbm(file) ? read_netpbm(file)
                                   : is_bmp(file)    ? read_bmp(file)
                                                     : read_with_vips(file);
    if (!raster) return std::unexpected(cannot_open(name, raster.error()));
    return encode(*raster);
  } catch (const vips::VError&) {
    return std::unexpected(in_quotes(name) + " is not " + std::string(wanted) +
                           ", or it is damaged or cut short.");
  }
}

bool save_png(ByteView rgba, Size size, const std::filesystem::path& path) {
  start_vips();
  try {
    vips::VImage::new_from_memory_copy(rgba.data(), rgba.size(), size.width, size.height, 4,
                                       VIPS_FORMAT_UCHAR)
        .extract_band(0, vips::VImage::option()->set("n", 3))
        .pngsave(path.c_str());
  } catch (const vips::VError&) {
    return false;
  }
  return true;
}

}  // namespace svdlab
