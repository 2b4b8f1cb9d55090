// SSIM = (2μₐμᵦ + C₁)(2σₐᵦ + C₂) / ((μₐ² + μᵦ² + C₁)(σₐ² + σᵦ² + C₂)), from Wang, Bovik, Sheikh and
// Simoncelli, "Image quality assessment: from error visibility to structural similarity", 2004.
// The moments are taken in an 11×11 Gaussian window of deviation 1.5, and the data range is 1.
#pragma once

#include <optional>

#include "core/linalg/matrix.hpp"

namespace svdlab {

inline constexpr int kSsimWindow = 11;

// The mean over all windows that lie inside two pictures of one shape; empty when no window fits.
std::optional<double> ssim(const MatrixView& a, const MatrixView& b);

}  // namespace svdlab
