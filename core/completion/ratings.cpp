#include "core/completion/ratings.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>

#include "core/bases/sinusoids.hpp"
#include "core/linalg/product.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

enum class Part : std::uint32_t { kBlends, kTastes, kProfile, kNoise, kMissing };

Random draws(const RatingsOptions& options, Part part) {
  return {options.seed, Stream::kRatings, static_cast<std::uint32_t>(part)};
}

Matrix tastes_table(const RatingsOptions& options) {
  // Most users lean to one taste. Even blends would all be alike, and all near three stars.
  constexpr float kLeaning = 3;
  Matrix blends = draws(options, Part::kBlends).gaussian_matrix(options.users, options.tastes);
  for (float& weight : blends.reshaped()) weight = std::exp(kLeaning * weight);
  for (Index user = 0; user < options.users; ++user) blends.row(user) /= blends.row(user).sum();
  const Matrix tastes = draws(options, Part::kTastes).uniform_matrix(options.items, options.tastes);
  return product(blends, Op::kPlain, tastes, Op::kTransposed);
}

Matrix shifted_table(const RatingsOptions& options) {
  constexpr float kMean = 0.5F;
  constexpr float kDeviation = 0.2F;
  const Index period = std::max(options.users, options.items);
  Random random = draws(options, Part::kProfile);
  Matrix waves = Matrix::Zero(period, 1);
  for (Index k = 1; k < period; ++k) waves(k) = random.uniform() < 0.5F ? -kDeviation : kDeviation;
  const Matrix profile = inverse_real_fourier(waves);

  Matrix table(options.users, options.items);
  for (Index item = 0; item < options.items; ++item) {
    for (Index user = 0; user < options.users; ++user) {
      table(user, item) = kMean + profile((item - user + period) % period);
    }
  }
  return table;
}

}  // namespace

Ratings generate_ratings(const RatingsOptions& options) {
  assert(options.users > 0 && options.items > 0 && options.tastes > 0);
  Ratings ratings;
  ratings.clean = options.pattern == RatingsPattern::kTastes ? tastes_table(options) : shifted_table(options);
  ratings.noisy = ratings.clean +
                  options.noise * draws(options, Part::kNoise).gaussian_matrix(options.users, options.items);
  ratings.observed =
      draws(options, Part::kMissing).uniform_matrix(options.users, options.items).array() >= options.missing;
  return ratings;
}

}  // namespace svdlab
