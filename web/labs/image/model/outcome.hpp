// The main results of one scene: what must be here before anything new is drawn.
#pragma once

#include "web/labs/image/model/decomposition.hpp"

namespace svdlab::image {

// How many ranks are tried on the ratings table, since each takes many decompositions.
inline constexpr int kCompletionRanks = 12;

struct Outcome : Decomposition {
  Scene scene;
  int rank = 0;  // at most the full rank
  Picture result, left_out;
  double psnr = 0, input_psnr = 0;  // +∞ if exact
  double energy_fraction = 0;

  Selection selection(Band band) const { return selection_of(scene, rank, band); }
  // The selection of the gray, red or luma channel, to which `rank` applies.
  Selection get_primary_selection() const { return selection(target.bands().front()); }
  // Whether the threshold is off and no layer is off, so that the result lies on the PSNR curve.
  bool is_plain_truncation() const;
  bool has_missing_ratings() const { return target.spec.source.ratings.missing > 0; }
  int layers_kept(Band band) const;
  long long numbers_stored() const;

  // The level is known only of noise that the lab added.
  bool knows_noise() const;
  double noise_threshold(bool known) const;
};

std::optional<Outcome> ask_outcome(const Scene& scene, Jobs& jobs);

// The completions at ranks 1, 2, …, as far as they are here.
PerBand<CompletionJob::Result> ask_completions(Jobs& jobs, const Target& target, Priority priority);
int completion_ranks(const Spec& spec);
int best_completion(const PerBand<CompletionJob::Result>& completions);

}  // namespace svdlab::image
