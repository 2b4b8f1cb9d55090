#pragma once

#include "web/labs/dictionary/model/findings.hpp"
#include "web/widgets/controls.hpp"

namespace svdlab::dictionary {

// Run, pause, step and restart. Each only moves the scene's pause, so a link or an undo can return to it.
class Transport {
 public:
  // Moves the pause on, if it is playing.
  void animate(Ui& ui, const Findings* findings);
  void draw(Ui& ui, Rect bar, const Findings& findings);

 private:
  // Iterations that are known or quick would pass unseen, so Run takes them at a pace.
  struct Playing {
    int iteration;
    double next_at;
    Gesture gesture;
  };
  std::optional<Playing> playing_;
};

}  // namespace svdlab::dictionary
