#include "web/labs/labs.hpp"

namespace svdlab {

std::span<const Lab> all_labs() {
#define SVDLAB_DESCRIBE(name) name::lab(),
  static const Lab labs[]{SVDLAB_EACH_LAB(SVDLAB_DESCRIBE)};
  return labs;
}

}  // namespace svdlab
