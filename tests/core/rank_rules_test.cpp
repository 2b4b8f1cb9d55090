#include "core/analysis/rank_rules.hpp"

#include <array>
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "core/linalg/product.hpp"
#include "core/linalg/svd.hpp"
#include "core/random.hpp"

using namespace svdlab;

namespace {

template <typename... Lists>
auto channels(const Lists&... lists) {
  return std::array{std::span<const float>(lists.data(), lists.size())...};
}

}  // namespace

TEST_CASE("the energy rule takes the smallest rank that reaches the share") {
  const std::vector<float> sigma{4, 2, 2, 1, 0};
  const auto spectra = channels(sigma);
  CHECK(energy_shares(spectra) == std::vector{0.0, 16.0 / 25, 20.0 / 25, 24.0 / 25, 1.0, 1.0});
  CHECK(rank_for_energy(spectra, 0) == 0);
  CHECK(rank_for_energy(spectra, 0.8) == 2);
  CHECK(rank_for_energy(spectra, 0.81) == 3);
  CHECK(rank_for_energy(spectra, 1) == 4);
}

TEST_CASE("channels pool by energy, on the scale of one channel") {
  const std::vector<float> red{7, 1};
  const std::vector<float> green{1, 1};
  const auto spectra = channels(red, green);
  CHECK(pooled_spectrum(spectra) == std::vector{5.0, 1.0});
  CHECK(energy_shares(spectra)[1] == 50.0 / 52);
  CHECK(rank_above(spectra, 5) == 0);
  CHECK(rank_above(spectra, 4.9) == 1);
  CHECK(rank_above(spectra, 0.9) == 2);
}

TEST_CASE("no rule counts rounding") {
  const std::vector<float> luma{100, 0.01F, 1e-4F, 1e-6F, 1e-7F, 1e-7F, 0};
  const std::vector<float> chroma(luma.size(), 1e-6F);
  const auto spectra = channels(luma, chroma, chroma);
  CHECK(numerical_rank(spectra) == 2);
  CHECK(rank_for_energy(spectra, 1) == 2);
  CHECK(rank_above(spectra, known_noise_threshold(7, 9, 0)) == 2);
  CHECK(rank_above(spectra, unknown_noise_threshold(7, 9, spectra)) == 2);
}

TEST_CASE("a blank picture has rank 0 by every rule") {
  const std::vector<float> zeros(3);
  const auto spectra = channels(zeros);
  CHECK(numerical_rank(spectra) == 0);
  CHECK(energy_shares(spectra) == std::vector(4, 1.0));
  CHECK(rank_for_energy(spectra, 0.95) == 0);
  CHECK(unknown_noise_threshold(3, 3, spectra) == 0);
}

TEST_CASE("the Marchenko-Pastur median equals SciPy's, by quadrature of the density") {
  CHECK(std::abs(marchenko_pastur_median(1) - 0.65277594) < 1e-7);
  CHECK(std::abs(marchenko_pastur_median(0.5) - 0.83046588) < 1e-7);
  CHECK(std::abs(marchenko_pastur_median(0.1) - 0.96656515) < 1e-7);
  CHECK(std::abs(marchenko_pastur_median(1.0 / 2048) - 0.99983724) < 1e-7);
}

TEST_CASE("a square matrix has the constants of Gavish and Donoho") {
  const std::vector<float> median_one{9, 1.5F, 0.5F, 0.25F};
  CHECK(std::abs(known_noise_threshold(4, 4, 0.5) - 2.3094) < 5e-5);
  CHECK(std::abs(unknown_noise_threshold(4, 4, channels(median_one)) - 2.8584) < 5e-5);
}

TEST_CASE("both noise thresholds find a planted rank") {
  Random random(1, Stream::kTests);
  for (const auto& [rows, columns] : {std::array{90, 90}, {200, 50}, {50, 200}}) {
    const Matrix left = random.gaussian_matrix(rows, 4);
    const Matrix right = random.gaussian_matrix(4, columns);
    Matrix a = random.gaussian_matrix(rows, columns);
    add_product(a, 0.5F, left, Op::kPlain, right, Op::kPlain);
    const Svd svd(a);
    const auto spectra = channels(svd.values());
    const double known = known_noise_threshold(rows, columns, 1);
    const double unknown = unknown_noise_threshold(rows, columns, spectra);
    CHECK(rank_above(spectra, known) == 4);
    CHECK(rank_above(spectra, unknown) == 4);
    CHECK(std::abs(unknown / known - 1) < 0.06);
  }
}
