#include "web/labs/image/model/outcome.hpp"

#include <algorithm>
#include <cmath>

namespace svdlab::image {
namespace {

std::optional<int> rank_by_rule(const Outcome& outcome, Jobs& jobs) {
  const Target& target = outcome.target;
  const auto spectra = ruling_spectra(outcome.spectra, target.color);
  const auto rule = outcome.scene.choice<Rule>(kRank);
  if (rule == Rule::kEnergy) return rank_for_energy(spectra, outcome.scene.number(kEnergy) / 100);
  if (rule == Rule::kNoise) return rank_above(spectra, outcome.noise_threshold(outcome.knows_noise()));
  if (outcome.has_missing_ratings()) {
    const auto completions = ask_completions(jobs, target, Priority::kNow);
    return std::ssize(completions) == completion_ranks(target.spec)
               ? std::optional(best_completion(completions))
               : std::nullopt;
  }
  const std::vector<double> curve = ask_curve(jobs, target, Priority::kNow);
  return curve.empty() ? std::nullopt : std::optional(outcome.compute_truncation_curve(curve).best_rank);
}

}  // namespace

bool Outcome::is_plain_truncation() const {
  const Selection primary = get_primary_selection();
  return !primary.threshold && primary.off.empty();
}

int Outcome::layers_kept(Band band) const {
  const Selection chosen = selection(band);
  return std::min(chosen.rank, full_rank()) - static_cast<int>(chosen.off.size());
}

long long Outcome::numbers_stored() const {
  long long layers = 0;
  for (const Band band : target.bands()) layers += layers_kept(band);
  return layers * (size.width + size.height + 1);
}

bool Outcome::knows_noise() const { return scene.flag(kNoiseKnown) && is_disturbed(target.spec); }

double Outcome::noise_threshold(bool known) const {
  if (!known) return unknown_noise_threshold(size.height, size.width, ruling_spectra(spectra, target.color));
  const Spec& spec = target.spec;
  const bool nominal = spec.noise == Noise::kGaussian && !is_damaged(spec.source);
  double deviation = nominal ? spec.amount : std::sqrt(input_error / numbers_in_picture());
  // Luma averages three independent noises.
  const auto [r, g, b] = kLumaWeights;
  if (target.color == Color::kYcbcr && nominal) deviation *= std::sqrt(r * r + g * g + b * b);
  return known_noise_threshold(size.height, size.width, deviation);
}

std::optional<Outcome> ask_outcome(const Scene& scene, Jobs& jobs) {
  const Target target = target_of(scene);
  const bool by_hand = scene.choice<Rule>(kRank) == Rule::kByHand, mixes = target.color == Color::kYcbcr;
  std::optional<Decomposition> decomposition = request_decomposition(jobs, target, Priority::kNow);
  const bool decomposed = decomposition.has_value();
  Outcome outcome{std::move(decomposition).value_or(Decomposition()), scene};

  // A rank by hand does not wait for the spectrum, which saves a round trip.
  const std::optional<int> rank = by_hand      ? scene.integer(kRank)
                                  : decomposed ? rank_by_rule(outcome, jobs)
                                               : std::nullopt;
  if (!rank) return std::nullopt;
  const auto results = ask_all(jobs, target, Priority::kNow, [&](const Subject& subject) {
    return ResultJob{subject, selection_of(scene, *rank, subject.band)};
  });
  PerBand<Rendering> renderings;
  outcome.left_out.palette = target.color == Color::kGrey ? Palette::kSigned : outcome.input.palette;
  for (const auto& result : results) {
    renderings.push_back(part_of(result, result->rendering));
    outcome.left_out.planes.push_back(part_of(result, result->left_out));
  }
  const std::optional<double> error =
      mixes ? ask_rgb_error(jobs, target, Priority::kNow, selection_of(scene, *rank, Band::kLuma),
                            target.chroma_rank)
            : total_error(renderings);
  if (!decomposed || results.empty() || !error) return std::nullopt;
  outcome.rank = std::min(*rank, outcome.full_rank());
  outcome.result = picture_of(renderings, target);
  outcome.psnr = outcome.compute_result_psnr(*error, outcome.get_primary_selection());
  outcome.input_psnr = outcome.compute_input_psnr();
  outcome.energy_fraction = outcome.compute_energy_fraction(outcome.get_primary_selection());
  return outcome;
}

int completion_ranks(const Spec& spec) {
  return std::min({kCompletionRanks, spec.source.ratings.users, spec.source.ratings.items});
}

PerBand<CompletionJob::Result> ask_completions(Jobs& jobs, const Target& target, Priority priority) {
  PerBand<CompletionJob::Result> completions;
  for (int rank = 1; rank <= completion_ranks(target.spec); ++rank) {
    auto completion = ask(jobs, target.aside(target.spec), 0, priority, CompletionJob{{target.spec}, rank});
    if (!completion) break;
    completions.push_back(std::move(completion));
  }
  return completions;
}

int best_completion(const PerBand<CompletionJob::Result>& completions) {
  return static_cast<int>(std::ranges::min_element(completions, {}, &CompletionJob::Result::error) -
                          completions.begin()) +
         1;
}

}  // namespace svdlab::image
