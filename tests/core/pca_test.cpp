#include "core/pca/pca.hpp"

#include <catch2/catch_test_macros.hpp>
#include <numeric>
#include <set>

#include "core/pca/clusters.hpp"
#include "core/pca/scatter.hpp"
#include "core/random.hpp"

using namespace svdlab;

namespace {

// Bytes with a strong common factor and a constant first feature.
std::vector<std::uint8_t> correlated_bytes(Index count, Index features) {
  Random random(7, Stream::kTests);
  std::vector<std::uint8_t> bytes;
  for (Index i = 0; i < count; ++i) {
    const Index common = random.below(128);
    for (Index j = 0; j < features; ++j) bytes.push_back(j == 0 ? 201 : common + random.below(j % 127 + 2));
  }
  return bytes;
}

// Orthonormal components whose scores are uncorrelated, with the stated variances, which sum to the table's.
void check_is_pca(const Samples& samples, bool center, bool scale) {
  CAPTURE(samples.count, samples.features, center, scale);
  Pca pca = fit_pca(samples, center, scale);
  const Index r = samples.components();
  const std::vector<double> variances = pca.variances();
  REQUIRE(std::ssize(variances) == r);
  CHECK(std::is_sorted(variances.rbegin(), variances.rend()));
  const Matrix v = pca.components(samples, r), scores = pca.scores(samples, {0, samples.count}, r);
  const Matrix overlaps = product(v, Op::kTransposed, v, Op::kPlain),
               products = product(scores, Op::kPlain, scores, Op::kTransposed);
  double oblique = 0, correlated = 0, total = 0;
  for (Index j = 0; j < r; ++j) {
    for (Index i = 0; i < r; ++i) {
      oblique = std::max(oblique, std::abs(overlaps(i, j) - (i == j ? 1.0 : 0.0)));
      correlated =
          std::max(correlated, std::abs(products(i, j) / (samples.count - 1) - (i == j ? variances[i] : 0)));
    }
  }
  for (const double z : framed(samples, pca.frame(), {0, samples.count}, {0, samples.features}).reshaped())
    total += z * z;
  total *= pca.frame().unit * pca.frame().unit / (samples.count - 1);
  CHECK(oblique < 1e-5);
  CHECK(correlated <= 5e-6 * total);
  CHECK(std::abs(std::accumulate(variances.begin(), variances.end(), 0.0) - total) <= 5e-6 * total);
}

}  // namespace

TEST_CASE("PCA decorrelates tall and wide tables, in double and in float") {
  for (const auto& [count, features] : {std::pair(2, 1), {601, 13}, {9, 70}, {270, 259}, {258, 263}}) {
    const std::vector<std::uint8_t> bytes = correlated_bytes(count, features);
    const std::vector<double> reals(bytes.begin(), bytes.end());
    check_is_pca({count, features, bytes.data()}, true, false);
    check_is_pca({count, features, nullptr, reals.data()}, true, true);
    if (count * features < 10000) check_is_pca({count, features, bytes.data()}, false, true);
  }
}

TEST_CASE("A table of equal rows has no variance, and still an orthonormal basis") {
  const std::vector<double> reals(std::size_t{260} * 260, 0.1);
  check_is_pca({260, 260, nullptr, reals.data()}, true, true);
  check_is_pca({3, 8, nullptr, reals.data()}, true, false);
}

TEST_CASE("A mean a million times the spread changes no variance") {
  const std::vector<std::uint8_t> bytes = correlated_bytes(300, 20);
  std::vector<double> reals(bytes.begin(), bytes.end());
  for (double& x : reals) x += 1e8 + 0.1;
  const auto near = fit_pca({300, 20, bytes.data()}, true, false).variances(),
             far = fit_pca({300, 20, nullptr, reals.data()}, true, false).variances();
  for (int i = 0; i < 20; ++i) CHECK(std::abs(near[i] - far[i]) < 1e-9 * near[0]);
}

TEST_CASE("Integer sums are the same in slices and in shares, and do not overflow") {
  const std::vector<std::uint8_t> bytes = correlated_bytes(1100, 37);
  const Samples samples{1100, 37, bytes.data()};
  const Frame frame = frame_of(samples, true, false);
  std::vector<double> joined;
  for (const int part : {0, 1}) {
    Scatter scatter(samples, triangle_share(37, part, 2));
    scatter.advance(samples, frame, 0.33);
    for (const double x : scatter.finish(samples, frame)) joined.push_back(x);
  }
  CHECK(joined == Scatter(samples, {0, 37}).finish(samples, frame));

  std::vector<std::uint8_t> dark(140'000);
  dark[0] = 255;
  CHECK(std::abs(fit_pca({140'000, 1, dark.data()}, true, false).variances()[0] - 255.0 * 255 / 140'000) <
        1e-9);
}

TEST_CASE("k-means finds planted clusters") {
  Matrix points = Random(3, Stream::kTests).gaussian_matrix(3, 90);
  for (Index i = 0; i < 90; ++i) points(i % 3, i) += 100;
  const std::vector<int> cluster = k_means(points, 3, 1);
  CHECK(std::set(cluster.begin(), cluster.end()).size() == 3);
  for (Index i = 3; i < 90; ++i) CHECK(cluster[i] == cluster[i % 3]);
}
