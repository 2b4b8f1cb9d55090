#include "core/linalg/chain_vectors.hpp"

#include <cmath>
#include <cstring>
#include <memory>

#include "core/linalg/matrix.hpp"

namespace svdlab {
namespace {

// Stands in for a pivot that is exactly zero, and is far below the rounding of any other.
constexpr double kTinyPivot = 1e-40;
// Vectors often decay exponentially, and would reach denormals.
constexpr double kFaded = 1e-100;

using Lanes = double __attribute__((vector_size(kLanes * sizeof(double)), aligned(alignof(double))));

// Elimination from the top gives zᵢ = down · zᵢ₊₁, and from the bottom zᵢ₊₁ = up · zᵢ.
struct Link {
  Lanes down, up;
};

double nonzero(double pivot) { return pivot == 0 ? kTinyPivot : pivot; }

[[gnu::noinline]] std::vector<double> solve_outwards(const Link* links, Index last, int lane, Index twist) {
  std::vector<double> z(last + 1);
  double entry = z[twist] = 1;
  for (Index i = twist - 1; i >= 0 && std::abs(entry) > kFaded; --i) z[i] = entry *= links[i].down[lane];
  entry = 1;
  for (Index i = twist; i < last && std::abs(entry) > kFaded; ++i) z[i + 1] = entry *= links[i].up[lane];
  return z;
}

}  // namespace

[[gnu::noinline]] LaneVectors twisted_vectors(std::span<const double> chain,
                                              const std::array<double, kLanes>& sigmas) {
  const Index last = std::ssize(chain);
  const auto links = std::make_unique_for_overwrite<Link[]>(last);
  Lanes sigma;
  std::memcpy(&sigma, sigmas.data(), sizeof sigma);
  Lanes top = sigma, bottom = sigma;
  for (Index i = 0, j = last - 1; i < last; ++i, --j) {
    const Lanes down = chain[i] / top, up = chain[j] / bottom;
    links[i].down = down;
    links[j].up = up;
    top = sigma - chain[i] * down + kTinyPivot;
    bottom = sigma - chain[j] * up + kTinyPivot;
  }

  Lanes smallest = top * top, twist = Lanes{} + static_cast<double>(last), row{}, from_above{};
  for (Index i = 0; i < last; ++i, row += 1) {
    const Lanes pivot = sigma - from_above - chain[i] * links[i].up, size = pivot * pivot;
    twist = size < smallest ? row : twist;
    smallest = size < smallest ? size : smallest;
    from_above = chain[i] * links[i].down;
  }

  LaneVectors z;
  for (int lane = 0; lane < kLanes; ++lane) z[lane] = solve_outwards(links.get(), last, lane, twist[lane]);
  return z;
}

[[gnu::noinline]] void solve_shifted(std::span<const double> chain, double shift, std::span<double> z) {
  // One equation's coefficients, from the diagonal rightwards, and its right-hand side.
  struct Equation {
    double a, b, c, rhs;
  };
  const Index last = std::ssize(chain);
  std::vector<Equation> upper(last + 1);
  Equation pivot{-shift, last > 0 ? chain[0] : 0, 0, z[0]};
  for (Index i = 0; i < last; ++i) {
    Equation other{chain[i], -shift, i + 1 < last ? chain[i + 1] : 0, z[i + 1]};
    if (std::abs(other.a) > std::abs(pivot.a)) std::swap(pivot, other);
    upper[i] = pivot;
    const double factor = other.a / nonzero(pivot.a);
    pivot = {other.b - factor * pivot.b, other.c - factor * pivot.c, 0, other.rhs - factor * pivot.rhs};
  }
  upper[last] = pivot;

  double next = 0, after_next = 0;
  for (Index i = last; i >= 0; --i) {
    const Equation& row = upper[i];
    z[i] = (row.rhs - row.c * after_next - row.b * next) * (1 / nonzero(row.a));
    if (std::abs(z[i]) < kFaded) z[i] = 0;
    after_next = next;
    next = z[i];
  }
}

}  // namespace svdlab
