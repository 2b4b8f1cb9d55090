// The entry points that every worker's module has: its message, and pictures that the browser decoded.
// shell/worker.ts is the other side.
#include <emscripten.h>

#include "core/image/raster.hpp"
#include "web/platform/browser/message.hpp"

using namespace svdlab;

extern "C" {

EMSCRIPTEN_KEEPALIVE std::uint8_t* new_message(std::size_t size) {
  // The old one goes first, so that two large messages are never held at once.
  message = Bytes();
  return (message = Bytes(size)).data();
}

EMSCRIPTEN_KEEPALIVE std::uint8_t* message_start() { return message.data(); }

EMSCRIPTEN_KEEPALIVE std::size_t message_size() { return message.size(); }

// From RGBA rows to an encoded Raster.
EMSCRIPTEN_KEEPALIVE void import_picture(int width, int height, int orientation) {
  message = encode(upright(flatten({{{width, height}, 4, 1}, message}), orientation));
}

EMSCRIPTEN_KEEPALIVE int raster_width() { return decode<RasterFormat>(message).size.width; }

// And back, to be kept as a PNG.
EMSCRIPTEN_KEEPALIVE void export_picture() {
  const auto [format, samples] = decode<RasterView>(message);
  Bytes rgba(samples.size() / format.channels * 4, 255);
  for (std::size_t pixel = 0; pixel < rgba.size() / 4; ++pixel) {
    for (int c = 0; c < 3; ++c) rgba[4 * pixel + c] = samples[pixel * format.channels + c % format.channels];
  }
  message = std::move(rgba);
}
}
