// The shared PSNR, and the parser of displayed numbers on which the consistency tests depend.
#include "tests/engine/consistency.hpp"

#include <cmath>

#include "web/view_model/psnr.hpp"

using namespace svdlab;

TEST_CASE("a displayed number matches only the values that round to it", "[consistency]") {
  const auto numbers =
      parse_displayed_numbers("σ₁ = *1,025*, −3.50 dB, 2e-07, 24.6% or over 99.99%: exact at rank-12.");
  REQUIRE(numbers.size() == 7);
  const double matching[]{1025.4, -3.504, 2.4e-7, 0.2464, 0.99999, INFINITY, 12};
  const double differing[]{1025.6, 3.5, 2.6e-7, 0.2466, 1, 140, -12};
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    CAPTURE(numbers[index].text);
    CHECK(numbers[index].matches(matching[index]));
    CHECK(!numbers[index].matches(differing[index]));
    CHECK(!numbers[index].matches(NAN));
  }
}

TEST_CASE("a PSNR is exact by the bound of the numerical rank, and not by its size", "[consistency]") {
  const PsnrReference reference{.value_count = 100, .squared_norm = 25};
  CHECK(is_near(compute_psnr(1, reference), 20, 1e-12));
  CHECK(is_near(compute_psnr(1e-8, reference), 100, 1e-9));
  CHECK(std::isinf(compute_psnr(2e-9, reference)));
  CHECK(std::isinf(compute_psnr(0, {.value_count = 100})));
  CHECK(std::isnan(compute_psnr(NAN, reference)));
  CHECK(is_near(compute_psnr(4, {.value_count = 100, .squared_norm = 25, .peak = 20}), 40, 1e-12));
  CHECK(std::isinf(compute_truncation_psnr(1e-8, reference, 3e-5, 4)));
  CHECK(is_near(compute_truncation_psnr(1e-9, reference, 3e-5, 2), 110, 1e-9));
  CHECK(compute_psnr_gain(INFINITY, INFINITY) == 0);
  CHECK(format_psnr(-3.26) == "−3.3 dB");
  CHECK(format_psnr(INFINITY) == "exact");
  CHECK(format_psnr(NAN).empty());
}
