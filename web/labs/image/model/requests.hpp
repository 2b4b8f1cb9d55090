// Asks for a job on every channel of a picture, and pools the answers.
#pragma once

#include "core/analysis/rank_rules.hpp"
#include "web/jobs/jobs.hpp"
#include "web/labs/image/model/jobs.hpp"

namespace svdlab::image {

// One result for each channel. Empty until all are here.
template <class T>
using PerBand = std::vector<Shared<T>>;

// A picture with all its channels.
struct Target {
  Spec spec;
  Color color = Color::kGrey;
  int chroma_rank = 0;
  bool is_live = true;  // otherwise its jobs keep off the channels' lanes

  std::span<const Band> bands() const { return bands_of(color); }
  // The same settings for another picture.
  Target aside(Spec other) const { return {std::move(other), color, chroma_rank, false}; }
};

Target target_of(const Scene& scene);

// Where one band's job goes. Empty while the source is still loading.
std::optional<Placement> place(Jobs& jobs, const Target& target, int band, Priority priority);

template <class Job>
Shared<typename Job::Result> ask(Jobs& jobs, const Target& target, int band, Priority priority,
                                 const Job& job) {
  if (jobs.has(job)) return jobs.get(job, {});
  const std::optional<Placement> placement = place(jobs, target, band, priority);
  return placement ? jobs.get(job, *placement) : nullptr;
}

// `make(subject)` gives the job for one band.
template <class Make, class Job = std::invoke_result_t<Make, Subject>>
PerBand<typename Job::Result> ask_all(Jobs& jobs, const Target& target, Priority priority, Make make) {
  PerBand<typename Job::Result> results;
  bool complete = true;
  for (int i = 0; i < std::ssize(target.bands()); ++i) {
    complete &= results.emplace_back(
                    ask(jobs, target, i, priority, make(Subject{target.spec, target.bands()[i]}))) != nullptr;
  }
  if (!complete) results.clear();
  return results;
}

using Spectrum = std::vector<float>;

PerBand<Spectrum> ask_spectra(Jobs& jobs, const Target& target, Priority priority);
PerBand<Rendering> ask_input(Jobs& jobs, const Target& target, Priority priority);

// The squared error over all channels for k = 0 … r. Empty until it is here.
std::vector<double> ask_curve(Jobs& jobs, const Target& target, Priority priority);

// The squared error in RGB of a YCbCr result.
std::optional<double> ask_rgb_error(Jobs& jobs, const Target& target, Priority priority,
                                    const Selection& luma, int chroma_rank);

// The spectra that rules and the plot read: all channels, or luma alone.
std::vector<std::span<const float>> ruling_spectra(const PerBand<Spectrum>& spectra, Color color);
std::vector<double> ruling_spectrum(const PerBand<Spectrum>& spectra, Color color);

Picture picture_of(const PerBand<Rendering>& renderings, const Target& target);
double total_error(const PerBand<Rendering>& renderings);

}  // namespace svdlab::image
