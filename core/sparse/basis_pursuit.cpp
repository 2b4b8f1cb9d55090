#include "core/sparse/support.hpp"

namespace svdlab::sparse {
namespace {

using namespace simd;

// Where the path next bends, as λ falls by `distance`.
struct Bend {
  double distance;
  int joins = -1, leaves = -1;
};

// An atom joins when its correlation c − distance · slope reaches ±(λ − distance). `speeds` gets the
// reciprocals of those distances, so that the next is the largest. `open` is zero for atoms that cannot join.
[[gnu::noinline]] Bend next_to_join(const Vector& c, const Vector& slope, const Vector& open, float lambda,
                                    Vector& speeds) {
  const Float4 least_gap = splat(kNegligible * lambda);
  const auto speed = [&](Float4 gap, Float4 closing) {
    return closing > kLeastIndependence ? closing / (least_gap < gap ? gap : least_gap) : Float4{};
  };
  const float *at = c.data(), *falls = slope.data(), *mask = open.data();
  float* out = speeds.data();
  for (Index k = 0, count = c.size(); k < count; k += 4) {
    const Float4 up = speed(lambda - load(at + k), 1 - load(falls + k)),
                 down = speed(lambda + load(at + k), 1 + load(falls + k));
    store(out + k, load(mask + k) * (up < down ? down : up));
  }
  const int atom = largest_magnitude(out, c.size());
  return out[atom] * lambda > 1 ? Bend{1 / out[atom], atom} : Bend{lambda};
}

}  // namespace

// Follows the minimiser of ½‖y − D·x‖² + λ‖x‖₁, which is piecewise linear, as λ falls from max |Dᵀy|.
[[gnu::noinline]] void basis_pursuit(const Pursuit& pursuit, Codes& codes) {
  Gram& gram = pursuit.gram;
  Vector c = Eigen::Map<Vector>(pursuit.correlations, gram.padded()), x = Vector::Zero(c.size()), open = x,
         signs(c.size()), slope(c.size()), speeds(c.size());
  open.head(gram.atoms()).setOnes();
  Support support(gram);
  const std::vector<int>& atoms = support.atoms();
  const std::vector<double>& direction = support.solution();
  std::vector<Multiple> terms;
  terms.reserve(gram.length());
  Bend bend{.joins = largest_magnitude(c.data(), c.size())};
  double lambda = std::abs(c[bend.joins]), error = pursuit.energy;
  const double least_lambda = 1e-5 * lambda;
  for (Index step = 0; step < 8 * gram.length() && lambda > least_lambda; ++step) {
    if (bend.joins >= 0) open[bend.joins] = 0, support.add(bend.joins);
    if (bend.leaves >= 0) {
      x[atoms[bend.leaves]] = 0, open[atoms[bend.leaves]] = 1;
      support.remove(bend.leaves);
    }
    for (const int atom : atoms) signs[atom] = std::copysign(1.0F, c[atom]);
    const double curvature = support.solve(signs.data());
    terms.resize(atoms.size());
    for (std::size_t i = 0; i < atoms.size(); ++i)
      terms[i] = {gram.column(atoms[i]), static_cast<float>(direction[i])};
    combine(slope.data(), terms, c.size());

    bend = next_to_join(c, slope, open, static_cast<float>(lambda), speeds);
    for (int i = 0; i < std::ssize(atoms); ++i) {
      const double distance = -x[atoms[i]] / direction[i];
      if ((distance > 0) & (distance < bend.distance)) bend = {.distance = distance, .leaves = i};
    }
    // Along one piece the squared error is a constant plus curvature · λ².
    const double at_bound = std::sqrt(std::max(0.0, lambda * lambda - (error - pursuit.bound) / curvature));
    const double distance = std::min(bend.distance, lambda - at_bound);
    for (std::size_t i = 0; i < atoms.size(); ++i) x[atoms[i]] += distance * direction[i];
    if (distance < bend.distance) break;
    scaled_sum(c.data(), c.data(), -distance, slope.data(), c.size());
    error -= curvature * distance * (2 * lambda - distance);
    lambda -= distance;
  }
  fit_largest(pursuit, std::move(x), codes);
}

}  // namespace svdlab::sparse
