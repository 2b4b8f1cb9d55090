// A worker's entry points for importing a table. shell/worker_tables.ts is the other side.
#include <emscripten.h>

#include <utility>

#include "web/platform/browser/message.hpp"
#include "web/readers/archives.hpp"
#include "web/readers/importer.hpp"
#include "web/session/files.hpp"

namespace {

using namespace svdlab;

// A table's import, and the file that it has come to.
std::unique_ptr<Importer> importer;
Unpacker unpacker;
File part;

// shell/worker_tables.ts numbers these in the same order.
enum class Need { kRefused, kNothing, kText, kPicture };

// A failure leaves its sentence as the message.
bool succeeded(const Checked<void>& outcome) {
  if (!outcome) message.assign(outcome.error().begin(), outcome.error().end());
  return outcome.has_value();
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void name_part() { part.name = message_text(); }

EMSCRIPTEN_KEEPALIVE void begin_table() { importer = std::make_unique<Importer>(part.name); }

EMSCRIPTEN_KEEPALIVE void add_file() { unpacker.add({part.name, std::exchange(message, {})}); }

// Reads on until a file needs the browser's decoders. Its name is then the message.
EMSCRIPTEN_KEEPALIVE Need read_on() {
  while (true) {
    part = {};
    Checked<std::optional<File>> next = unpacker.next();
    if (!succeeded(next.transform([](const auto&) {}))) return Need::kRefused;
    if (!*next) return Need::kNothing;
    part = std::move(**next);
    if (const Content content = content_of(part.name, part.content); content != Content::kBinary) {
      message.assign(part.name.begin(), part.name.end());
      return content == Content::kText ? Need::kText : Need::kPicture;
    }
    if (!succeeded(importer->add_binary(part.name, part.content))) return Need::kRefused;
  }
}

EMSCRIPTEN_KEEPALIVE void show_part() { message = std::exchange(part.content, {}); }

EMSCRIPTEN_KEEPALIVE bool add_text() { return succeeded(importer->add_text(part.name, message_text())); }

EMSCRIPTEN_KEEPALIVE bool add_picture() {
  return succeeded(importer->add_picture(part.name, decode<RasterView>(message)));
}

EMSCRIPTEN_KEEPALIVE bool finish_table() {
  message = Bytes();
  return succeeded(importer->finish(part.name).transform([](Bytes&& data) { message = std::move(data); }));
}
}
