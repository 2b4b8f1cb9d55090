#include "core/random.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace svdlab {
namespace {

constexpr Index kPairs = 256;
using Batch = Eigen::Array<float, 2 * kPairs, 1>;

// Box–Muller on a batch, so that Eigen's vector log, sine and cosine do the work.
[[gnu::noinline]] Batch gaussian_batch(Random& random) {
  Batch draws;
  for (float& draw : draws) draw = random.uniform();
  const Eigen::Array<float, kPairs, 1> radius = (-2 * draws.head<kPairs>().log()).sqrt();
  const Eigen::Array<float, kPairs, 1> angle =
      (draws.tail<kPairs>() - 0.5F) * (2 * std::numbers::pi_v<float>);
  draws.head<kPairs>() = radius * angle.cos();
  draws.tail<kPairs>() = radius * angle.sin();
  return draws;
}

}  // namespace

Matrix Random::uniform_matrix(Index rows, Index columns) {
  Matrix result(rows, columns);
  std::generate_n(result.data(), result.size(), [this] { return uniform(); });
  return result;
}

Matrix Random::gaussian_matrix(Index rows, Index columns) {
  Matrix result(rows, columns);
  for (Index start = 0; start < result.size(); start += 2 * kPairs) {
    const Batch batch = gaussian_batch(*this);
    std::copy_n(batch.data(), std::min(2 * kPairs, result.size() - start), result.data() + start);
  }
  return result;
}

Eigen::VectorXi Random::permutation(Index count) {
  Eigen::VectorXi order(count);
  for (Index i = 0; i < count; ++i) {
    order[i] = static_cast<int>(i);
    std::swap(order[i], order[below(i + 1)]);
  }
  return order;
}

}  // namespace svdlab
