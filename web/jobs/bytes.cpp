// Always built for speed: see web/CMakeLists.txt.
#include "web/jobs/bytes.hpp"

namespace svdlab {

[[gnu::flatten]] Bytes grown(Bytes bytes, std::size_t size) {
  bytes.resize(size);
  return bytes;
}

}  // namespace svdlab
