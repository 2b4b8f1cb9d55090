#include "core/sparse/cholesky.hpp"

#include <catch2/catch_test_macros.hpp>

#include "core/linalg/product.hpp"
#include "core/random.hpp"

using namespace svdlab;

TEST_CASE("A Cholesky factor solves its system as rows come and go") {
  Random random(1, Stream::kTests);
  const Eigen::MatrixXd gram =
      symmetric_product(Eigen::MatrixXd(random.gaussian_matrix(30, 40).cast<double>()), Op::kPlain);
  sparse::Cholesky factor(8);
  std::vector<int> rows;
  for (int step = 0; step < 300; ++step) {
    const int row = static_cast<int>(random.below(30));
    if (const auto found = std::ranges::find(rows, row); found != rows.end()) {
      factor.remove(found - rows.begin());
      rows.erase(found);
    } else {
      rows.push_back(row);
      const Eigen::VectorXd entries = gram(rows, row);
      REQUIRE(factor.grow({entries.data(), rows.size()}));
    }
    const Eigen::VectorXd b = random.gaussian_matrix(std::ssize(rows), 1).cast<double>();
    Eigen::VectorXd x = b;
    const double form = factor.solve({x.data(), rows.size()});
    CHECK((gram(rows, rows).lazyProduct(x) - b).norm() < 1e-12);
    CHECK(std::abs(form - b.dot(x)) < 1e-12);
  }
}
