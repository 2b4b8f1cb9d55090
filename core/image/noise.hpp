// Noise is defined on red, green and blue, so that RGB and YCbCr decompose the same noisy picture.
// Nothing is clipped.
#pragma once

#include <cstdint>

#include "core/image/band.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

Matrix add_gaussian_noise(const Matrix& picture, float deviation, std::uint32_t seed, Band band);

// Each pixel turns black or white with probability `share`. A larger share keeps a smaller one's specks.
Matrix add_specks(Matrix picture, float share, std::uint32_t seed, Band band);

}  // namespace svdlab
