// A worker's entry points for reading an experiment file. shell/worker_experiment.ts is the other side.
#include <emscripten.h>

#include <algorithm>
#include <utility>

#include "web/platform/browser/message.hpp"
#include "web/readers/experiment.hpp"

namespace {

using namespace svdlab;

Bytes file;
// Each key before its value, then each upload's name before its content. The next is last.
std::vector<Bytes> parts;

Bytes bytes_of(std::string_view text) { return {text.begin(), text.end()}; }

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void hold_experiment() { file = std::exchange(message, {}); }

// The message names the file. Returns the number of keys, or −1 with a sentence as the message.
EMSCRIPTEN_KEEPALIVE int open_experiment() {
  Checked<Experiment> experiment = read_experiment(std::exchange(file, {}), message_text());
  if (!experiment) return message = bytes_of(experiment.error()), -1;
  for (const auto& [key, value] : experiment->scene)
    parts.push_back(bytes_of(key)), parts.push_back(bytes_of(value));
  for (auto& [upload, reading] : experiment->uploads)
    parts.push_back(bytes_of(upload.name)), parts.push_back(std::move(upload.content));
  std::ranges::reverse(parts);
  return static_cast<int>(experiment->scene.size());
}

// Makes the next part the message, if there is one.
EMSCRIPTEN_KEEPALIVE bool next_part() {
  if (parts.empty()) return false;
  message = std::move(parts.back());
  parts.pop_back();
  return true;
}
}
