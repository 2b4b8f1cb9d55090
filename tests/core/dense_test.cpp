#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/dense/jacobi.hpp"
#include "core/dense/large.hpp"
#include "core/dense/textbook.hpp"
#include "core/random.hpp"

using namespace svdlab;

namespace {

// Small whole numbers, so that the product has exactly this rank.
Dense of_rank(int rows, int columns, int rank) {
  Random random(rows * 100 + columns, Stream::kTests);
  Dense left = zeros(rows, rank), right = zeros(rank, columns);
  for (Dense* factor : {&left, &right}) {
    for (double& x : factor->values) x = static_cast<double>(random.below(9) - 4);
  }
  return multiply(left, right);
}

void check_decomposes(const Dense& a, const FullSvd& svd, double tolerance = 1e-13) {
  for (const Dense* q : {&svd.u, &svd.v}) {
    Dense products = multiply(transposed(*q), *q);
    for (int i = 0; i < q->columns; ++i) products(i, i) -= 1;
    CHECK(largest_entry(products) <= tolerance);
  }
  Dense sigma = zeros(a.rows, a.columns);
  for (int i = 0; i < std::ssize(svd.sigma); ++i) sigma(i, i) = svd.sigma[i];
  Dense residual = multiply(multiply(svd.u, sigma), transposed(svd.v));
  for (std::size_t i = 0; i < a.values.size(); ++i) residual.values[i] -= a.values[i];
  CHECK(largest_entry(residual) <= tolerance * svd.sigma.front());
  CHECK(std::is_sorted(svd.sigma.rbegin(), svd.sigma.rend()));
  CHECK(svd.sigma.back() >= 0);
}

}  // namespace

TEST_CASE("Both double SVDs give orthogonal factors of every shape, rank and scale") {
  for (const int rows : {1, 2, 5, 16, 37}) {
    for (const int columns : {1, 3, 16, 24}) {
      for (const int rank : {0, 1, 2, 40}) {
        CAPTURE(rows, columns, rank);
        Dense a = of_rank(rows, columns, rank);
        for (double& x : a.values) x *= rank == 1 ? 1e-140 : rank == 2 ? 1e140 : 1;
        check_decomposes(a, jacobi_svd(a));
        check_decomposes(a, large_svd(a));
      }
    }
  }
}

TEST_CASE("The textbook route finds the worked example's values and completes U") {
  Dense a = zeros(4, 5);
  a(0, 0) = 1, a(0, 4) = 2, a(1, 2) = 3, a(3, 1) = 4;
  const Derivation steps = derive_svd(a);
  const double expected[]{4, 3, std::sqrt(5), 0};
  for (int i = 0; i < 4; ++i) CHECK(std::abs(steps.svd.sigma[i] - expected[i]) < 1e-14);
  CHECK(steps.images.columns == 3);
  check_decomposes(a, steps.svd);
}

TEST_CASE("Forming AᵀA loses a singular value that rotations keep") {
  const Dense a{3, 2, {1, 1e-9, 0, 1, 0, 1e-9}};
  CHECK(derive_svd(a).svd.sigma[1] == 0);
  CHECK(std::abs(jacobi_svd(a).sigma[1] - 1e-9) < 1e-22);
}
