#include "core/random.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

using namespace svdlab;

TEST_CASE("Gaussian draws have the moments of a normal law") {
  const Eigen::ArrayXXd x = Random(1, Stream::kTests).gaussian_matrix(500, 401).cast<double>();
  CHECK(std::abs(x.mean()) < 0.01);
  CHECK(std::abs(x.square().mean() - 1) < 0.01);
  CHECK(std::abs(x.square().square().mean() - 3) < 0.08);
}

TEST_CASE("seeds, streams and parts are uncorrelated") {
  const Matrix base = Random(1, Stream::kTests).gaussian_matrix(200, 200);
  for (Random other : {Random(2, Stream::kTests), Random(1, Stream::kTurn), Random(1, Stream::kTests, 1)}) {
    CHECK(std::abs(base.cwiseProduct(other.gaussian_matrix(200, 200)).mean()) < 0.02F);
  }
}

TEST_CASE("a permutation holds every index once") {
  Eigen::VectorXi order = Random(3, Stream::kTests).permutation(97);
  CHECK_FALSE(std::ranges::is_sorted(order));
  std::ranges::sort(order);
  CHECK(order == Eigen::VectorXi::LinSpaced(97, 0, 96));
}
