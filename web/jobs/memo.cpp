#include "web/jobs/memo.hpp"

#include <algorithm>

namespace svdlab {

std::shared_ptr<void> Memo::find_or_clear(const std::string& slot, const Bytes& key) {
  const auto found = std::ranges::find(slots_, slot, &Slot::name);
  if (found == slots_.end()) return nullptr;
  if (found->key != key) {
    slots_.erase(found);
    return nullptr;
  }
  found->job = job_;
  return found->value;
}

void Memo::forget(const std::string& slot) {
  std::erase_if(slots_, [&](const Slot& held) { return held.name == slot; });
}

std::size_t Memo::bytes() const {
  std::size_t total = 0;
  for (const Slot& slot : slots_) total += slot.measure(slot.value.get());
  return total;
}

void Memo::make_room() {
  constexpr std::size_t kMuch = 32 << 20;
  if (bytes() > kMuch) std::erase_if(slots_, [&](const Slot& slot) { return slot.job != job_; });
}

void Memo::trim(std::size_t budget) {
  while (bytes() > budget) {
    const auto oldest = std::ranges::min_element(slots_, {}, &Slot::job);
    if (oldest->job == job_) break;
    slots_.erase(oldest);
  }
  ++job_;
}

}  // namespace svdlab
