// Results that follow the main picture, in any view.
#pragma once

#include "web/labs/image/model/outcome.hpp"

namespace svdlab::image {

// Keeps the last value while a newer one is on its way, and knows that it is old.
template <class T>
struct Latest {
  T value{};
  bool stale = true;

  void update(T fresh) {
    if constexpr (requires { fresh.empty(); }) {
      stale = fresh.empty();
    } else {
      stale = !fresh;
    }
    if (!stale) value = std::move(fresh);
  }
};

struct Pin {
  std::string label;
  bool unavailable = false;
  std::vector<double> spectrum;
  std::vector<double> energy_curve;  // for k = 0 … r
  PsnrCurve psnr;
};

struct Details {
  // These are reported.
  Latest<PsnrCurve> psnr;
  std::optional<int> best_rank;
  std::optional<double> ssim;
  Shared<DotScore> dots;
  Shared<TurnJob::Result> turn;
  Shared<CompletionJob::Result> completion;
  PerBand<CompletionJob::Result> completions;

  // These are only drawn.
  Latest<std::vector<double>> clean_spectrum;
  std::vector<Pin> pins;
  PerBand<ProbeJob::Result> probes;
  Pixel probed;

  void refine(const Outcome& outcome, Jobs& jobs);
  void decorate(const Outcome& outcome, std::optional<Pixel> pointed, Jobs& jobs);
};

}  // namespace svdlab::image
