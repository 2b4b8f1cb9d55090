// PCA of ill-conditioned tables, against planted decompositions and against the Jacobi SVD.
#include <catch2/catch_test_macros.hpp>
#include <numbers>
#include <numeric>

#include "core/dense/jacobi.hpp"
#include "core/pca/pca.hpp"
#include "core/pca/scatter.hpp"
#include "core/random.hpp"

using namespace svdlab;
using Eigen::MatrixXd;

namespace {

// The processed table is u·diag(sigma)·vᵀ. `values` is the raw table, with a sample in each column.
struct Reference {
  MatrixXd values;
  MatrixXd u;
  std::vector<double> sigma;
  MatrixXd v;

  Samples get_samples() const { return {values.cols(), values.rows(), nullptr, values.data()}; }
};

// The orthonormal DCT-II vectors of these frequencies. Frequency 0 is constant, so the others have mean 0.
MatrixXd make_cosine_basis(Index length, Range frequencies) {
  MatrixXd basis(length, frequencies.count);
  for (Index j = 0; j < frequencies.count; ++j) {
    for (Index i = 0; i < length; ++i) {
      const Index phase = (2 * i + 1) * (frequencies.first + j) % (4 * length);
      basis(i, j) = std::cos(std::numbers::pi * phase / (2 * length));
    }
    basis.col(j).normalize();
  }
  return basis;
}

// The first `large_count` values are `scale` times larger than the others. The first 30 are well separated.
std::vector<double> make_spectrum(Index count, Index large_count, double scale) {
  std::vector<double> sigma(count);
  for (Index j = 0; j < count; ++j)
    sigma[j] = (j < large_count ? scale : 1) * (j < 30 ? 50 - j : 20 - 10.0 * j / count);
  return sigma;
}

Reference make_planted_table(MatrixXd u, std::vector<double> sigma, MatrixXd v) {
  MatrixXd scaled = u;
  for (Index j = 0; j < u.cols(); ++j) scaled.col(j) *= sigma[j];
  return {.values = product(v, Op::kPlain, scaled, Op::kTransposed),
          .u = std::move(u),
          .sigma = std::move(sigma),
          .v = std::move(v)};
}

// A table with mean 0, in which `large_count` features at random indices are `scale` times larger.
Reference make_table_with_large_features(Index sample_count, Index feature_count, Index large_count,
                                         double scale, Random& random) {
  const Index rank = std::min(sample_count - 1, feature_count);
  const Index small_count = feature_count - large_count;
  MatrixXd blocks = MatrixXd::Zero(feature_count, rank);
  blocks.topLeftCorner(large_count, large_count) = make_cosine_basis(large_count, {0, large_count});
  blocks.bottomRightCorner(small_count, rank - large_count) =
      make_cosine_basis(small_count, {0, rank - large_count});
  const Eigen::VectorXi order = random.permutation(feature_count);
  MatrixXd v(feature_count, rank);
  for (Index i = 0; i < feature_count; ++i) v.row(order[i]) = blocks.row(i);
  return make_planted_table(make_cosine_basis(sample_count, {1, rank}),
                            make_spectrum(rank, large_count, scale), v);
}

Reference compute_jacobi_reference(const MatrixXd& values, bool center) {
  MatrixXd table = values.transpose();
  if (center) table.rowwise() -= table.colwise().mean().eval();
  const FullSvd svd = jacobi_svd({static_cast<int>(table.rows()),
                                  static_cast<int>(table.cols()),
                                  {table.data(), table.data() + table.size()}});
  const auto to_matrix = [](const Dense& a) { return MatrixXd::Map(a.values.data(), a.rows, a.columns); };
  return {.values = values, .u = to_matrix(svd.u), .sigma = svd.sigma, .v = to_matrix(svd.v)};
}

// Compares the variance, direction and scores of each of the first `count` components that is well separated.
void check_components(Pca& pca, const Reference& expected, Index count) {
  const Samples samples = expected.get_samples();
  const std::vector<double> variances = pca.variances();
  const MatrixXd components = pca.components(samples, count).cast<double>();
  const MatrixXd scores = pca.scores(samples, {0, samples.count}, count).cast<double>();
  for (Index j = 0; j < count; ++j) {
    CAPTURE(j);
    const double sigma = expected.sigma[j];
    CHECK(std::abs(variances[j] * (samples.count - 1) / (sigma * sigma) - 1) <= 1e-4);
    const bool is_separated = (j == 0 || expected.sigma[j - 1] > 1.01 * sigma) &&
                              (j + 1 == std::ssize(expected.sigma) || sigma > 1.01 * expected.sigma[j + 1]);
    if (!is_separated) continue;
    const double cosine = components.col(j).dot(expected.v.col(j));
    CHECK(std::abs(cosine) >= 0.9999);
    CHECK((scores.row(j).transpose() / std::copysign(sigma, cosine) - expected.u.col(j)).norm() <= 1e-2);
  }
}

}  // namespace

