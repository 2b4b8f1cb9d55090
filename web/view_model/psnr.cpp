#include "web/view_model/psnr.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/analysis/rank_rules.hpp"
#include "web/scene/text.hpp"

namespace svdlab {
namespace {

double compute_finite_psnr(double squared_error, const PsnrReference& reference) {
  const double positive_error = std::max<double>(squared_error, std::numeric_limits<float>::min());
  return 10 * std::log10(reference.value_count * reference.peak * reference.peak / positive_error);
}

}  // namespace

double compute_psnr(double squared_error, const PsnrReference& reference) {
  const bool is_exact = squared_error <= kRankTolerance * kRankTolerance * reference.squared_norm;
  return is_exact ? INFINITY : compute_finite_psnr(squared_error, reference);
}

double compute_truncation_psnr(double squared_error, const PsnrReference& reference,
                               double largest_dropped_value, double largest_value) {
  const bool is_exact = largest_dropped_value <= kRankTolerance * largest_value;
  return is_exact ? INFINITY : compute_finite_psnr(squared_error, reference);
}

double compute_psnr_gain(double psnr, double baseline_psnr) {
  return psnr == baseline_psnr ? 0 : psnr - baseline_psnr;
}

std::string format_psnr(double psnr) {
  if (std::isnan(psnr)) return "";
  if (std::isinf(psnr)) return "exact";
  return printed("%s%.1f dB", psnr <= -0.05 ? "−" : "", std::abs(psnr));
}

}  // namespace svdlab
