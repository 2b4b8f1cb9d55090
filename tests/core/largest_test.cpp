#include "core/bases/largest.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "tests/core/formula_picture.hpp"

using namespace svdlab;

TEST_CASE("selection agrees with a stable sort by magnitude") {
  Random random(1, Stream::kTests);
  const Matrix spread = random.gaussian_matrix(23, 31);
  const Matrix crowded = 1 + 1e-5F * spread.array();
  const Matrix tied = formula_picture(23, 31).array() - 0.5F;
  for (const Matrix& c : {spread, crowded, tied, Matrix(Matrix::Zero(23, 31))}) {
    std::vector<Index> order(c.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, [&](Index i, Index j) { return std::abs(c(i)) > std::abs(c(j)); });
    for (const Index count : {0, 1, 7, 300, 712, 713}) {
      Matrix kept = Matrix::Zero(23, 31);
      std::vector<Position> positions;
      for (const Index i : std::span(order).first(count)) {
        kept(i) = c(i);
        positions.push_back({i % 23, i / 23});
      }
      CHECK((keep_largest(c, count) == kept));
      CHECK(largest_positions(c, count) == positions);
    }
  }
}

TEST_CASE("counts are clamped") {
  const Matrix c{{1, -2}};
  CHECK((keep_largest(c, 5) == c));
  CHECK(keep_largest(c, -1).isZero(0));
  CHECK(largest_positions(c, 5) == std::vector<Position>{{0, 1}, {0, 0}});
  CHECK(largest_errors(c, c, std::vector<Index>{5, 1, -1}) == std::vector{0.0, 1.0, 5.0});
}

TEST_CASE("errors from coefficients equal those of the reconstructions") {
  const Matrix clean = formula_picture(37, 24);
  const Matrix input = clean + 0.1F * Random(2, Stream::kTests).gaussian_matrix(37, 24);
  const std::vector<Index> counts{100, 0, 1, 2, 888, 101, 100, 500, 887};
  for (const Basis basis : {Basis::kDct, Basis::kFourier, Basis::kHaar}) {
    const Matrix c = analyse(basis, input);
    const std::vector<double> errors = largest_errors(c, analyse(basis, clean), counts);
    REQUIRE(errors.size() == counts.size());
    for (std::size_t i = 0; i < counts.size(); ++i) {
      const double direct = (clean - synthesise(basis, keep_largest(c, counts[i]))).squaredNorm();
      CHECK(std::abs(errors[i] - direct) < 1e-5 * direct);
    }
  }
}
