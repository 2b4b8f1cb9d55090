// The peak signal-to-noise ratio of every lab, 10·log₁₀(n·peak² / ‖result − reference‖²), and its text.
//
// An exact result has a PSNR of +∞. Exactness uses kRankTolerance, the bound of the numerical rank:
// - a truncated SVD of the reference itself is exact when every dropped σ is at most kRankTolerance·σ₁;
// - any other result is exact when ‖result − reference‖ ≤ kRankTolerance·‖reference‖, in the Frobenius norm.
// A high PSNR alone does not make a result exact.
#pragma once

#include <string>

namespace svdlab {

// The data that a result is compared with.
struct PsnrReference {
  double value_count = 0;   // n, over all channels
  double squared_norm = 0;  // the sum of the squared values; it only scales the bound for an exact result
  double peak = 1;
};

// Returns +∞ if the result is exact, and NaN if `squared_error` is NaN.
double compute_psnr(double squared_error, const PsnrReference& reference);

// For a truncated SVD of the reference itself. Returns +∞ if and only if `largest_dropped_value` does not
// count toward the numerical rank of a matrix whose σ₁ is `largest_value`.
double compute_truncation_psnr(double squared_error, const PsnrReference& reference,
                               double largest_dropped_value, double largest_value);

// Returns `psnr` − `baseline_psnr` in dB: 0 if both are exact, and ±∞ if only one is.
double compute_psnr_gain(double psnr, double baseline_psnr);

// Returns "24.6 dB" for a PSNR or a finite gain, "exact" for +∞, and an empty string for NaN (unavailable).
std::string format_psnr(double psnr);

}  // namespace svdlab