TEST_CASE("PCA of small tables with scales up to 1e10 apart equals the Jacobi SVD") {
  Random random(1, Stream::kTests);
  for (int trial = 0; trial < 60; ++trial) {
    const Index sample_count = 3 + random.below(45);
    const Index feature_count = 2 + random.below(45);
    const bool center = trial % 3 != 0;
    CAPTURE(trial, sample_count, feature_count, center);
    MatrixXd values = random.gaussian_matrix(feature_count, sample_count).cast<double>();
    values.rowwise() += random.gaussian_matrix(1, sample_count).cast<double>().row(0);
    for (auto feature : values.rowwise()) {
      const double exponent = trial % 2 == 0 ? 10 * random.uniform() : random.below(6) == 0 ? 10 : 0;
      feature = feature.array() * std::pow(10.0, exponent) + 1e4;
    }
    const Reference expected = compute_jacobi_reference(values, center);
    Pca pca = fit_pca(expected.get_samples(), center, false);
    check_components(pca, expected, std::min(sample_count - (center ? 1 : 0), feature_count));
  }
}

TEST_CASE("Large features at any index leave the other components of a large table intact") {
  Random random(2, Stream::kTests);
  const std::pair<Index, double> cases[]{{1, 10}, {1, 30}, {1, 3e4}, {4, 1e10}, {25, 1e5}};
  for (const auto& [sample_count, feature_count] : {std::pair(300, 257), {258, 290}, {40, 600}}) {
    for (const auto& [large_count, scale] : cases) {
      CAPTURE(sample_count, feature_count, large_count, scale);
      const Reference expected =
          make_table_with_large_features(sample_count, feature_count, large_count, scale, random);
      Pca pca = fit_pca(expected.get_samples(), true, false);
      check_components(pca, expected, 28);
    }
  }
}

TEST_CASE("A mean of 1e4 that is not subtracted leaves the other components intact") {
  for (const auto& [sample_count, feature_count] : {std::pair(90, 30), {30, 90}, {280, 260}, {260, 280}}) {
    CAPTURE(sample_count, feature_count);
    const Index rank = std::min(sample_count, feature_count);
    std::vector<double> sigma = make_spectrum(rank, 0, 1);
    sigma[0] = 1e4 * std::sqrt(sample_count * feature_count);
    const Reference expected = make_planted_table(make_cosine_basis(sample_count, {0, rank}), sigma,
                                                  make_cosine_basis(feature_count, {0, rank}));
    Pca pca = fit_pca(expected.get_samples(), false, false);
    check_components(pca, expected, 20);
  }
}

TEST_CASE("A duplicated large feature adds a component without variance") {
  MatrixXd values = Random(3, Stream::kTests).gaussian_matrix(6, 50).cast<double>();
  values.row(4) *= 1e10;
  values.row(1) = 3 * values.row(4);
  const Reference expected = compute_jacobi_reference(values, true);
  Pca pca = fit_pca(expected.get_samples(), true, false);
  check_components(pca, expected, 5);
  CHECK(pca.count_nonzero_components(expected.get_samples()) == 5);
}

