#include "core/completion/hard_impute.hpp"

#include <cassert>

#include "core/completion/baseline.hpp"
#include "core/linalg/svd.hpp"

namespace svdlab {

Completion start_completion(const Matrix& table, const Mask& observed, const CompletionOptions& options) {
  assert(options.rank >= 0 && options.max_iterations > 0);
  const Matrix baseline = baseline_of_means(table, observed);
  return {.options = options,
          .observed = observed,
          .filled = observed.select(table, baseline),
          .estimate = baseline};
}

Completion step(Completion state) {
  if (state.status != CompletionStatus::kRunning) return state;
  Svd svd(state.filled);
  state.estimate = truncate(state.filled, svd, state.options.rank);
  const double change = held_out_rmse(state.estimate, state.filled, state.observed).value_or(0);
  state.filled = state.observed.select(state.filled, state.estimate);
  ++state.iterations;
  if (change <= state.options.tolerance) {
    state.status = CompletionStatus::kConverged;
  } else if (state.iterations >= state.options.max_iterations) {
    state.status = CompletionStatus::kIterationLimit;
  }
  return state;
}

}  // namespace svdlab
