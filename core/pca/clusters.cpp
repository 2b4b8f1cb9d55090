#include "core/pca/clusters.hpp"

#include <numeric>
#include <utility>

#include "core/linalg/product.hpp"
#include "core/linalg/simd.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

constexpr int kMostRounds = 100;

// Each centre is a point, drawn in proportion to its squared distance from the centres so far.
Matrix first_centres(const Matrix& points, int clusters, Random random) {
  Matrix centres(points.rows(), clusters);
  std::vector<double> distances(points.cols(), INFINITY);
  Index chosen = random.below(points.cols());
  for (int c = 0; c < clusters; ++c) {
    centres.col(c) = points.col(chosen);
    for (Index i = 0; i < points.cols(); ++i)
      distances[i] = std::min<double>(distances[i], (points.col(i) - centres.col(c)).squaredNorm());
    double left = random.uniform() * std::accumulate(distances.begin(), distances.end(), 0.0);
    for (chosen = 0; chosen + 1 < points.cols() && left > distances[chosen]; ++chosen)
      left -= distances[chosen];
  }
  return centres;
}

// Returns whether any point changed its cluster.
bool assign(const Matrix& points, const Matrix& centres, std::vector<int>& cluster) {
  // ‖x − c‖² = ‖x‖² − 2 (cᵀx − ½‖c‖²), and the first term is the same for every c.
  const Matrix products = product(centres, Op::kTransposed, points, Op::kPlain);
  std::vector<float> halves(centres.cols());
  for (Index c = 0; c < centres.cols(); ++c) halves[c] = centres.col(c).squaredNorm() / 2;
  bool moved = false;
  for (Index i = 0; i < points.cols(); ++i) {
    int best = 0;
    for (int c = 1; c < centres.cols(); ++c)
      best = products(c, i) - halves[c] > products(best, i) - halves[best] ? c : best;
    moved |= std::exchange(cluster[i], best) != best;
  }
  return moved;
}

}  // namespace

std::vector<int> k_means(const Matrix& points, int clusters, std::uint32_t seed) {
  Matrix centres = first_centres(points, clusters, Random(seed, Stream::kClusters));
  std::vector<int> cluster(points.cols(), -1);
  for (int round = 0; round < kMostRounds && assign(points, centres, cluster); ++round) {
    Matrix sums = Matrix::Zero(points.rows(), clusters);
    std::vector<float> counts(clusters);
    for (Index i = 0; i < points.cols(); ++i)
      simd::add_scaled(&sums(0, cluster[i]), 1, &points(0, i), points.rows()), ++counts[cluster[i]];
    for (int c = 0; c < clusters; ++c) {
      if (counts[c] > 0) centres.col(c) = sums.col(c) / counts[c];
    }
  }
  return cluster;
}

}  // namespace svdlab
