#include "web/labs/image/model/decomposition.hpp"

#include <algorithm>
#include <cmath>

namespace svdlab::image {
namespace {

double square(double value) { return value * value; }

int select_best_rank(const std::vector<double>& squared_errors, const std::vector<double>& psnr) {
  if (const auto exact = std::ranges::find(psnr, INFINITY); exact != psnr.end())
    return static_cast<int>(exact - psnr.begin());
  // Errors that differ only by rounding tie, and the smallest rank wins.
  const double max_error = std::ranges::min(squared_errors) * (1 + 1e-6);
  const auto best = std::ranges::find_if(squared_errors, [&](double error) { return error <= max_error; });
  return static_cast<int>(best - squared_errors.begin());
}

}  // namespace

std::vector<double> PsnrCurve::get_values_from_rank_one() const {
  return empty() ? values : std::vector(values.begin() + 1, values.end());
}

PsnrCurve compute_psnr_curve(const std::vector<double>& squared_errors, const PsnrReference& reference) {
  PsnrCurve curve;
  for (const double error : squared_errors) curve.values.push_back(compute_psnr(error, reference));
  if (!curve.empty()) curve.best_rank = select_best_rank(squared_errors, curve.values);
  return curve;
}

long long Decomposition::numbers_in_picture() const {
  return std::ssize(target.bands()) * static_cast<long long>(size.width) * size.height;
}

double Decomposition::get_largest_value() const {
  float largest = 0;
  for (const auto& spectrum : spectra) largest = std::max(largest, spectrum->front());
  return largest;
}

double Decomposition::get_largest_dropped_value(const Selection& selection) const {
  const int first_dropped = selection.off.empty() ? selection.rank : selection.off.front();
  float largest = 0;
  for (std::size_t channel = 0; channel < spectra.size(); ++channel) {
    const int index = is_chroma(target.bands()[channel]) ? target.chroma_rank : first_dropped;
    if (index < full_rank()) largest = std::max(largest, (*spectra[channel])[index]);
  }
  return largest;
}

int Decomposition::count_channel_rank(int channel) const {
  const double bound = kRankTolerance * get_largest_value();
  return static_cast<int>(
      std::ranges::count_if(*spectra[channel], [&](float value) { return value > bound; }));
}

int Decomposition::numerical_rank() const {
  int rank = 0;
  for (int channel = 0; channel < std::ssize(spectra); ++channel)
    rank = std::max(rank, count_channel_rank(channel));
  return rank;
}

bool Decomposition::is_lossless(const Selection& selection) const {
  return get_largest_dropped_value(selection) <= kRankTolerance * get_largest_value();
}

double Decomposition::compute_total_energy() const {
  double total = 0;
  for (const auto& spectrum : spectra) {
    for (const float value : *spectrum) total += square(value);
  }
  return total;
}

std::vector<double> Decomposition::compute_energy_curve() const {
  std::vector<double> curve(full_rank() + 1);
  for (std::size_t channel = 0; channel < spectra.size(); ++channel) {
    const bool has_fixed_rank = is_chroma(target.bands()[channel]);
    const int layer_count = has_fixed_rank ? std::min(target.chroma_rank, full_rank()) : full_rank();
    for (int index = 0; index < layer_count; ++index)
      curve[has_fixed_rank ? 0 : index + 1] += square((*spectra[channel])[index]);
  }
  const double total = compute_total_energy();
  double kept = 0;
  for (double& value : curve) {
    kept += value;
    value = total > 0 ? std::min(kept / total, 1.0) : 1;
  }
  return curve;
}

double Decomposition::compute_energy_fraction(const Selection& selection) const {
  if (is_lossless(selection)) return 1;
  double disabled_energy = 0;
  for (const std::span<const float> spectrum : ruling_spectra(spectra, target.color)) {
    for (const int index : selection.off) disabled_energy += square(spectrum[index]);
  }
  const double fraction = compute_energy_curve()[selection.rank] - disabled_energy / compute_total_energy();
  // With every layer off, the difference is rounding error.
  return fraction < 1e-14 ? 0 : fraction;
}

PsnrReference Decomposition::make_psnr_reference() const {
  return {.value_count = static_cast<double>(numbers_in_picture()), .squared_norm = compute_total_energy()};
}

double Decomposition::compute_result_psnr(double squared_error, const Selection& selection) const {
  if (input_error > 0 || selection.threshold) return compute_psnr(squared_error, make_psnr_reference());
  return compute_truncation_psnr(squared_error, make_psnr_reference(), get_largest_dropped_value(selection),
                                 get_largest_value());
}

PsnrCurve Decomposition::compute_truncation_curve(const std::vector<double>& squared_errors) const {
  const PsnrReference reference = make_psnr_reference();
  if (input_error > 0 || squared_errors.empty()) return compute_psnr_curve(squared_errors, reference);
  PsnrCurve curve;
  for (int rank = 0; rank < std::ssize(squared_errors); ++rank) {
    curve.values.push_back(compute_truncation_psnr(
        squared_errors[rank], reference, get_largest_dropped_value({.rank = rank}), get_largest_value()));
  }
  curve.best_rank = select_best_rank(squared_errors, curve.values);
  return curve;
}

std::optional<Decomposition> request_decomposition(Jobs& jobs, const Target& target, Priority priority) {
  const PerBand<Rendering> inputs = ask_input(jobs, target, priority);
  PerBand<Spectrum> spectra = ask_spectra(jobs, target, priority);
  const std::optional<double> input_error = target.color == Color::kYcbcr && is_disturbed(target.spec)
                                                ? ask_rgb_error(jobs, target, priority, {}, Selection::kAll)
                                                : total_error(inputs);
  if (inputs.empty() || spectra.empty() || !input_error) return std::nullopt;
  return Decomposition{.target = target,
                       .size = inputs.front()->plane.size,
                       .spectra = std::move(spectra),
                       .input = picture_of(inputs, target),
                       .input_error = *input_error};
}

}  // namespace svdlab::image
