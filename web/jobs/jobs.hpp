// The page's side of the work. In each round a lab asks for the results that it wants; it gets those that
// are here, and the rest are sent out. What it stops asking for is never started, so nothing is cancelled
// or invalidated by hand.
//
// A job is an aggregate with a `kName` and a `Result` type. Its encoding is its cache key.
#pragma once

#include <array>
#include <string>
#include <utility>
#include <vector>

#include "web/jobs/bytes.hpp"
#include "web/jobs/protocol.hpp"

namespace svdlab {

enum class Priority {
  kNow,     // sent at once and run to its end
  kNext,    // in slices, while nothing is wanted now
  kAtRest,  // the same, and only once the student has paused
};

// A lane has this many shared-out jobs under way, so that its worker need not wait for the page.
inline constexpr int kQueueDepth = 2;

struct Placement {
  int lane = 0;
  Priority priority = Priority::kNow;
  // Large inputs, which a worker keeps by position. The job's own fields must identify them.
  std::vector<Shared<Bytes>> data;
  // If not 0, the job runs in one piece and needs nothing that a worker remembers. It then goes to the least
  // busy of this many lanes, and waits while their queues are full.
  int any_of = 0;
};

class Jobs {
 public:
  void begin_round();

  // Null until the result is here.
  template <class Job>
  Shared<typename Job::Result> get(const Job& job, Placement placement) {
    using Result = Job::Result;
    Entry* entry = find_or_want(encode(std::string(Job::kName), job), std::move(placement));
    if (entry == nullptr) return nullptr;
    if (!entry->value) {
      entry->value = std::make_shared<const Result>(decode<Result>(*entry->encoded));
      entry->encoded = nullptr;
    }
    return std::static_pointer_cast<const Result>(entry->value);
  }

  // Whether `get` would succeed, so that the job's data need not be gathered again.
  template <class Job>
  bool has(const Job& job) const {
    return holds(encode(std::string(Job::kName), job));
  }

  // A result left encoded, as data for another job.
  template <class Job>
  Shared<Bytes> get_encoded(const Job& job, Placement placement) {
    const Entry* entry = find_or_want(encode(std::string(Job::kName), job, true), std::move(placement));
    return entry == nullptr ? nullptr : entry->encoded;
  }

  // A sample or an upload, which the platform loads. Null until it is here.
  Shared<Bytes> data(const std::string& name);
  bool has_failed(const std::string& name) const;

  // How many things asked for in this round are not here.
  int awaited() const { return awaited_; }
  int awaited_data() const { return awaited_data_; }
  // Why something asked for in this round will not come, or empty.
  const std::string& failure() const { return failure_; }
  // Lets what failed be tried again.
  void forget_failures();

  void end_round(bool at_rest);
  bool waits_for_rest() const { return waits_for_rest_; }

  // For the platform.
  std::vector<Posting> take_postings() { return std::exchange(postings_, {}); }
  std::vector<std::string> take_loads() { return std::exchange(loads_, {}); }
  void receive(int lane, Bytes reply);
  void receive_data(const std::string& name, Bytes data);
  void fail_data(const std::string& name, std::string message);
  // Lanes that are at work on a job which this round has not asked for.
  std::vector<int> stray_lanes() const;
  // The lane's worker died. Its jobs are tried once more on a new one.
  void lose_worker(int lane);

  std::size_t cached_bytes() const;

 private:
  struct Entry {
    Bytes key;
    Shared<Bytes> encoded;
    Shared<void> value;
    std::size_t bytes = 0;
    unsigned round = 0;
    bool loading = false;
    int crashes = 0;
    std::string failure;
  };
  struct Want {
    Bytes key;
    Placement placement;
  };
  struct Lane {
    std::vector<Bytes> running;  // oldest first
    std::vector<std::weak_ptr<const Bytes>> held;
  };

  const Entry* find(const Bytes& key) const;
  Entry& touch(const Bytes& key);
  bool holds(const Bytes& key) const;
  bool is_here(const Entry& entry);
  Entry* find_or_want(Bytes key, Placement placement);
  void store(const Bytes& key, Bytes encoded);
  bool is_wanted(const Bytes& key) const;
  int least_busy(int count) const;
  void post(Want want);
  void trim();

  std::vector<Entry> entries_;
  std::vector<Want> wants_;
  std::array<Lane, kWorkerLanes> lanes_;
  std::vector<Posting> postings_;
  std::vector<std::string> loads_;
  std::string failure_;
  unsigned round_ = 0;
  int awaited_ = 0, awaited_data_ = 0;
  bool waits_for_rest_ = false;
};

}  // namespace svdlab
