#include "web/stage/grid.hpp"

#include <cmath>

#include "web/tables/notation.hpp"

namespace svdlab {
namespace {

constexpr std::size_t kMostNumbers = 1 << 16;

}  // namespace

Grid grid_of(Dense a, double rounding) {
  for (double& x : a.values) x = std::abs(x) <= rounding ? 0 : x;
  Grid grid{.heat = {{a.columns, a.rows}, Bytes(a.values.size())}, .largest = largest_entry(a)};
  for (std::size_t i = 0; i < a.values.size(); ++i) {
    const double share = a.values[i] / grid.largest;
    grid.heat.shades[i] = static_cast<std::uint8_t>(128.5 + (std::abs(share) <= 1 ? 127 * share : 0));
  }
  if (a.values.size() <= kMostNumbers) grid.numbers = std::move(a);
  return grid;
}

std::string entry_text(double value) {
  const double size = std::abs(value);
  const std::string text = printed(size >= 1e6 || size < 1 ? "%.3g"
                                   : size >= 1e3           ? "%.0f"
                                                           : "%.4g",
                                   value + 0.0);
  return replaced(replaced(replaced(replaced(text, "e-0", "e-"), "e+0", "e"), "e+", "e"), "-", "−");
}

std::string subscript(int number) {
  std::string text;
  for (const char digit : printed("%d", number)) text.append("₀").back() += digit - '0';
  return text;
}

}  // namespace svdlab
