#include "web/scene/history.hpp"

#include <utility>

namespace svdlab {
namespace {

constexpr std::size_t kMostSteps = 1000, kMostBytes = 16 << 20;

std::size_t get_size_bytes(const Workspace& workspace) {
  std::size_t total = 0;
  for (const Scene& scene : workspace.scenes) total += scene.bytes();
  return total;
}

}  // namespace

void History::record(Workspace workspace, Gesture gesture) {
  if (workspace == current()) return;
  if (gesture != kOwnStep && gesture == gesture_) return amend(std::move(workspace));
  gesture_ = gesture;
  steps_.resize(++at_);
  steps_.push_back(std::move(workspace));
  std::size_t bytes = 0;
  for (const Workspace& step : steps_) bytes += get_size_bytes(step);
  for (; at_ > 1 && (at_ > kMostSteps || bytes > kMostBytes); --at_) {
    bytes -= get_size_bytes(steps_.front());
    steps_.erase(steps_.begin());
  }
}

void History::amend(Workspace workspace) {
  replace(std::move(workspace));
  // A step that ends where it began would make undo seem to do nothing.
  if (can_undo() && steps_[at_ - 1] == current()) {
    steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(at_--));
    gesture_ = kOwnStep;
  }
}

void History::undo() {
  gesture_ = kOwnStep;
  if (can_undo()) --at_;
}

void History::redo() {
  gesture_ = kOwnStep;
  if (can_redo()) ++at_;
}

}  // namespace svdlab
