// Counts the jobs that a Rig has run.
#pragma once

#include <algorithm>

#include "tests/engine/rig.hpp"

namespace svdlab {

// Takes the job's type, so that a test that expects no runs stops compiling when the job is renamed or
// removed. With the name as a string, it would pass from then on.
template <class Job>
auto count_runs(const Rig& rig) {
  return std::ranges::count(rig.ran, Job::kName);
}

}  // namespace svdlab
