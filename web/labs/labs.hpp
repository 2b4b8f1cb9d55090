// The labs. Each is a folder here that defines the three functions below, one for each layer.
// web/CMakeLists.txt lists them, and makes SVDLAB_EACH_LAB from that list.
#pragma once

#include "web/jobs/worker.hpp"
#include "web/labs/each_lab.hpp"
#include "web/session/lab.hpp"

namespace svdlab {

class Panels;

#define SVDLAB_DECLARE_LAB(name)                     \
  namespace name {                                   \
  Lab lab();                                         \
  std::vector<Handler> handlers();                   \
  std::unique_ptr<Panels> make_panels(Model& model); \
  }
SVDLAB_EACH_LAB(SVDLAB_DECLARE_LAB)

std::span<const Lab> all_labs();

std::vector<Handler> all_handlers();

std::unique_ptr<Panels> make_panels(const Lab& lab, Model& model);

}  // namespace svdlab
