// What a worker remembers between jobs. Each stage has a slot that holds its latest value, with the inputs
// that made it. A new value replaces the old one, so memory stays flat however long a drag lasts.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "web/jobs/bytes.hpp"

namespace svdlab {

template <class T>
std::size_t bytes_held(const T& value) {
  if constexpr (requires { value.bytes(); }) {
    return value.bytes();
  } else {
    return value.size() * sizeof *value.data();
  }
}

class Memo {
 public:
  // Empties the slot before `make` runs, so that the old value and the new are never held together.
  template <class Key, class Make, class T = std::invoke_result_t<Make>>
  std::shared_ptr<T> get(const std::string& slot, const Key& key, Make make) {
    Bytes encoded = encode(key);
    if (std::shared_ptr<void> held = find_or_clear(slot, encoded)) return std::static_pointer_cast<T>(held);
    auto value = std::make_shared<T>(make());
    const auto measure = [](const void* held) { return bytes_held(*static_cast<const T*>(held)); };
    slots_.push_back({slot, std::move(encoded), value, measure, job_});
    return value;
  }

  void forget(const std::string& slot);
  // If much is held, drops all that this job has not used. A heap never shrinks, so this comes before a
  // large value is made.
  void make_room();

  // Ends a job: drops what it did not use, oldest first, while more than `budget` bytes are held.
  void trim(std::size_t budget);

  // The job's large inputs, in the order of Placement::data.
  std::vector<Bytes> data;

 private:
  struct Slot {
    std::string name;
    Bytes key;
    std::shared_ptr<void> value;
    std::size_t (*measure)(const void*);
    unsigned job;
  };

  std::shared_ptr<void> find_or_clear(const std::string& slot, const Bytes& key);

  std::size_t bytes() const;

  std::vector<Slot> slots_;
  unsigned job_ = 0;
};

}  // namespace svdlab
