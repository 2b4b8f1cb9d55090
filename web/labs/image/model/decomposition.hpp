// An input with the singular values of its channels, and the ranks, energies and PSNRs that follow from them.
// The live scene and its pins use the same functions, so their numbers are comparable.
#pragma once

#include "web/labs/image/model/requests.hpp"
#include "web/view_model/psnr.hpp"

namespace svdlab::image {

// The PSNR of the plain truncation, with no threshold and no layer off, for k = 0 … r.
struct PsnrCurve {
  std::vector<double> values;
  int best_rank = 0;  // the smallest k with the highest PSNR

  bool empty() const { return values.empty(); }
  // Returns the values for k = 1 … r, as plots and the report list them.
  std::vector<double> get_values_from_rank_one() const;
};

// `squared_errors` is indexed by k. Returns an empty curve if it is empty.
PsnrCurve compute_psnr_curve(const std::vector<double>& squared_errors, const PsnrReference& reference);

// In YCbCr, a rank or a Selection applies to luma, and both chroma channels keep target.chroma_rank layers.
struct Decomposition {
  Target target;
  Size size;
  PerBand<Spectrum> spectra;
  Picture input;
  double input_error = 0;  // ‖input − clean‖², in RGB for a color input

  int full_rank() const { return std::min(size.width, size.height); }
  long long numbers_in_picture() const;

  // Counts the σ above kRankTolerance times the largest σ of any channel, so a channel that holds only
  // rounding error has rank 0.
  int count_channel_rank(int channel) const;
  // The maximum over the channels.
  int numerical_rank() const;

  // Whether every σ that `selection` drops is outside the numerical rank.
  bool is_lossless(const Selection& selection) const;
  // The fraction of Σσ² over all channels that is kept, for k = 0 … r.
  std::vector<double> compute_energy_curve() const;
  double compute_energy_fraction(const Selection& selection) const;

  PsnrReference make_psnr_reference() const;
  double compute_input_psnr() const { return compute_psnr(input_error, make_psnr_reference()); }
  double compute_result_psnr(double squared_error, const Selection& selection) const;
  // Applies the exactness rule for truncations if the input is undamaged.
  PsnrCurve compute_truncation_curve(const std::vector<double>& squared_errors) const;

 private:
  double get_largest_value() const;
  double get_largest_dropped_value(const Selection& selection) const;
  double compute_total_energy() const;
};

// Empty until every channel's input and spectrum are available.
std::optional<Decomposition> request_decomposition(Jobs& jobs, const Target& target, Priority priority);

}  // namespace svdlab::image
