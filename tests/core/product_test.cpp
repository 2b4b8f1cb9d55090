#include "core/linalg/product.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>

#include "core/random.hpp"

using namespace svdlab;

namespace {

// Small whole numbers, so that every order of summation gives exactly the same result.
Matrix integers(Random& random, Index rows, Index columns) {
  Matrix m(rows, columns);
  for (float& entry : m.reshaped()) entry = random.below(17) - 8;
  return m;
}

}  // namespace

TEST_CASE("add_product follows the definition, on blocks of larger matrices") {
  Random random(1, Stream::kTests);
  // Empty, ragged, and beyond each block size.
  const std::array<Index, 3> shapes[] = {{0, 3, 2},   {3, 0, 2},   {3, 2, 0},    {1, 1, 1},
                                         {8, 4, 4},   {7, 3, 5},   {37, 29, 1},  {1, 50, 33},
                                         {50, 1, 33}, {531, 9, 6}, {9, 1031, 5}, {25, 14, 263}};
  for (const auto [m, n, k] : shapes) {
    for (const Op op_a : {Op::kPlain, Op::kTransposed}) {
      for (const Op op_b : {Op::kPlain, Op::kTransposed}) {
        CAPTURE(m, n, k, op_a, op_b);
        const Matrix left = integers(random, m + 2, k + 2), right = integers(random, k + 2, n + 2);
        const Matrix a = op_a == Op::kPlain ? left : Matrix(left.transpose());
        const Matrix b = op_b == Op::kPlain ? right : Matrix(right.transpose());
        const MatrixView inner_a = a.block(1, 1, a.rows() - 2, a.cols() - 2);
        const MatrixView inner_b = b.block(1, 1, b.rows() - 2, b.cols() - 2);
        const Matrix exact = left.block(1, 1, m, k).lazyProduct(right.block(1, 1, k, n));
        CHECK((product(inner_a, op_a, inner_b, op_b) == exact));

        Matrix c = integers(random, m + 2, n + 2), expected = c;
        expected.block(1, 1, m, n) -= 0.5F * exact;
        add_product(c.block(1, 1, m, n), -0.5F, inner_a, op_a, inner_b, op_b);
        CHECK((c == expected));
      }
    }
  }
}

TEST_CASE("A long sum of equal terms does not drift") {
  const Matrix a = Matrix::Constant(8192, 1, 0.7F);
  const double exact = 8192.0 * 0.7F * 0.7F;
  CHECK(std::abs(product(a, Op::kTransposed, a, Op::kPlain)(0, 0) - exact) < 4e-6 * exact);
}

TEST_CASE("Symmetric products and those of doubles follow the definition") {
  Random random(2, Stream::kTests);
  const std::array<Index, 2> shapes[] = {{0, 2}, {1, 1}, {5, 3}, {13, 131}, {64, 9}, {261, 2}, {1031, 3}};
  for (const auto [rows, depth] : shapes) {
    CAPTURE(rows, depth);
    const Matrix a = integers(random, rows, depth), b = integers(random, depth, 7), turned = a.transpose();
    const Matrix square = a.lazyProduct(turned);
    CHECK((symmetric_product(a, Op::kPlain) == square));
    CHECK((symmetric_product(turned, Op::kTransposed) == square));

    // Beyond float's digits, and still exact.
    constexpr double kFactor = 0x1p18 + 1;
    const Eigen::MatrixXd precise = kFactor * a.cast<double>(), right = kFactor * b.cast<double>();
    CHECK((symmetric_product(precise, Op::kPlain) == kFactor * kFactor * square.cast<double>()));
    CHECK((product(precise, Op::kPlain, right, Op::kPlain) == precise.lazyProduct(right)));
    CHECK((product(right, Op::kTransposed, precise, Op::kTransposed) ==
           precise.lazyProduct(right).transpose()));
  }
}
