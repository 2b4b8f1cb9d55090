// The one file that compiles a double-precision SVD, as the oracle.
#include <Eigen/SVD>
#include <catch2/catch_test_macros.hpp>

#include "core/linalg/svd.hpp"
#include "tests/core/matrix_families.hpp"

using namespace svdlab;

namespace {

using Exact = Eigen::MatrixXd;

// Padding to a square adds only zeros to the spectrum, and spares compiling Jacobi's QR preconditioner.
Eigen::VectorXd exact_values(const Exact& a) {
  const Index size = std::max(a.rows(), a.cols());
  Exact square = Exact::Zero(size, size);
  square.topLeftCorner(a.rows(), a.cols()) = a;
  const Eigen::JacobiSVD<Exact, Eigen::NoQRPreconditioner> svd(square);
  return svd.singularValues().head(std::min(a.rows(), a.cols()));
}

double largest(const Exact& a) { return a.cwiseAbs().maxCoeff<Eigen::PropagateNaN>(); }

double departure_from_orthonormal(const MatrixView& q) {
  const Matrix gram = product(q, Op::kTransposed, q, Op::kPlain);
  return largest(gram.cast<double>() - Exact::Identity(q.cols(), q.cols()));
}

void check_eckart_young(const Matrix& a, Svd& svd, const Eigen::VectorXd& sigma) {
  const Index r = sigma.size();
  for (const Index rank : {Index{0}, Index{1}, r / 3, r * 3 / 4, r}) {
    CAPTURE(rank, svd.known());
    const double error = (truncate(a, svd, rank).cast<double>() - a.cast<double>()).norm();
    const double optimum = sigma.tail(r - rank).norm();
    CHECK(std::abs(error - optimum) <= std::max(1e-3 * optimum, 1e-5 * sigma.norm()));
  }
}

// Orthonormal U and V with A = U Σ Vᵀ prove the values too, so large shapes can do without the oracle.
void check_families(Index m, Index n, bool with_oracle) {
  for (const auto& [name, a] : testing::families(m, n, m + n)) {
    CAPTURE(name, m, n);
    Svd svd(a);
    const Index r = std::min(m, n);
    REQUIRE(svd.values().size() == r);
    CHECK(std::ranges::is_sorted(svd.values(), std::greater{}));
    CHECK(svd.values()[r - 1] >= 0);
    const Eigen::VectorXd values = svd.values().cast<double>();
    const Eigen::VectorXd sigma = with_oracle ? exact_values(a.cast<double>()) : values;
    if (with_oracle) CHECK(largest(values - sigma) <= 1e-5 * sigma[0]);

    check_eckart_young(a, svd, sigma);
    svd.extend(r);
    check_eckart_young(a, svd, sigma);

    REQUIRE(svd.known() == r);
    CHECK(departure_from_orthonormal(svd.u()) <= 1e-4);
    CHECK(departure_from_orthonormal(svd.v()) <= 1e-4);
    const Matrix scaled = svd.u() * svd.values().asDiagonal();
    const Matrix rebuilt = product(scaled, Op::kPlain, svd.v(), Op::kTransposed);
    CHECK((rebuilt.cast<double>() - a.cast<double>()).norm() <= 1e-5 * sigma.norm());
  }
}

}  // namespace

TEST_CASE("The SVD agrees with one in double precision") {
  const std::pair<Index, Index> shapes[] = {{1, 1}, {1, 9},   {9, 1},   {2, 2},   {3, 2},
                                            {4, 5}, {25, 15}, {19, 50}, {41, 41}, {48, 48}};
  for (const auto& [m, n] : shapes) check_families(m, n, true);
}

TEST_CASE("The SVD is accurate across panels, batches and long sums") {
  const std::pair<Index, Index> shapes[] = {{141, 141}, {150, 67}, {66, 135}, {2048, 5}, {1, 2048}};
  for (const auto& [m, n] : shapes) check_families(m, n, false);
}
