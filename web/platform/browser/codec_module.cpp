// The entry points of the module that is loaded only for TIFF, Netpbm and 16-bit PNG.
#include <emscripten.h>
#include <png.h>

#include "web/platform/browser/message.hpp"
#include "web/readers/pictures.hpp"

namespace {

using namespace svdlab;

void read_source(png_structp png, png_bytep out, std::size_t size) {
  ByteView& rest = *static_cast<ByteView*>(png_get_io_ptr(png));
  if (size > rest.size()) png_error(png, "cut short");
  std::memcpy(out, rest.data(), size);
  rest = rest.subspan(size);
}

void append_to_file(png_structp png, png_bytep bytes, std::size_t size) {
  Bytes& file = *static_cast<Bytes*>(png_get_io_ptr(png));
  file.insert(file.end(), bytes, bytes + size);
}

// libpng reports an error by jumping back here, so `raster` must belong to the caller.
Checked<void> read_samples(png_structp png, png_infop info, Raster& raster) {
  if (setjmp(png_jmpbuf(png)) != 0) return std::unexpected("it is damaged or cut short");
  png_read_info(png, info);
  png_set_expand(png), png_set_swap(png);
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const int width = png_get_image_width(png, info), height = png_get_image_height(png, info);
  raster.format = {{width, height}, png_get_channels(png, info), png_get_bit_depth(png, info) / 8};
  if (Checked<void> fits = check_picture_size(width, height, raster.format.channels * raster.format.depth);
      !fits)
    return fits;
  const std::size_t row = png_get_rowbytes(png, info);
  raster.samples.resize(row * height);
  for (int y = 0; y < passes * height; ++y) png_read_row(png, &raster.samples[y % height * row], nullptr);
  return {};
}

Checked<Raster> read_png(ByteView file) {
  png_structp png = png_create_read_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp from, png_const_charp) { png_longjmp(from, 1); },
      [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &file, read_source);
  Raster raster;
  const Checked<void> read = read_samples(png, info, raster);
  png_destroy_read_struct(&png, &info, nullptr);
  return read.transform([&] { return flatten(raster.view()); });
}

}  // namespace

extern "C" {

// From a file to an encoded Raster, or to the cause of its refusal.
EMSCRIPTEN_KEEPALIVE bool decode_picture() {
  const Checked<Raster> raster = is_tiff(message)                         ? read_tiff(message)
                                 : png_sig_cmp(message.data(), 0, 4) == 0 ? read_png(message)
                                                                          : read_netpbm(message);
  message = raster ? encode(*raster) : Bytes(raster.error().begin(), raster.error().end());
  return raster.has_value();
}

// From an encoded Raster to a PNG of the same depth, which a canvas cannot give. PNG has no floats, so a
// float raster becomes a PFM file.
EMSCRIPTEN_KEEPALIVE void encode_lossless() {
  const auto [format, samples] = decode<RasterView>(message);
  if (format.depth == kFloatDepth) {
    message = write_pfm({format, samples});
    return;
  }
  const auto [width, height] = format.size;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  Bytes file;
  png_set_write_fn(png, &file, append_to_file, [](png_structp) {});
  png_set_IHDR(png, info, width, height, 8 * format.depth,
               format.channels == 1 ? PNG_COLOR_TYPE_GRAY : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  // The student waits for this.
  png_set_compression_level(png, 1), png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
  png_write_info(png, info);
  png_set_swap(png);
  for (int y = 0; y < height; ++y) png_write_row(png, &samples[samples.size() / height * y]);
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  message = std::move(file);
}
}
