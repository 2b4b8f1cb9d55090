// A worker's entry points for naming an upload. shell/worker_hash.ts is the other side.
#include <emscripten.h>

#include "web/platform/browser/message.hpp"
#include "web/session/content_names.hpp"

using namespace svdlab;

namespace {

ContentHash content_hash;

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void hash_message() { content_hash.add_bytes(message); }

// The message is the way in which the lab reads files, and becomes the name.
EMSCRIPTEN_KEEPALIVE void name_upload() {
  const std::string name = make_upload_name(content_hash, message_text());
  message.assign(name.begin(), name.end());
}
}
