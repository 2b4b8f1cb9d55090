#include "web/jobs/jobs.hpp"

#include <algorithm>
#include <utility>

namespace svdlab {
namespace {

// Beyond what the current scene uses.
constexpr std::size_t kCacheBytes = 12 << 20, kCacheEntries = 600;
constexpr std::uint32_t kChannelMemoBytes = 96 << 20, kSpareMemoBytes = 32 << 20;

Bytes data_key(const std::string& name) { return encode(std::string(), name); }

}  // namespace

void Jobs::begin_round() {
  ++round_;
  wants_.clear();
  failure_.clear();
  awaited_ = awaited_data_ = 0;
}

const Jobs::Entry* Jobs::find(const Bytes& key) const {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  return found == entries_.end() ? nullptr : &*found;
}

Jobs::Entry& Jobs::touch(const Bytes& key) {
  const auto found = std::ranges::find(entries_, key, &Entry::key);
  Entry& entry = found == entries_.end() ? entries_.emplace_back(Entry{.key = key}) : *found;
  entry.round = round_;
  return entry;
}

bool Jobs::holds(const Bytes& key) const {
  const Entry* found = find(key);
  return found != nullptr && (found->encoded || found->value);
}

bool Jobs::is_here(const Entry& entry) {
  if (entry.encoded || entry.value) return true;
  if (entry.failure.empty()) {
    ++awaited_;
  } else {
    failure_ = entry.failure;
  }
  return false;
}

Jobs::Entry* Jobs::find_or_want(Bytes key, Placement placement) {
  Entry& entry = touch(key);
  if (is_here(entry)) return &entry;
  if (entry.failure.empty()) wants_.push_back({std::move(key), std::move(placement)});
  return nullptr;
}

Shared<Bytes> Jobs::data(const std::string& name) {
  Entry& entry = touch(data_key(name));
  if (is_here(entry) || !entry.failure.empty()) return entry.encoded;
  ++awaited_data_;
  if (!std::exchange(entry.loading, true)) loads_.push_back(name);
  return nullptr;
}

bool Jobs::has_failed(const std::string& name) const {
  const Entry* found = find(data_key(name));
  return found != nullptr && !found->failure.empty();
}

void Jobs::forget_failures() {
  std::erase_if(entries_, [](const Entry& entry) { return !entry.failure.empty(); });
  for (Entry& entry : entries_) entry.crashes = 0;
}

void Jobs::end_round(bool at_rest) {
  const bool urgent =
      std::ranges::any_of(wants_, [](const Want& want) { return want.placement.priority == Priority::kNow; });
  waits_for_rest_ = false;
  for (const Priority priority : {Priority::kNow, Priority::kNext, Priority::kAtRest}) {
    for (Want& want : wants_) {
      if (want.placement.priority != priority) continue;
      const auto runs_it = [&](const Lane& lane) { return std::ranges::contains(lane.running, want.key); };
      if (std::ranges::any_of(lanes_, runs_it)) continue;
      const int any_of = want.placement.any_of;
      if (any_of > 0) want.placement.lane = least_busy(any_of);
      const std::size_t queued = lanes_[want.placement.lane].running.size();
      if (priority == Priority::kAtRest && !at_rest) {
        waits_for_rest_ = true;
      } else if (priority == Priority::kNow ? any_of == 0 || queued < kQueueDepth : !urgent && queued == 0) {
        post(want);
      }
    }
  }
  wants_.clear();
  trim();
}

// Of equals the last, since the first lane also gets the jobs that cannot be shared out.
int Jobs::least_busy(int count) const {
  int best = 0;
  for (int lane = 1; lane < count; ++lane) {
    if (lanes_[lane].running.size() <= lanes_[best].running.size()) best = lane;
  }
  return best;
}

void Jobs::post(Want want) {
  auto& [index, priority, data, any_of] = want.placement;
  Lane& lane = lanes_[index];
  lane.running.push_back(want.key);
  lane.held.resize(std::max(lane.held.size(), data.size()));
  for (std::size_t i = 0; i < data.size(); ++i) {
    if (lane.held[i].lock() == data[i]) {
      data[i] = nullptr;
    } else if (data[i]) {
      lane.held[i] = data[i];
    }
  }
  const Request request{std::move(want.key), priority == Priority::kNow,
                        index == kSpareLane ? kSpareMemoBytes : kChannelMemoBytes};
  postings_.push_back({index, encode(request), std::move(data)});
}

void Jobs::store(const Bytes& key, Bytes encoded) {
  Entry& entry = touch(key);
  entry = {.key = key, .bytes = encoded.size(), .round = round_};
  entry.encoded = std::make_shared<const Bytes>(std::move(encoded));
}

void Jobs::receive(int lane, Bytes reply) {
  std::vector<Bytes>& running = lanes_[lane].running;
  if (!reply.empty()) store(running.front(), std::move(reply));
  running.erase(running.begin());
}

void Jobs::receive_data(const std::string& name, Bytes data) { store(data_key(name), std::move(data)); }

void Jobs::fail_data(const std::string& name, std::string message) {
  Entry& entry = touch(data_key(name));
  entry.loading = false;
  entry.failure = std::move(message);
}

bool Jobs::is_wanted(const Bytes& key) const {
  const Entry* found = find(key);
  return found != nullptr && found->round == round_;
}

std::vector<int> Jobs::stray_lanes() const {
  std::vector<int> strays;
  for (int lane = 0; lane < kWorkerLanes; ++lane) {
    if (!lanes_[lane].running.empty() && !is_wanted(lanes_[lane].running.front())) strays.push_back(lane);
  }
  return strays;
}

void Jobs::lose_worker(int lane) {
  const Lane lost = std::exchange(lanes_[lane], {});
  if (lost.running.empty() || !is_wanted(lost.running.front())) return;
  Entry& culprit = touch(lost.running.front());
  if (++culprit.crashes > 1)
    culprit.failure = "The calculation stopped twice, perhaps for lack of memory. Try a smaller size.";
}

std::size_t Jobs::cached_bytes() const {
  std::size_t total = 0;
  for (const Entry& entry : entries_) total += entry.bytes + entry.key.size();
  return total;
}

// Drops what was used longest ago. What this round asked for always stays.
void Jobs::trim() {
  const auto is_idle = [&](const Entry& entry) { return entry.round != round_ && !entry.loading; };
  std::size_t bytes = 0, count = 0;
  for (const Entry& entry : entries_) {
    if (!is_idle(entry)) continue;
    bytes += entry.bytes + entry.key.size();
    ++count;
  }
  for (; bytes > kCacheBytes || count > kCacheEntries; --count) {
    const auto oldest = std::ranges::min_element(
        entries_, {}, [&](const Entry& entry) { return is_idle(entry) ? entry.round : round_; });
    bytes -= oldest->bytes + oldest->key.size();
    entries_.erase(oldest);
  }
}

}  // namespace svdlab
