// What passes between the page and a worker. A reply is the encoded result, or empty when the job has done
// one slice and wants to be called again.
#pragma once

#include <cstdint>

#include "web/jobs/bytes.hpp"

namespace svdlab {

// A lane is one worker. Each colour channel keeps to its own, where its decomposition stays. The spare lane
// takes work on other pictures, which would push those out.
inline constexpr int kWorkerLanes = 4, kSpareLane = 3;

struct Request {
  Bytes job;
  bool to_the_end = true;
  std::uint32_t memo_budget = 0;
};

struct Posting {
  int lane = 0;
  Bytes request;
  std::vector<Shared<Bytes>> data;  // null where the worker already has it
};

}  // namespace svdlab
