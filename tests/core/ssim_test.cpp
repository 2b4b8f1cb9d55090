#include "core/analysis/ssim.hpp"

#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>

#include "tests/core/formula_picture.hpp"

using namespace svdlab;

namespace {

double score(const Matrix& a, const Matrix& b) {
  return ssim(a, b).value_or(std::numeric_limits<double>::quiet_NaN());
}

}  // namespace

// structural_similarity(a, b, gaussian_weights=True, use_sample_covariance=False, data_range=1)
TEST_CASE("SSIM equals scikit-image's") {
  struct Case {
    Index height, width;
    double blended, negative, faint;
  };
  for (const Case& c :
       {Case{11, 11, 0.9181282, -0.9533186, 0.9441908}, Case{40, 29, 0.9286622, -0.9677570, 0.9568699},
        Case{13, 64, 0.9223949, -0.9819046, 0.9503308}}) {
    const Matrix a = formula_picture(c.height, c.width);
    const Matrix b = formula_picture(c.height, c.width, 1);
    CHECK(std::abs(score(a, 0.75F * a + 0.25F * b) - c.blended) < 1e-5);
    CHECK(std::abs(score(a, 1 - a.array()) - c.negative) < 1e-5);
    // Bright and nearly flat, where a variance in floats loses the most digits.
    CHECK(std::abs(score(0.9F + a.array() / 64, 0.95F + b.array() / 64) - c.faint) < 1e-5);
  }
}

TEST_CASE("SSIM is symmetric, and 1 for equal pictures") {
  const Matrix a = formula_picture(20, 31);
  const Matrix b = formula_picture(20, 31, 1);
  CHECK(std::abs(score(a, b) - score(b, a)) < 1e-6);
  CHECK(score(a, a) == 1);
  CHECK(score(Matrix::Zero(12, 12), Matrix::Zero(12, 12)) == 1);
}

TEST_CASE("a picture smaller than the window has no SSIM") {
  for (const Matrix& a : {formula_picture(10, 40), formula_picture(40, 10), formula_picture(1, 1)}) {
    CHECK_FALSE(ssim(a, a).has_value());
  }
}
