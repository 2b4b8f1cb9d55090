// Completion by repeated truncated SVD: Z ← the best rank-k approximation of (the table where it is observed,
// Z elsewhere). No step after the first raises the error on the observed cells. This is Hard-Impute from
// Mazumder, Hastie and Tibshirani, "Spectral regularization algorithms for learning large incomplete
// matrices", 2010, with a fixed rank in place of their threshold, and started from the baseline of means.
#pragma once

#include "core/completion/mask.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

struct CompletionOptions {
  // From the shorter side upwards nothing is truncated, and the held-out cells keep the baseline.
  Index rank = 3;
  int max_iterations = 50;
  // On the root mean square change of the held-out cells in one step: a thousandth of a star.
  double tolerance = 2.5e-4;
};

enum class CompletionStatus { kRunning, kConverged, kIterationLimit };

struct Completion {
  CompletionOptions options;
  Mask observed;
  // The table where it is observed, and the estimate elsewhere.
  Matrix filled;
  // Z: the baseline at first, and of rank k at most after any step.
  Matrix estimate;
  int iterations = 0;
  CompletionStatus status = CompletionStatus::kRunning;
};

// Reads only the observed cells.
Completion start_completion(const Matrix& table, const Mask& observed, const CompletionOptions& options);

// One SVD. A state that has stopped comes back unchanged.
Completion step(Completion state);

}  // namespace svdlab
