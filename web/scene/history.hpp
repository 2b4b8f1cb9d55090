#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "web/scene/workspace.hpp"

namespace svdlab {

// Edits that share a gesture, such as the moves of one drag, make one undo step.
using Gesture = unsigned;
inline constexpr Gesture kOwnStep = 0;

class History {
 public:
  History(std::vector<Workspace> steps, std::size_t at) : steps_(std::move(steps)), at_(at) {}

  const std::vector<Workspace>& steps() const { return steps_; }
  std::size_t position() const { return at_; }
  const Workspace& current() const { return steps_[at_]; }
  bool can_undo() const { return at_ > 0; }
  bool can_redo() const { return at_ + 1 < steps_.size(); }

  void record(Workspace workspace, Gesture gesture);
  // Changes the current step without making a new one.
  void amend(Workspace workspace);
  // The same, and keeps the step even if it equals the one before.
  void replace(Workspace workspace) { steps_[at_] = std::move(workspace); }
  void undo();
  void redo();

 private:
  std::vector<Workspace> steps_;
  std::size_t at_ = 0;
  Gesture gesture_ = kOwnStep;
};

}  // namespace svdlab
