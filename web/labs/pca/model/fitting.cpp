#include "web/labs/pca/model/fitting.hpp"

#include <algorithm>

namespace svdlab::pca {

// About half a second's work, for the scatter matrix and its reduction.
bool takes_long(const DatasetShape& shape) {
  const double size = std::min(shape.rows, shape.columns), depth = std::max(shape.rows, shape.columns);
  return size * size * (depth + 2 * size) > (shape.in_bytes != 0 && shape.rows >= shape.columns ? 2e10 : 5e9);
}

// A small scatter matrix is summed in double, and never shared.
int lanes_for(const DatasetShape& shape) {
  return takes_long(shape) && std::min(shape.rows, shape.columns) > 512 ? 2 : 1;
}

bool Fitting::ask_steps(Jobs& jobs, int lane, int last) {
  int& done = done_[lane];
  const auto ask_step = [&](int step) {
    const Shared<bool> step_result =
        jobs.get(StepJob{spec_, lane, step, run_},
                 {lane, Priority::kNow, {data_, lane == kMainLane ? share_ : nullptr}});
    if (step_result && *step_result) needs_refinement_ = true;
    return step_result != nullptr;
  };
  while (done < last && ask_step(done + 1)) ++done;
  // With one more in its queue, a worker never waits for the page.
  if (done + 2 <= last) ask_step(done + 2);
  return done >= last;
}

Shared<Fit> Fitting::ask(Jobs& jobs) {
  if (fit_) return fit_;
  if (spec_.lanes > 1 && !share_ && ask_steps(jobs, kHelperLane, kSumSteps - 1))
    share_ = jobs.get_encoded(ShareJob{spec_}, {kHelperLane, Priority::kNow, {data_}});
  const bool can_reduce = spec_.lanes == 1 || share_;
  if (in_steps_ && !ask_steps(jobs, kMainLane, can_reduce ? kSteps : kSumSteps)) return nullptr;
  if (needs_refinement_ && !ask_steps(jobs, kMainLane, kSteps + kRefinementSteps)) return nullptr;
  if (can_reduce) fit_ = jobs.get(FitJob{spec_}, place());
  return fit_;
}

}  // namespace svdlab::pca
