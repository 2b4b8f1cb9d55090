#include "core/bases/basis.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>
#include <numbers>

#include "core/linalg/product.hpp"
#include "core/random.hpp"
#include "tests/core/formula_picture.hpp"

using namespace svdlab;

namespace {

using Shape = std::array<Index, 2>;

double distance(const Matrix& a, const Matrix& b) {
  REQUIRE((a.rows() == b.rows() && a.cols() == b.cols()));
  return (a - b).cwiseAbs().maxCoeff<Eigen::PropagateNaN>();
}

}  // namespace

TEST_CASE("basis pictures are orthonormal, and coefficients are products with them") {
  const Basis basis = GENERATE(Basis::kDct, Basis::kFourier, Basis::kHaar);
  for (const auto& [h, w] : {Shape{1, 1}, {1, 6}, {5, 1}, {2, 2}, {4, 8}, {7, 6}, {3, 17}}) {
    CAPTURE(basis, h, w);
    Matrix b(h * w, h * w);
    for (Index i = 0; i < h * w; ++i) b.col(i) = basis_picture(basis, h, w, {i % h, i / h}).reshaped();
    CHECK(distance(product(b, Op::kTransposed, b, Op::kPlain), Matrix::Identity(h * w, h * w)) < 2e-6);
    const Matrix picture = formula_picture(h, w, 1);
    const Matrix products = product(b, Op::kTransposed, picture.reshaped(h * w, 1), Op::kPlain);
    CHECK(distance(analyse(basis, picture), products.reshaped(h, w)) < 5e-6);
  }
}

TEST_CASE("at any size a basis keeps the energy, inverts, and has one coefficient for a flat picture") {
  const Basis basis = GENERATE(Basis::kDct, Basis::kFourier, Basis::kHaar);
  Random random(1, Stream::kTests);
  for (const auto& [h, w] : {Shape{64, 64}, {25, 15}, {97, 101}, {91, 34}, {2039, 3}, {2, 2048}}) {
    CAPTURE(basis, h, w);
    const Matrix picture = random.uniform_matrix(h, w);
    const Matrix c = analyse(basis, picture);
    CHECK(std::abs(c.cast<double>().norm() / picture.cast<double>().norm() - 1) < 1e-6);
    CHECK(distance(synthesise(basis, c), picture) < 5e-6);
    Matrix flat = analyse(basis, Matrix::Constant(h, w, 1 / std::sqrt(static_cast<float>(h * w))));
    flat(0, 0) -= 1;
    CHECK(flat.norm() < 2e-6);
  }
}

TEST_CASE("the DCT equals SciPy's dctn with norm='ortho'") {
  const auto sample = [](Index h, Index w) {
    const Matrix c = analyse(Basis::kDct, formula_picture(h, w));
    return Matrix{{c(0, 0), c(1, 2), c(5, 3)}};
  };
  CHECK(distance(sample(6, 8), Matrix{{3.644524F, -0.347056F, -0.138360F}}) < 5e-6);
  CHECK(distance(sample(19, 23), Matrix{{10.305773F, 0.125547F, 0.077780F}}) < 5e-6);
}

TEST_CASE("Fourier coefficients are the parts of SciPy's fft2 with norm='ortho'") {
  // The real and imaginary parts of F(1, 2), F(2, −1) and F(0, 3).
  const auto sample = [](Index h, Index w) {
    const Matrix c = analyse(Basis::kFourier, formula_picture(h, w)) / std::numbers::sqrt2_v<float>;
    return Matrix{{c(1, 2), c(h - 1, w - 2), c(2, w - 1), c(h - 2, 1), c(0, 3), c(0, w - 3)}};
  };
  CHECK(distance(sample(6, 8), Matrix{{-0.406510F, 0.046551F, 0.167142F, -0.154953F, 0.126671F, 0.560966F}}) <
        5e-6);
  CHECK(distance(sample(19, 23),
                 Matrix{{0.065505F, -0.096958F, -0.246309F, 0.157563F, -0.063272F, -0.336964F}}) < 5e-6);
}

TEST_CASE("a slanted wave is one Fourier coefficient") {
  Matrix wave(12, 17);
  for (Index x = 0; x < 17; ++x) {
    for (Index y = 0; y < 12; ++y)
      wave(y, x) = std::cos(2 * std::numbers::pi * (2.0 * y / 12 + 3.0 * x / 17));
  }
  CHECK(distance(basis_picture(Basis::kFourier, 12, 17, {2, 3}), wave / wave.norm()) < 1e-6);
}

TEST_CASE("Haar pictures form a pyramid of squares") {
  const Matrix coarse{{1, 1, -1, -1}, {1, 1, -1, -1}, {1, 1, -1, -1}, {1, 1, -1, -1}};
  const Matrix fine{{0, 0, 1, 1}, {0, 0, -1, -1}, {0, 0, 0, 0}, {0, 0, 0, 0}};
  CHECK(distance(basis_picture(Basis::kHaar, 4, 4, {0, 1}), coarse / 4) < 1e-6);
  CHECK(distance(basis_picture(Basis::kHaar, 4, 4, {2, 1}), fine / 2) < 1e-6);
  CHECK(distance(basis_picture(Basis::kHaar, 1, 3, {0, 1}), Matrix{{1, 1, -2}} / std::sqrt(6.0F)) < 1e-6);
}
