// A worker's entry points for jobs. shell/worker.ts is the other side.
#include <emscripten.h>

#include "core/linalg/warm_up.hpp"
#include "web/labs/labs.hpp"
#include "web/platform/browser/message.hpp"

namespace {

using namespace svdlab;

Worker& worker() {
  static Worker instance(all_handlers());
  return instance;
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE std::uint8_t* data_buffer(std::size_t position, std::size_t size) {
  return worker().replace_data(position, size).data();
}

EMSCRIPTEN_KEEPALIVE void warm_up() { warm_up_kernels(); }

EMSCRIPTEN_KEEPALIVE void run_job() { message = worker().run(message); }
}
