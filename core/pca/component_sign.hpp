#pragma once

#include <algorithm>
#include <cmath>

#include "core/linalg/matrix.hpp"

namespace svdlab {

// The factor, 1 or −1, that makes the largest entry of `component` positive, as in scikit-learn. Among
// entries that nearly tie the first decides, so that rounding errors do not flip the sign.
template <class Real>
Real compute_component_sign(const Real* component, Index count) {
  Real max_abs = 0;
  for (Index i = 0; i < count; ++i) max_abs = std::max(max_abs, std::abs(component[i]));
  const Real* const leading_entry =
      std::find_if(component, component + count, [&](Real x) { return std::abs(x) >= 0.9999F * max_abs; });
  return *leading_entry < 0 ? -1 : 1;
}

}  // namespace svdlab
