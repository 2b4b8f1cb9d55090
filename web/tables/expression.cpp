#include "web/tables/expression.hpp"

#include <cmath>
#include <cstdlib>
#include <numbers>
#include <string>

#include "web/scene/text.hpp"

namespace svdlab {
namespace {

// Also bounds the depth of the recursion.
constexpr std::size_t kLongest = 120;

// Recursive descent. A mistake gives NaN, which every later step passes on.
class Parser {
 public:
  explicit Parser(std::string_view text) : rest_(text) {}

  double whole() {
    const double value = sum();
    return trimmed(rest_).empty() ? value : NAN;
  }

 private:
  bool take(std::string_view word) {
    rest_ = trimmed(rest_);
    if (!rest_.starts_with(word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  bool take_minus() { return take("-") || take("−"); }

  double sum() {
    for (double value = product();;) {
      const bool minus = take_minus();
      if (!minus && !take("+")) return value;
      value += minus ? -product() : product();
    }
  }

  double product() {
    for (double value = power();;) {
      if (take("/")) {
        value /= power();
        // 1/2√3 could mean two things.
        if (root_follows()) return NAN;
      } else if (take("*") || take("\\cdot") || root_follows()) {
        value *= power();
      } else {
        return value;
      }
    }
  }

  bool root_follows() const {
    return rest_.starts_with("√") || rest_.starts_with("\\sqrt") || rest_.starts_with("sqrt");
  }

  double power() {
    if (take_minus()) return -power();
    take("+");
    const double base = atom();
    if (!take("^") && !take("**")) return base;
    const double exponent = power();
    return std::isnan(base + exponent) ? NAN : std::pow(base, exponent);
  }

  double group(std::string_view close) {
    const double value = sum();
    return take(close) ? value : NAN;
  }

  double atom() {
    if (take("(")) return group(")");
    if (take("{")) return group("}");
    for (const char* prefix : {"np.", "math.", "\\"}) take(prefix);
    if (take("pi") || take("π")) return std::numbers::pi;
    if (take("sqrt") || take("√")) return std::sqrt(atom());
    if (take("cos(")) return std::cos(group(")"));
    if (take("sin(")) return std::sin(group(")"));
    if (take("frac{") || take("dfrac{") || take("tfrac{")) {
      const double numerator = group("}");
      return take("{") ? numerator / group("}") : NAN;
    }
    const std::string digits(rest_.substr(0, rest_.find_first_not_of("0123456789.eE+-")));
    char* end = nullptr;
    const double value = std::strtod(digits.c_str(), &end);
    rest_.remove_prefix(end - digits.c_str());
    return end == digits.c_str() ? NAN : value;
  }

  std::string_view rest_;
};

}  // namespace

std::optional<double> evaluate(std::string_view text) {
  const double value = text.size() <= kLongest ? Parser(text).whole() : NAN;
  return std::abs(value) <= kLargestEntry ? std::optional(value + 0.0) : std::nullopt;
}

}  // namespace svdlab
