#include "core/analysis/error_curve.hpp"

#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/linalg/product.hpp"
#include "core/random.hpp"

using namespace svdlab;

TEST_CASE("the error curve equals the error of each truncation, and is least at a planted rank") {
  Random random(1, Stream::kTests);
  for (const auto& [rows, columns] : {std::array<Index, 2>{30, 21}, {21, 30}, {21, 300}, {1, 7}, {1, 1}}) {
    const Matrix left = random.gaussian_matrix(rows, 3);
    const Matrix clean = product(left, Op::kPlain, random.gaussian_matrix(3, columns), Op::kPlain);
    const Matrix noise = 0.1F * random.gaussian_matrix(rows, columns);
    const Matrix input = clean + noise;
    const Index r = std::min(rows, columns);
    Svd svd(input);
    const auto curve =
        error_curve(svd.values(), noise_terms(input, clean, svd, 0, r), squared_distance(input, clean));
    REQUIRE(std::ssize(curve) == r + 1);
    for (Index k = 0; k <= r; ++k) {
      const double direct = (clean - truncate(input, svd, k)).squaredNorm();
      CHECK(std::abs(curve[k] - direct) <= 1e-4 * direct);
    }
    CHECK(std::ranges::min_element(curve) - curve.begin() == std::min<Index>(3, r));
  }
}

TEST_CASE("noise terms can be taken in slices") {
  Random random(2, Stream::kTests);
  const Matrix clean = random.gaussian_matrix(25, 20), input = clean + random.gaussian_matrix(25, 20);
  Svd svd(input);
  Vector sliced(20);
  for (Index first = 0; first < 20; first += 8) {
    const Vector slice = noise_terms(input, clean, svd, first, 8);
    REQUIRE(slice.size() == std::min<Index>(8, 20 - first));
    sliced.segment(first, slice.size()) = slice;
  }
  CHECK(sliced.isApprox(noise_terms(input, clean, svd, 0, 20), 1e-5F));
  CHECK(noise_terms(input, clean, svd, 20, 8).size() == 0);
}

TEST_CASE("without noise the curve is the tail of the energy, however small") {
  CHECK(error_curve(Vector{{4, 3, 0x1p-40F, 0}}, {}, 0) == std::vector{25.0, 9.0, 0x1p-80, 0.0, 0.0});
}

TEST_CASE("rounding cannot make an error negative") {
  // The second layer is the whole noise, and its term is one rounding too large.
  CHECK(error_curve(Vector{{2, 1}}, Vector{{0, std::nextafter(1.0F, 2.0F)}}, 1)[1] == 0);
}
