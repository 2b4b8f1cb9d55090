// Matrices that students make, and some that are known to trouble SVD algorithms.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "core/linalg/product.hpp"
#include "core/random.hpp"

namespace svdlab::testing {

struct Family {
  std::string name;
  Matrix a;
};

inline Matrix tabulate(Index m, Index n, const std::function<double(Index, Index)>& entry) {
  Matrix a(m, n);
  for (Index j = 0; j < n; ++j) {
    for (Index i = 0; i < m; ++i) a(i, j) = entry(i, j);
  }
  return a;
}

// Orthonormal columns: the first n of a random reflection of the cosine basis.
inline Matrix orthonormal(Random& random, Index m, Index n) {
  const Matrix basis = tabulate(m, n, [&](Index i, Index j) {
    return std::sqrt((j == 0 ? 1.0 : 2.0) / m) * std::cos(EIGEN_PI * (i + 0.5) * j / m);
  });
  const Matrix w = random.gaussian_matrix(m, 1).normalized();
  return basis - 2 * product(w, Op::kPlain, product(w, Op::kTransposed, basis, Op::kPlain), Op::kPlain);
}

inline Matrix with_spectrum(Random& random, Index m, Index n, const std::function<double(Index)>& sigma) {
  const Index r = std::min(m, n);
  Matrix u = orthonormal(random, m, r);
  for (Index j = 0; j < r; ++j) u.col(j) *= static_cast<float>(sigma(j));
  return product(u, Op::kPlain, orthonormal(random, n, r), Op::kTransposed);
}

inline std::vector<Family> families(Index m, Index n, std::uint32_t seed) {
  Random random(seed, Stream::kTests);
  std::vector<Family> all;
  const auto pattern = [&](const char* name, const std::function<double(Index, Index)>& entry) {
    all.push_back({name, tabulate(m, n, entry)});
  };
  const auto spectrum = [&](const char* name, const std::function<double(Index)>& sigma) {
    all.push_back({name, with_spectrum(random, m, n, sigma)});
  };
  // These reach the last stage unchanged, with no rounding to separate their values.
  const auto bidiagonal = [&](const char* name, const std::function<double(Index)>& chain) {
    pattern(name, [&](Index i, Index j) { return j == i || j == i + 1 ? chain(i + j) : 0; });
  };
  const auto stroke = [&](Index i, Index j) {
    return j > n / 5 && std::abs(i - m * (0.5 + 0.2 * std::sin(7.0 * j / n))) < 2;
  };
  const auto dot = [](Index i, Index j) { return i % 16 / 2 == 1 && j % 16 / 2 == 1; };
  const double r = std::min(m, n);

  pattern("blank", [](Index, Index) { return 0; });
  pattern("constant", [](Index, Index) { return 0.7; });
  pattern("one pixel", [&](Index i, Index j) { return i == m / 2 && j == n - 1; });
  pattern("stroke on black", stroke);
  pattern("stroke on white", [&](Index i, Index j) { return !stroke(i, j); });
  pattern("identity", [](Index i, Index j) { return i == j; });
  pattern("reversal", [&](Index i, Index j) { return i + j == n - 1; });
  pattern("shift", [](Index i, Index j) { return i + 1 == j; });
  pattern("checkerboard", [](Index i, Index j) { return (i / 4 + j / 4) % 2; });
  pattern("dot grid", dot);
  pattern("damaged dot grid", [&](Index i, Index j) { return dot(i, j) != (random.uniform() < 0.004); });
  pattern("stripes", [](Index i, Index j) { return (i + j) % 12 < 3; });
  pattern("disc", [&](Index i, Index j) { return std::hypot(i - m / 2, j - n / 2) < r / 3; });
  pattern("blur", [](Index i, Index j) { return std::exp(-0.02 * (i - j) * (i - j)); });
  pattern("Hilbert", [](Index i, Index j) { return 1.0 / (i + j + 1); });
  pattern("noise", [&](Index, Index) { return random.uniform(); });
  pattern("graded rows", [&](Index i, Index) { return random.uniform() * std::pow(0.5, m - i); });
  pattern("tiny", [&](Index, Index) { return 1e-36 * random.uniform(); });
  pattern("huge", [&](Index, Index) { return 1e34 * random.uniform(); });
  spectrum("rank 3", [](Index i) { return i < 3 ? 3 - i : 0; });
  spectrum("orthogonal", [](Index) { return 1; });
  spectrum("plateaus", [](Index i) { return std::pow(0.1, i / 10); });
  spectrum("cluster", [](Index i) { return 1 + 1e-7 * i; });
  spectrum("graded", [&](Index i) { return std::pow(1e-10, i / r); });
  bidiagonal("nearly singular", [](Index k) { return k % 2 == 0 ? 1e-3 : 1; });
  bidiagonal("many nearly singular", [](Index k) { return (k + k / 15) % 2 == 0 ? 1e-4 : 1; });
  bidiagonal("glued copies", [](Index k) {
    return k % 22 == 21 ? 1e-6 : k % 2 == 1 ? 1 : 1 + std::abs(k % 22 / 2 - 5);
  });
  bidiagonal("weakly linked", [](Index k) { return k % 4 == 0 ? 1 : k % 2 == 0 ? 0.5 : 2e-7; });
  bidiagonal("wild", [&](Index) { return std::pow(1e-8, random.uniform()); });
  return all;
}

}  // namespace svdlab::testing
