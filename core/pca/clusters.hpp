// k-means: Lloyd, "Least squares quantization in PCM" (1982), from the start of Arthur and Vassilvitskii,
// "k-means++: the advantages of careful seeding" (2007).
#pragma once

#include <cstdint>
#include <vector>

#include "core/linalg/matrix.hpp"

namespace svdlab {

// The cluster of each column of `points`. Some clusters stay empty if there are too few distinct points.
std::vector<int> k_means(const Matrix& points, int clusters, std::uint32_t seed);

}  // namespace svdlab
