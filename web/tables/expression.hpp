#pragma once

#include <optional>
#include <string_view>

namespace svdlab {

// Squares and their sums stay finite below this.
inline constexpr double kLargestEntry = 1e150;

// One entry of a matrix, such as -2.5e3, 1/3, sqrt(5)/2, cos(pi/6) or \frac{1}{\sqrt{2}}. Nothing if it
// cannot be read, or if its value is not finite or above kLargestEntry.
std::optional<double> evaluate(std::string_view text);

}  // namespace svdlab
