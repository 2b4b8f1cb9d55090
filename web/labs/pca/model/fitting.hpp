// Carries one fit to its end. A long one goes in steps on two workers, which gives progress, and stops as
// soon as the steps are no longer asked for.
#pragma once

#include "web/jobs/jobs.hpp"
#include "web/labs/pca/model/jobs.hpp"

namespace svdlab::pca {

bool takes_long(const DatasetShape& shape);
int lanes_for(const DatasetShape& shape);

class Fitting {
 public:
  Fitting(Spec spec, Shared<Bytes> data, bool in_steps, int run)
      : spec_(std::move(spec)), data_(std::move(data)), in_steps_(in_steps), run_(run) {}

  // Null until the fit is here.
  Shared<Fit> ask(Jobs& jobs);
  void prepare(Jobs& jobs) const { jobs.get(PrepareJob{spec_, run_}, place(Priority::kAtRest)); }

  const Spec& spec() const { return spec_; }
  const Bytes& data() const { return *data_; }
  Placement place(Priority priority = Priority::kNow) const { return {kMainLane, priority, {data_, share_}}; }
  bool is_refining() const { return needs_refinement_ && done_[kMainLane] >= kSteps; }
  // From 0 to 1, and again from 0 to 1 while is_refining().
  double progress() const {
    const double step = done_[kMainLane];
    return is_refining() ? (step - kSteps) / kRefinementSteps : step / kSteps;
  }

 private:
  bool ask_steps(Jobs& jobs, int lane, int last);

  Spec spec_;
  Shared<Bytes> data_, share_;
  bool in_steps_;
  int run_;
  int done_[2]{};
  bool needs_refinement_ = false;
  Shared<Fit> fit_;
};

}  // namespace svdlab::pca
