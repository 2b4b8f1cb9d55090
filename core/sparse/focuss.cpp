#include <utility>

#include "core/linalg/product.hpp"
#include "core/sparse/support.hpp"

namespace svdlab::sparse {
namespace {

constexpr int kMostIterations = 20;
constexpr float kSettled = 1e-2F, kDropped = 1e-3F;  // as shares of the largest coefficient

// Solves (A + λI) · u = y through A + λI = L · Lᵀ, a column of L at a time. A has only float's digits, so
// the double precision of cholesky.hpp would add nothing.
[[gnu::noinline]] Vector solve_regularised(Matrix a, float lambda, Vector y) {
  const Index n = a.rows();
  // Below this, the rounding of a product could make the matrix indefinite.
  a.diagonal().array() += std::max(lambda, 1e-6F * a.trace());
  std::vector<Multiple> terms(n);
  Vector reciprocals(n);
  for (Index j = 0; j < n; ++j) {
    for (Index k = 0; k < j; ++k) terms[k] = {&a(0, k), -a(j, k)};
    terms[j] = {&a(0, j), 1};
    // Whole blocks are quicker, and what they leave above the diagonal never reaches an entry below it.
    const Index first = j / kAtomBlock * kAtomBlock;
    combine(&a(0, j), std::span(terms).first(j + 1), n, first);
    if (!(a(j, j) > 0)) return Vector::Zero(n);
    reciprocals[j] = 1 / std::sqrt(a(j, j));
    std::fill(&a(first, j), &a(j, j) + 1, 0.0F);
    a.col(j).tail(n - first) *= reciprocals[j];
    y[j] *= reciprocals[j];
    scaled_sum(&y[first], &y[first], -y[j], &a(first, j), n - first);
  }
  for (Index j = n; j-- > 0;) {
    const Index first = j / kAtomBlock * kAtomBlock;
    y[j] = (y[j] - inner(&a(first, j), &y[first], n - first)) * reciprocals[j];
  }
  return y;
}

// Bᵀ · (B · Bᵀ + λI)⁻¹ · y, which equals (Bᵀ · B + λI)⁻¹ · Bᵀ · y: whichever system is smaller.
Vector ridge_fit(const MatrixView& b, float lambda, const Vector& y) {
  const auto correlations = [&](const Vector& u) {
    Vector found(b.cols());
    for (Index j = 0; j < b.cols(); ++j) found[j] = inner(b.col(j).data(), u.data(), b.rows());
    return found;
  };
  return b.cols() < b.rows()
             ? solve_regularised(symmetric_product(b, Op::kTransposed), lambda, correlations(y))
             : correlations(solve_regularised(symmetric_product(b, Op::kPlain), lambda, y));
}

}  // namespace

[[gnu::noinline]] void focuss(const Pursuit& pursuit, Codes& codes) {
  const Gram& gram = pursuit.gram;
  const Index n = gram.length();
  // λ is set for a signal of length 1, so that the result scales with the signal.
  const Vector y = Eigen::Map<const Vector>(pursuit.signal, n) / std::sqrt(pursuit.energy);
  const float lambda = pursuit.bound / pursuit.energy / n;
  Matrix b(n, gram.atoms());
  // Equal weights make the first step the solution of least norm.
  Vector x = Vector::Zero(gram.padded()), roots(gram.atoms());
  x.head(gram.atoms()).setOnes();
  std::vector<int> alive(gram.atoms());
  std::ranges::generate(alive, [k = 0]() mutable { return k++; });
  for (int iteration = 0; iteration < kMostIterations && !alive.empty(); ++iteration) {
    const Index count = std::ssize(alive);
    for (Index j = 0; j < count; ++j) roots[j] = std::abs(x[alive[j]]);
    for (Index j = 0; j < count; ++j) roots[j] = std::sqrt(roots[j] * std::sqrt(roots[j]));
    for (Index j = 0; j < count; ++j) gram.write_atom(&b(0, j), alive[j], roots[j]);
    const Vector fit = ridge_fit(b.leftCols(count), lambda, y);
    float largest = 0, change = 0;
    for (Index j = 0; j < count; ++j) {
      const float next = roots[j] * fit[j];
      change = std::max(change, std::abs(next - std::exchange(x[alive[j]], next)));
      largest = std::max(largest, std::abs(next));
    }
    if (change <= kSettled * largest) break;
    std::erase_if(alive, [&](int k) { return std::abs(x[k]) <= kDropped * largest; });
  }
  fit_largest(pursuit, std::move(x), codes);
}

}  // namespace svdlab::sparse
