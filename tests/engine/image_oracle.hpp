// Recomputes the image lab's report from its exported arrays, in double precision and by direct formulas.
#pragma once

#include "tests/engine/consistency.hpp"
#include "web/labs/image/model/params.hpp"

namespace svdlab::image {

// What a scene asks for, read from its keys and its report without the lab's model.
struct ExpectedSettings {
  ExpectedSettings(const Scene& scene, const Json& report);

  // The number of leading layers of `channel`, including those that are off.
  int get_channel_limit(int channel) const { return is_ycbcr && channel > 0 ? chroma_rank : rank; }
  std::vector<int> list_layers(int channel) const;
  bool is_plain() const { return !is_thresholded && disabled_layers.empty(); }

  int height;
  int width;
  int rank;
  int chroma_rank;
  int channel_count;
  bool is_ycbcr;
  bool is_ratings;
  bool has_gaps;
  bool is_thresholded;
  std::vector<int> disabled_layers;  // indices below `rank`
};

void check_report_against_arrays(const Scene& scene, const Json& report,
                                 const std::map<std::string, NpyArray>& arrays);

// Checks the 8-bit left side of the Factors view against the product of the exported factors.
void check_factor_product(const Plane& plane, const Scene& scene, int channel, const std::vector<int>& layers,
                          const std::map<std::string, NpyArray>& arrays);

// Returns the PSNRs of the DCT, Fourier and Haar bases with `count` coefficients for each channel, without a
// threshold. An entry is NaN where rounding decides which coefficients are kept.
std::vector<double> compute_basis_psnrs(const std::map<std::string, NpyArray>& arrays, int count);

// Whether two PSNRs describe the same error, to the precision of float32 arrays.
bool is_same_psnr(double actual, double expected);

}  // namespace svdlab::image
