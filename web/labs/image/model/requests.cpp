#include "web/labs/image/model/requests.hpp"

namespace svdlab::image {
namespace {

// Asks a luma job that needs the errors of both chroma bands.
template <class Job>
Shared<typename Job::Result> ask_with_chroma(Jobs& jobs, const Target& target, Priority priority,
                                             const Job& job) {
  if (jobs.has(job)) return jobs.get(job, {});
  std::optional<Placement> luma = place(jobs, target, 0, priority);
  if (!luma) return nullptr;
  for (const int band : {1, 2}) {
    const ChromaErrorJob chroma{{target.spec, target.bands()[band]}, job.chroma_rank};
    luma->data.push_back(jobs.get_encoded(chroma, place(jobs, target, band, priority).value_or(Placement())));
  }
  return luma->data[1] && luma->data[2] ? jobs.get(job, *luma) : nullptr;
}

}  // namespace

Target target_of(const Scene& scene) {
  const Color color = color_of(scene);
  return {spec_of(scene), color, color == Color::kYcbcr ? scene.integer(kChromaRank) : 0};
}

std::optional<Placement> place(Jobs& jobs, const Target& target, int band, Priority priority) {
  const bool needs_data = target.spec.source.origin == Origin::kData;
  const Shared<Bytes> data = needs_data ? jobs.data(target.spec.source.data) : nullptr;
  if (needs_data && !data) return std::nullopt;
  return Placement{target.is_live ? band : kSpareLane, priority, {data}};
}

PerBand<Spectrum> ask_spectra(Jobs& jobs, const Target& target, Priority priority) {
  return ask_all(jobs, target, priority, [](Subject subject) { return SpectrumJob{std::move(subject)}; });
}

PerBand<Rendering> ask_input(Jobs& jobs, const Target& target, Priority priority) {
  return ask_all(jobs, target, priority, [](Subject subject) { return InputJob{std::move(subject)}; });
}

std::vector<double> ask_curve(Jobs& jobs, const Target& target, Priority priority) {
  if (target.color == Color::kYcbcr) {
    const auto curve =
        ask_with_chroma(jobs, target, priority, CurveJob{{target.spec, Band::kLuma}, target.chroma_rank});
    return curve ? *curve : std::vector<double>();
  }
  std::vector<double> total;
  for (const auto& curve :
       ask_all(jobs, target, priority, [](Subject subject) { return CurveJob{std::move(subject)}; })) {
    total.resize(curve->size());
    for (std::size_t k = 0; k < total.size(); ++k) total[k] += (*curve)[k];
  }
  return total;
}

std::optional<double> ask_rgb_error(Jobs& jobs, const Target& target, Priority priority,
                                    const Selection& luma, int chroma_rank) {
  const auto error =
      ask_with_chroma(jobs, target, priority, RgbErrorJob{{target.spec, Band::kLuma}, luma, chroma_rank});
  return error ? std::optional(*error) : std::nullopt;
}

std::vector<std::span<const float>> ruling_spectra(const PerBand<Spectrum>& spectra, Color color) {
  std::vector<std::span<const float>> views;
  for (const auto& spectrum : spectra) {
    if (color != Color::kYcbcr || views.empty()) views.emplace_back(*spectrum);
  }
  return views;
}

std::vector<double> ruling_spectrum(const PerBand<Spectrum>& spectra, Color color) {
  return spectra.empty() ? std::vector<double>() : pooled_spectrum(ruling_spectra(spectra, color));
}

Picture picture_of(const PerBand<Rendering>& renderings, const Target& target) {
  Picture picture{.palette = is_ratings(target.spec) ? Palette::kGaps : static_cast<Palette>(target.color)};
  for (const auto& rendering : renderings) picture.planes.push_back(part_of(rendering, rendering->plane));
  return picture;
}

double total_error(const PerBand<Rendering>& renderings) {
  double total = 0;
  for (const auto& rendering : renderings) total += rendering->error;
  return total;
}

}  // namespace svdlab::image
