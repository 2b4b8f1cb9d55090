#include "core/analysis/ssim.hpp"

#include <array>
#include <cassert>
#include <cmath>

namespace svdlab {
namespace {

constexpr int kRadius = kSsimWindow / 2;
constexpr double kDeviation = 1.5;
constexpr float kC1 = 0.01F * 0.01F;
constexpr float kC2 = 0.03F * 0.03F;

// The sum of two mid-greys. Moments about it lose fewer digits when a variance is taken.
constexpr float kCentre = 1;

// By distance from the middle of the window.
using Weights = std::array<float, kRadius + 1>;
using Taps = std::array<const float*, kSsimWindow>;

Weights gaussian_weights() {
  const auto bell = [](int x) { return std::exp(-x * x / (2 * kDeviation * kDeviation)); };
  double total = 0;
  for (int x = -kRadius; x <= kRadius; ++x) total += bell(x);
  Weights weights{};
  for (int x = 0; x <= kRadius; ++x) weights[x] = static_cast<float>(bell(x) / total);
  return weights;
}

// The weighted sum of eleven runs of `count` values.
void blur(const Weights& w, const Taps& taps, Index count, float* result) {
  const auto tap = [&](int x) { return Eigen::Map<const Eigen::ArrayXf>(taps[kRadius + x], count); };
  Eigen::Map<Eigen::ArrayXf>(result, count) = w[5] * (tap(-5) + tap(5)) + w[4] * (tap(-4) + tap(4)) +
                                              w[3] * (tap(-3) + tap(3)) + w[2] * (tap(-2) + tap(2)) +
                                              w[1] * (tap(-1) + tap(1)) + w[0] * tap(0);
}

// With s = a + b and d = a − b, each factor of SSIM is 1 − 2D / (S + D + 2C), where S and D are their squared
// means or their variances. That takes four moments, not five, and equal pictures give exactly 1.
float sum_of_ssim(const Eigen::ArrayX4f& moments) {
  const auto mean_s = (moments.col(0) + kCentre).square();
  const auto mean_d = moments.col(1).square();
  const auto variance_s = moments.col(2) - moments.col(0).square();
  const auto variance_d = moments.col(3) - mean_d;
  return ((1 - 2 * mean_d / (mean_s + mean_d + 2 * kC1)) *
          (1 - 2 * variance_d / (variance_s + variance_d + 2 * kC2)))
      .sum();
}

}  // namespace

std::optional<double> ssim(const MatrixView& a, const MatrixView& b) {
  assert(a.rows() == b.rows() && a.cols() == b.cols());
  const Index rows = a.rows() - kSsimWindow + 1;
  const Index columns = a.cols() - kSsimWindow + 1;
  if (rows < 1 || columns < 1) return std::nullopt;

  const Weights weights = gaussian_weights();
  Eigen::ArrayX4f powers(a.rows(), 4);   // s, d, s² and d² of one column
  Matrix recent(4 * rows, kSsimWindow);  // the same, blurred downwards, for the last eleven columns
  Eigen::ArrayX4f moments(rows, 4);
  Taps taps{};
  double total = 0;
  for (Index j = 0; j < a.cols(); ++j) {
    powers.col(0) = a.col(j).array() + b.col(j).array() - kCentre;
    powers.col(1) = a.col(j).array() - b.col(j).array();
    powers.rightCols<2>() = powers.leftCols<2>().square();
    for (Index power = 0; power < 4; ++power) {
      for (int t = 0; t < kSsimWindow; ++t) taps[t] = &powers(t, power);
      blur(weights, taps, rows, &recent(power * rows, j % kSsimWindow));
    }
    if (j + 1 < kSsimWindow) continue;
    for (int t = 0; t < kSsimWindow; ++t) taps[t] = &recent(0, (j - t) % kSsimWindow);
    blur(weights, taps, moments.size(), moments.data());
    total += sum_of_ssim(moments);
  }
  return total / static_cast<double>(rows * columns);
}

}  // namespace svdlab