TEST_CASE("A feature that is a sum of others, or another plus a constant, adds no variance") {
  MatrixXd sums = (30 * Random(4, Stream::kTests).gaussian_matrix(25, 200).cast<double>()).array().round();
  sums.row(24) = sums.row(0) + sums.row(1);
  MatrixXd temperatures = 37 + Random(5, Stream::kTests).gaussian_matrix(2, 200).cast<double>().array() / 3;
  temperatures.row(1) = temperatures.row(0).array() + 273.15;
  for (const MatrixXd& values : {sums, temperatures}) {
    const Samples samples{.count = values.cols(), .features = values.rows(), .reals = values.data()};
    CHECK(fit_pca(samples, true, false).count_nonzero_components(samples) == values.rows() - 1);
  }
}

TEST_CASE("A wide table with more large features than samples still rebuilds its small features") {
  MatrixXd values = Random(6, Stream::kTests).gaussian_matrix(90, 12).cast<double>();
  values.bottomRows(60) *= 1e10;
  const Samples samples{12, 90, nullptr, values.data()};
  Pca pca = fit_pca(samples, false, false);
  const MatrixXd rebuilt = pca.project(samples, values, 12);
  CHECK((rebuilt - values).topRows(30).norm() < 1e-5 * values.topRows(30).norm());
}

TEST_CASE("A refined basis is orthonormal and rebuilds the table, also with repeated and zero variances") {
  Random random(4, Stream::kTests);
  for (int trial = 0; trial < 40; ++trial) {
    const Index sample_count = 5 + random.below(70);
    const Index feature_count = 4 + random.below(70);
    const Index component_count = std::min(sample_count, feature_count);
    const Index rank = 2 + random.below(component_count - 2);
    CAPTURE(trial, sample_count, feature_count, rank);
    std::vector<double> sigma(rank, 1);
    std::fill_n(sigma.begin(), 1 + random.below(rank - 1), trial % 2 == 0 ? 1e9 : 1e4);
    const MatrixXd v = trial % 4 < 2 ? make_cosine_basis(feature_count, {0, rank})
                                     : MatrixXd(MatrixXd::Identity(feature_count, rank));
    const Reference table = make_planted_table(make_cosine_basis(sample_count, {1, rank}), sigma, v);
    const Samples samples = table.get_samples();
    Pca pca = fit_pca(samples, true, false);
    REQUIRE(pca.is_refined());
    CHECK(pca.count_nonzero_components(samples) == rank);
    const MatrixXd components = pca.compute_double_components(samples, component_count);
    const MatrixXd overlaps = product(components, Op::kTransposed, components, Op::kPlain);
    CHECK((overlaps - MatrixXd::Identity(component_count, component_count)).norm() < 1e-10);
    const MatrixXd scores = pca.compute_double_scores(samples, {0, sample_count}, rank);
    const MatrixXd rebuilt = product(DoubleView(components.leftCols(rank)), Op::kPlain, scores, Op::kPlain);
    CHECK((rebuilt - table.values).norm() < 1e-12 * table.values.norm());
  }
}

TEST_CASE("A well-scaled table is not refined, and a refinement in steps equals one at once") {
  Random random(5, Stream::kTests);
  for (const Index feature_count : {40, 257}) {
    const Reference table = make_table_with_large_features(300, feature_count, 1, 2, random);
    CHECK(!fit_pca(table.get_samples(), true, false).is_refined());
  }
  const Reference table = make_table_with_large_features(700, 40, 2, 1e8, random);
  const Samples samples = table.get_samples();
  const Frame frame = frame_of(samples, true, false);
  Pca pca(samples, frame, Scatter(samples, {0, 40}).finish(samples, frame));
  for (int step = 0; step <= 16; ++step) pca.advance_refinement(samples, step / 16.0);
  CHECK(pca.is_refined());
  CHECK(pca.variances() == fit_pca(samples, true, false).variances());
}
