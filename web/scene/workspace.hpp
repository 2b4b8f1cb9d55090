// One scene for each lab, and the lab that is open. It is a value, and one undo step holds one.
#pragma once

#include <vector>

#include "web/scene/scene.hpp"

namespace svdlab {

struct Workspace {
  std::vector<Scene> scenes;  // in the order of the labs
  int lab_index = 0;

  const Scene& get_active_scene() const { return scenes[lab_index]; }
  bool operator==(const Workspace&) const = default;
};

}  // namespace svdlab
