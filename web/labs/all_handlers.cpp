#include "web/labs/labs.hpp"

namespace svdlab {

std::vector<Handler> all_handlers() {
#define SVDLAB_HANDLERS(name) name::handlers(),
  std::vector<Handler> all;
  for (const auto& handlers : {SVDLAB_EACH_LAB(SVDLAB_HANDLERS)})
    all.insert(all.end(), handlers.begin(), handlers.end());
  return all;
}

}  // namespace svdlab
