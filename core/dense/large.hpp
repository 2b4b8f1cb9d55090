// Large matrices of doubles. Eigen's code is heavy, so only workers call these.
#pragma once

#include "core/dense/dense.hpp"

namespace svdlab {

// Gu and Eisenstat, "A divide-and-conquer algorithm for the bidiagonal SVD" (1995).
FullSvd large_svd(const Dense& a);

Dense large_multiply(const Dense& a, const Dense& b);
Dense large_gram(const Dense& a);

}  // namespace svdlab
