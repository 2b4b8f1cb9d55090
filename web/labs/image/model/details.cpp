#include "web/labs/image/model/details.hpp"

#include <algorithm>
#include <cmath>

#include "web/labs/image/model/pins.hpp"

namespace svdlab::image {
namespace {

// Extras of a large picture wait for a pause, since they would take a core from it during a drag.
Priority leisure(const Outcome& outcome) {
  return outcome.full_rank() > 256 ? Priority::kAtRest : Priority::kNext;
}

std::optional<double> ask_ssim(const Outcome& outcome, Jobs& jobs) {
  const Target& target = outcome.target;
  const int bands = target.color == Color::kRgb ? 3 : 1;
  double sum = 0;
  bool complete = true;
  for (int i = 0; i < bands; ++i) {
    const Band band = target.bands()[i];
    const auto value =
        ask(jobs, target, i, leisure(outcome), SsimJob{{target.spec, band}, outcome.selection(band)});
    complete &= value != nullptr;
    if (value) sum += *value;
  }
  return complete && !std::isnan(sum) ? std::optional(sum / bands) : std::nullopt;
}

Pin ask_pin(const Scene& scene, std::string label, Jobs& jobs) {
  Target target = target_of(scene);
  target.is_live = false;
  Pin pin{.label = std::move(label)};
  const std::optional<Decomposition> decomposition = request_decomposition(jobs, target, Priority::kNext);
  const std::vector<double> squared_errors =
      is_ratings(target.spec) ? std::vector<double>() : ask_curve(jobs, target, Priority::kNext);
  if (!decomposition) {
    pin.unavailable = jobs.has_failed(target.spec.source.data);
    return pin;
  }
  pin.spectrum = ruling_spectrum(decomposition->spectra, target.color);
  pin.energy_curve = decomposition->compute_energy_curve();
  pin.psnr = decomposition->compute_truncation_curve(squared_errors);
  return pin;
}

}  // namespace

void Details::refine(const Outcome& outcome, Jobs& jobs) {
  const Target& target = outcome.target;
  const Spec& spec = target.spec;
  const Subject first{spec, target.bands().front()};
  const bool has_gaps = outcome.has_missing_ratings();
  const bool repairs =
      is_pattern(spec.source, Pattern::kDots) && outcome.scene.flag(kThreshold) && spec.turn == 0;
  dots = repairs ? ask(jobs, target, 0, Priority::kNext, DotsJob{first, outcome.selection(first.band)})
                 : nullptr;
  completion = has_gaps ? ask(jobs, target, 0, Priority::kNext, CompletionJob{first, outcome.rank}) : nullptr;
  completions = has_gaps ? ask_completions(jobs, target, Priority::kNext) : PerBand<CompletionJob::Result>();
  best_rank.reset();
  if (has_gaps) {
    psnr = {};
    // The errors are NaN if no rating is held out.
    if (std::ssize(completions) == completion_ranks(spec) && !std::isnan(completions.front()->error))
      best_rank = best_completion(completions);
  } else {
    PsnrCurve curve = outcome.compute_truncation_curve(ask_curve(jobs, target, Priority::kNext));
    if (!curve.empty()) {
      best_rank = curve.best_rank;
      // The curve's formula and the measured error differ by rounding; the screen shows one value.
      if (outcome.is_plain_truncation()) curve.values[outcome.rank] = outcome.psnr;
    }
    psnr.update(std::move(curve));
  }
  ssim = is_ratings(spec) ? std::nullopt : ask_ssim(outcome, jobs);
  const bool own_view = outcome.scene.choice<View>(kView) == View::kRotations;
  const Subject turned{with_angles(spec, own_view ? 0 : spec.rotate, spec.turn, spec.turn_seed), first.band};
  turn = spec.turn == 0 ? nullptr : ask(jobs, target.aside(turned.spec), 0, Priority::kNext, TurnJob{turned});
}

void Details::decorate(const Outcome& outcome, std::optional<Pixel> pointed, Jobs& jobs) {
  const Target& target = outcome.target;
  if (pointed && pointed->x < outcome.size.width && pointed->y < outcome.size.height) {
    auto fresh = ask_all(jobs, target, Priority::kNext, [&](const Subject& subject) {
      return ProbeJob{subject, outcome.selection(subject.band), *pointed};
    });
    if (!fresh.empty()) probes = std::move(fresh), probed = *pointed;
  } else {
    probes.clear();
  }
  if (!is_ratings(target.spec))
    ask_all(jobs, target, Priority::kNext, [](Subject subject) { return VectorsJob{std::move(subject)}; });

  if (outcome.scene.flag(kShowClean) && is_disturbed(target.spec)) {
    const auto spectra = ask_all(jobs, target, leisure(outcome), [](const Subject& subject) {
      return ValuesJob{{clean_spec(subject.spec), subject.band}};
    });
    clean_spectrum.update(ruling_spectrum(spectra, target.color));
  } else {
    clean_spectrum = {};
  }
  pins.clear();
  const std::vector<Scene> pinned_scenes = pins_of(outcome.scene);
  for (std::size_t index = 0; index < pinned_scenes.size(); ++index)
    pins.push_back(
        ask_pin(pinned_scenes[index], format_pin_label(pinned_scenes, index, outcome.scene), jobs));
}

}  // namespace svdlab::image
