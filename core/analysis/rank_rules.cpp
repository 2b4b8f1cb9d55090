#include "core/analysis/rank_rules.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstddef>
#include <numbers>

namespace svdlab {
namespace {

double aspect(int rows, int columns) {
  assert(rows > 0 && columns > 0);
  return static_cast<double>(std::min(rows, columns)) / std::max(rows, columns);
}

double lambda(double beta) {
  return std::sqrt(2 * (beta + 1) + 8 * beta / (beta + 1 + std::sqrt(beta * beta + 14 * beta + 1)));
}

// The law's mass below x = 1 + β − 2√β·cos θ. In θ its density is (2/π)·sin²θ / x, which integrates exactly.
double marchenko_pastur_mass(double beta, double theta) {
  const double root = std::sqrt(beta);
  const double angle = std::atan2((1 + root) * std::sin(theta / 2), (1 - root) * std::cos(theta / 2));
  return (root * std::sin(theta) + (1 + beta) * theta / 2 - (1 - beta) * angle) / (std::numbers::pi * beta);
}

int count_above(const std::vector<double>& sigma, double threshold) {
  if (sigma.empty()) return 0;
  const double level = std::max(threshold, kRankTolerance * sigma.front());
  return static_cast<int>(std::ranges::count_if(sigma, [level](double value) { return value > level; }));
}

}  // namespace

std::vector<double> pooled_spectrum(Spectra spectra) {
  std::vector<double> sigma(spectra.empty() ? 0 : spectra.front().size());
  for (const std::span<const float> channel : spectra) {
    assert(channel.size() == sigma.size());
    for (std::size_t i = 0; i < sigma.size(); ++i) sigma[i] += static_cast<double>(channel[i]) * channel[i];
  }
  for (double& value : sigma) value = std::sqrt(value / static_cast<double>(spectra.size()));
  return sigma;
}

int numerical_rank(Spectra spectra) { return rank_above(spectra, 0); }

std::vector<double> energy_shares(Spectra spectra) {
  const std::vector<double> sigma = pooled_spectrum(spectra);
  const int rank = count_above(sigma, 0);
  std::vector<double> shares(sigma.size() + 1, 1.0);
  double total = 0;
  for (int k = 0; k < rank; ++k) {
    shares[k] = total;
    total += sigma[k] * sigma[k];
  }
  for (int k = 0; k < rank; ++k) shares[k] /= total;
  return shares;
}

int rank_for_energy(Spectra spectra, double share) {
  const std::vector<double> shares = energy_shares(spectra);
  return static_cast<int>(std::ranges::lower_bound(shares, std::min(share, 1.0)) - shares.begin());
}

int rank_above(Spectra spectra, double threshold) { return count_above(pooled_spectrum(spectra), threshold); }

double known_noise_threshold(int rows, int columns, double noise) {
  return lambda(aspect(rows, columns)) * std::sqrt(std::max(rows, columns)) * noise;
}

double unknown_noise_threshold(int rows, int columns, Spectra spectra) {
  const std::vector<double> sigma = pooled_spectrum(spectra);
  if (sigma.empty()) return 0;
  const double median = (sigma[(sigma.size() - 1) / 2] + sigma[sigma.size() / 2]) / 2;
  const double beta = aspect(rows, columns);
  return lambda(beta) / std::sqrt(marchenko_pastur_median(beta)) * median;
}

double marchenko_pastur_median(double beta) {
  assert(beta > 0 && beta <= 1);
  constexpr int kBisections = 40;
  double low = 0;
  double high = std::numbers::pi;
  for (int i = 0; i < kBisections; ++i) {
    const double middle = (low + high) / 2;
    (marchenko_pastur_mass(beta, middle) < 0.5 ? low : high) = middle;
  }
  return 1 + beta - 2 * std::sqrt(beta) * std::cos(low);
}

}  // namespace svdlab
