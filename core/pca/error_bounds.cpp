#include "core/pca/error_bounds.hpp"

#include <cmath>
#include <numeric>

#include "core/pca/scatter.hpp"

namespace svdlab {
namespace {

// Scores are float products with an error of about 2⁻²⁴·σ₁, which is below 1e-4·σₖ if λₖ/λ₁ is at least this.
// The error of a decomposition in double is negligible in comparison.
constexpr double kMinEigenvalueRatio = 1e-6;
// With ‖E‖ at most this fraction of λₖ, a gap of 4% of λₖ gives |cos| ≥ 0.9999.
constexpr double kComponentTolerance = 5e-4;
// If ‖E‖ exceeds this fraction of the median feature's squared norm, a few large features make most of the
// later components rounding error.
constexpr double kMedianFeatureTolerance = 1e-2;
// Float components rebuild every feature with an error of about 2⁻²⁴·σ₁, so a feature whose squared norm is
// below these fractions of λ₁ is mostly lost. The second is lower because a refinement costs more there.
constexpr double kMinFeatureRatioInDouble = 1e-9;
constexpr double kMinFeatureRatioInFloat = 1e-12;

bool resolves_small_features(const Samples& samples, const Frame& frame,
                             std::span<const double> eigenvalues) {
  std::vector<double> squared_norms = compute_squared_feature_norms(frame, samples.count);
  std::erase(squared_norms, 0.0);
  if (squared_norms.empty()) return true;
  std::ranges::sort(squared_norms);
  const double median = squared_norms[(squared_norms.size() - 1) / 2];
  const double min_ratio =
      samples.components() <= kMostDoubleComponents ? kMinFeatureRatioInDouble : kMinFeatureRatioInFloat;
  return squared_norms.front() >= min_ratio * eigenvalues.front() &&
         compute_eigenvalue_error_bound(eigenvalues) <= kMedianFeatureTolerance * median;
}

}  // namespace

Index compute_max_rank(const Samples& samples, const Frame& frame) {
  Index varying_count = 0;
  bool has_nonzero_constant = false;
  for (Index j = 0; j < samples.features; ++j) {
    varying_count += frame.deviation[j] > 0 ? 1 : 0;
    has_nonzero_constant |= frame.deviation[j] == 0 && frame.mean[j] != frame.offset[j];
  }
  const bool is_centered = frame.offset == frame.mean;
  return std::min(samples.count - (is_centered ? 1 : 0), varying_count + (has_nonzero_constant ? 1 : 0));
}

double compute_eigenvalue_error_bound(std::span<const double> eigenvalues) {
  const double unit_roundoff = std::ssize(eigenvalues) <= kMostDoubleComponents ? 0x1p-53 : 0x1p-24;
  return 4 * unit_roundoff *
         std::sqrt(std::inner_product(eigenvalues.begin(), eigenvalues.end(), eigenvalues.begin(), 0.0));
}

ScatterAccuracy classify_scatter_accuracy(const Samples& samples, const Frame& frame,
                                          std::span<const double> eigenvalues) {
  using enum ScatterAccuracy;
  const Index max_rank = compute_max_rank(samples, frame);
  if (max_rank == 0) return kSufficient;
  const double last_guaranteed = eigenvalues[std::min(kGuaranteedComponentCount, max_rank) - 1];
  // Bytes share one scale, so only the guaranteed components are checked for them.
  const bool has_bytes = samples.bytes != nullptr;
  if (!has_bytes && !resolves_small_features(samples, frame, eigenvalues)) return kInsufficient;
  if (samples.components() <= kMostDoubleComponents) {
    const double smallest = has_bytes ? last_guaranteed : eigenvalues[max_rank - 1];
    return smallest >= kMinEigenvalueRatio * eigenvalues.front() ? kSufficient : kInsufficient;
  }
  const double bound = compute_eigenvalue_error_bound(eigenvalues);
  if (bound <= kVarianceTolerance * last_guaranteed) return kSufficient;
  return bound <= kComponentTolerance * last_guaranteed ? kComponentsOnly : kInsufficient;
}

}  // namespace svdlab
