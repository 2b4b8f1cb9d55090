#pragma once

#include "web/jobs/bytes.hpp"

namespace svdlab {

// In a worker: the request on the way in, and the reply on the way out.
inline Bytes message;

inline std::string_view message_text() {
  return {reinterpret_cast<const char*>(message.data()), message.size()};
}

}  // namespace svdlab
