#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>
#include <utility>

#include "core/completion/baseline.hpp"
#include "core/completion/hard_impute.hpp"
#include "core/completion/ratings.hpp"
#include "core/linalg/svd.hpp"

using namespace svdlab;

namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

Completion complete(const Ratings& ratings, const CompletionOptions& options) {
  Completion state = start_completion(ratings.noisy, ratings.observed, options);
  while (state.status == CompletionStatus::kRunning) state = step(std::move(state));
  return state;
}

double rmse(const Matrix& prediction, const Ratings& ratings) {
  return held_out_rmse(prediction, ratings.noisy, ratings.observed).value_or(kNan);
}

double baseline_rmse(const Ratings& ratings) {
  return rmse(baseline_of_means(ratings.noisy, ratings.observed), ratings);
}

Index rank_of(const Matrix& a) {
  const Svd svd(a);
  return (svd.values().array() > 1e-5F * svd.values()[0]).count();
}

}  // namespace

TEST_CASE("a table of tastes has exactly that rank, and a shifted table has full rank") {
  for (const Index tastes : {1, 3, 10}) CHECK(rank_of(generate_ratings({.tastes = tastes}).clean) == tastes);
  const Matrix shifted = generate_ratings({.pattern = RatingsPattern::kShifted}).clean;
  CHECK(rank_of(shifted) == 80);
  CHECK((shifted.topLeftCorner(119, 79) == shifted.bottomRightCorner(119, 79)));
}

TEST_CASE("ratings follow their options, and each option leaves the other draws alone") {
  for (const RatingsPattern pattern : {RatingsPattern::kTastes, RatingsPattern::kShifted}) {
    const Ratings a = generate_ratings({.pattern = pattern});
    CHECK((a.noisy.array() >= 0 && a.noisy.array() <= 1).count() > 0.95 * 9600);
    CHECK(std::abs(a.observed.count() / 9600.0 - 0.6) < 0.02);
    CHECK(std::abs((a.noisy - a.clean).norm() / std::sqrt(9600.0) - 0.05) < 0.002);
    const Ratings sparser = generate_ratings({.missing = 0.7F, .pattern = pattern});
    CHECK((sparser.noisy == a.noisy));
    CHECK((a.observed || !sparser.observed).all());
    CHECK((generate_ratings({.pattern = pattern, .seed = 1}).clean != a.clean));
  }
}

TEST_CASE("the baseline adds row and column means, and only held-out cells are scored") {
  const Matrix additive{{1, 2, 6}, {3, 4, 8}};
  CHECK(baseline_of_means(additive, Mask::Constant(2, 3, true)).isApprox(additive));

  const Matrix table{{1, 2, kNan}, {3, 6, kNan}, {kNan, kNan, kNan}};
  const Matrix baseline = baseline_of_means(table, table.array().isFinite());
  CHECK(baseline.isApprox(Matrix{{0.5, 2.5, 1.5}, {3.5, 5.5, 4.5}, {2, 4, 3}}));

  CHECK(held_out_rmse(Matrix{{9, 1, 7}}, Matrix{{0, 0, 0}}, Mask{{true, false, false}}) == 5.0);
  CHECK_FALSE(held_out_rmse(additive, additive, Mask::Constant(2, 3, true)).has_value());
}

TEST_CASE("at the right rank, completion predicts tastes nearly to the noise") {
  for (std::uint32_t seed = 0; seed < 5; ++seed) {
    const Ratings ratings = generate_ratings({.seed = seed});
    const Completion result = complete(ratings, {.rank = 3});
    CHECK(result.status == CompletionStatus::kConverged);
    CHECK(rmse(result.estimate, ratings) < 0.4 * baseline_rmse(ratings));
    CHECK(rmse(result.estimate, ratings) < 1.15 * RatingsOptions().noise);
  }
}

TEST_CASE("without noise, completion recovers the table") {
  const Ratings ratings = generate_ratings({.users = 50, .items = 60, .noise = 0});
  CHECK(rmse(complete(ratings, {.max_iterations = 200, .tolerance = 1e-6}).estimate, ratings) < 1e-4);
}

TEST_CASE("no rank beats the baseline on shifted rows") {
  for (std::uint32_t seed = 0; seed < 3; ++seed) {
    const Ratings ratings =
        generate_ratings({.users = 36, .items = 24, .pattern = RatingsPattern::kShifted, .seed = seed});
    for (Index rank = 1; rank <= 24; ++rank) {
      CAPTURE(seed, rank);
      CHECK(rmse(complete(ratings, {.rank = rank}).estimate, ratings) > 0.95 * baseline_rmse(ratings));
    }
  }
}

TEST_CASE("steps lower the observed error, never read held-out cells, and stop at the limit") {
  const Ratings ratings = generate_ratings({.users = 30, .items = 20});
  const CompletionOptions options{.max_iterations = 6, .tolerance = 0};
  Completion state =
      start_completion(ratings.observed.select(ratings.noisy, kNan), ratings.observed, options);
  float previous = std::numeric_limits<float>::max();
  for (int i = 0; i < options.max_iterations; ++i) {
    CHECK(state.status == CompletionStatus::kRunning);
    state = step(std::move(state));
    const float error = (state.filled - state.estimate).norm();
    CHECK(error < previous);
    previous = error;
  }
  CHECK(state.status == CompletionStatus::kIterationLimit);
  CHECK(step(state).iterations == options.max_iterations);
  CHECK(rank_of(state.estimate) == 3);
  CHECK((state.estimate == complete(ratings, options).estimate));
}

TEST_CASE("completion handles the extremes") {
  Ratings ratings = generate_ratings({.users = 30, .items = 20});
  SECTION("a row and a column with nothing observed") {
    ratings.observed.row(4) = false;
    ratings.observed.col(7) = false;
    CHECK(rmse(complete(ratings, {}).estimate, ratings) < baseline_rmse(ratings));
  }
  SECTION("full rank keeps the baseline") {
    for (const Index rank : {20, 99}) {
      const Completion result = complete(ratings, {.rank = rank});
      CHECK(result.iterations == 1);
      CHECK(rmse(result.estimate, ratings) == baseline_rmse(ratings));
    }
  }
  SECTION("rank 0 predicts 0") { CHECK(complete(ratings, {.rank = 0}).estimate.isZero(0)); }
  SECTION("nothing missing is one truncation") {
    ratings = generate_ratings({.users = 30, .items = 20, .missing = 0});
    const Completion result = complete(ratings, {});
    Svd svd(ratings.noisy);
    CHECK(result.iterations == 1);
    CHECK(result.estimate.isApprox(truncate(ratings.noisy, svd, 3)));
  }
  SECTION("everything missing is the middle of the scale") {
    ratings = generate_ratings({.users = 30, .items = 20, .missing = 1});
    CHECK(complete(ratings, {}).estimate.isApproxToConstant(0.5F));
  }
  SECTION("a single cell") {
    ratings = generate_ratings({.users = 1, .items = 1, .missing = 0, .pattern = RatingsPattern::kShifted});
    CHECK((complete(ratings, {}).estimate == ratings.noisy));
  }
}
