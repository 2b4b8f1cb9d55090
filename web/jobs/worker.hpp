// Runs jobs: in a Web Worker, on a thread, or by hand in a test.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "web/jobs/memo.hpp"
#include "web/jobs/protocol.hpp"

namespace svdlab {

struct Handler {
  std::string_view name;
  Bytes (*run)(ByteView job, Memo& memo);
};

// `compute(job, memo)` returns the result, or nothing after one slice of a longer job.
template <class Job>
constexpr Handler handler() {
  return {Job::kName, [](ByteView encoded, Memo& memo) {
            const std::optional<typename Job::Result> result = compute(decode<Job>(encoded), memo);
            return result ? encode(*result) : Bytes();
          }};
}

template <class... Job>
std::vector<Handler> handlers_for() {
  return {handler<Job>()...};
}

class Worker {
 public:
  explicit Worker(std::vector<Handler> handlers) : handlers_(std::move(handlers)) {}

  // Makes room for the data at `position`, which the caller fills.
  std::span<std::uint8_t> replace_data(std::size_t position, std::size_t size);

  Bytes run(ByteView request);
  // Takes the posting's data first.
  Bytes run(const Posting& posting);

 private:
  std::vector<Handler> handlers_;
  Memo memo_;
};

}  // namespace svdlab
