#include "core/linalg/bidiagonal_svd.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/linalg/dqds.hpp"
#include "core/linalg/simd.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

// The rounding of the largest entry, which came from a float.
constexpr double kCut = 0x1p-24;

// Values nearer than this to σ do not give orthogonal vectors by themselves.
double closeness(double sigma) { return 1e-8 * sigma + 1e-9; }

// −σ is an eigenvalue of T too, so a small σ is close to its own mirror image.
bool is_near_zero(double sigma) { return sigma <= closeness(sigma); }

// The products of the even entries of x and y, and of the odd: one is for the u's and one for the v's.
struct Halves {
  double even = 0, odd = 0;
};

[[gnu::noinline]] Halves dot_halves(std::span<const double> x, std::span<const double> y) {
  Halves dot;
  std::size_t i = 0;
  for (; i + 1 < x.size(); i += 2) {
    dot.even += x[i] * y[i];
    dot.odd += x[i + 1] * y[i + 1];
  }
  if (i < x.size()) dot.even += x[i] * y[i];
  return dot;
}

[[gnu::noinline]] void orthogonalise(std::span<double> z, std::span<const double> unit) {
  const Halves dot = dot_halves(z, unit);
  std::size_t i = 0;
  for (; i + 1 < z.size(); i += 2) {
    z[i] -= dot.even * unit[i];
    z[i + 1] -= dot.odd * unit[i + 1];
  }
  if (i < z.size()) z[i] -= dot.even * unit[i];
}

// A null vector lies in the even entries alone.
[[gnu::noinline]] void normalise(std::span<double> z, bool null) {
  const Halves energy = dot_halves(z, z);
  const double even = energy.even > 0 ? 1 / std::sqrt(energy.even) : 0;
  const double odd = energy.odd > 0 && !null ? 1 / std::sqrt(energy.odd) : 0;
  std::size_t i = 0;
  for (; i + 1 < z.size(); i += 2) z[i] *= even, z[i + 1] *= odd;
  if (i < z.size()) z[i] *= even;
}

// Copies every second entry of z, from `start` on.
[[gnu::noinline]] void unweave(std::span<const double> z, std::size_t start, float* out) {
  for (std::size_t i = start; i < z.size(); i += 2) *out++ = simd::flushed(z[i], simd::kNegligible);
}

}  // namespace

BidiagonalSvd::BidiagonalSvd(std::vector<double> chain) : chain_(std::move(chain)) {
  if (chain_.empty()) return;
  for (const double entry : chain_) scale_ = std::max(scale_, std::abs(entry));
  for (double& entry : chain_) entry = scale_ > 0 ? entry / scale_ : 0;

  const Index length = std::ssize(chain_);
  pairs_.reserve((length + 1) / 2);
  std::vector<Piece> null_u, null_v;
  for (Index first = 0, last = 0; last <= length; ++last) {
    if (last < length && std::abs(chain_[last]) > kCut) continue;
    const Piece piece{first, last - first + 1};
    for (const double sigma : chain_singular_values(std::span(chain_).subspan(first, piece.size - 1))) {
      // After its equals, so that the identity gives its columns in order.
      pairs_.insert(std::ranges::upper_bound(pairs_, sigma, std::greater{}, &Pair::sigma),
                    {sigma, piece, piece});
    }
    if (piece.size % 2 == 1) (first % 2 == 0 ? null_v : null_u).push_back(piece);
    first = last + 1;
  }
  for (std::size_t i = 0; i < null_u.size(); ++i) pairs_.push_back({0, null_u[i], null_v[i]});
}

Vector BidiagonalSvd::values() const {
  Vector values(pairs_.size());
  for (Index i = 0; i < values.size(); ++i) values[i] = scale_ * pairs_[i].sigma;
  return values;
}

void BidiagonalSvd::next_pair(float* u, float* v) {
  const Pair& pair = pairs_[done_];
  const double reach = pair.sigma + closeness(pair.sigma);
  std::erase_if(recent_, [&](const Found& found) { return found.sigma > reach; });
  const bool null = pair.u.first != pair.v.first;
  find_vector(pair.u, pair.sigma, null, u, v);
  if (null) find_vector(pair.v, pair.sigma, null, u, v);
  ahead_[done_++ % kLanes].clear();
}

std::vector<double> BidiagonalSvd::take_twisted(std::span<const double> chain) {
  const Index lane = done_ % kLanes;
  if (ahead_[lane].empty()) {
    // The spare lanes serve the next pairs, as far as they are of the same piece.
    std::array<double, kLanes> sigmas;
    sigmas.fill(pairs_[done_].sigma);
    Index end = done_ + 1;
    for (; end < std::min<Index>(done_ + kLanes, pairs_.size()); ++end) {
      if (pairs_[end].u.first != pairs_[done_].u.first || is_near_zero(pairs_[end].sigma)) break;
      sigmas[end % kLanes] = pairs_[end].sigma;
    }
    LaneVectors z = twisted_vectors(chain, sigmas);
    for (Index i = done_; i < end; ++i) ahead_[i % kLanes] = std::move(z[i % kLanes]);
  }
  return std::move(ahead_[lane]);
}

void BidiagonalSvd::find_vector(Piece piece, double sigma, bool null, float* u, float* v) {
  const auto chain = std::span(chain_).subspan(piece.first, piece.size - 1);
  const auto is_neighbour = [&](const Found& found) { return found.first == piece.first; };
  std::vector<double> z;
  if (piece.size <= 2) {
    z.resize(piece.size, 1.0);
    if (!null) z[1] = std::copysign(1.0, chain[0]);
  } else if (!is_near_zero(sigma) && std::ranges::none_of(recent_, is_neighbour)) {
    z = take_twisted(chain);
    normalise(z, null);
  } else {
    z.resize(piece.size);
    Random random(done_, Stream::kInverseIteration);
    for (double& entry : z) entry = random.uniform() - 0.5;
    // A shift just above σ, by more than its error, magnifies all of a tight cluster alike. Each step leaves
    // 1e-4 of the vectors that are not close.
    for (int step = 0; step < 3; ++step) {
      solve_shifted(chain, sigma + 1e-4 * closeness(sigma), z);
      for (const Found& found : recent_) {
        if (is_neighbour(found)) orthogonalise(z, found.z);
      }
      normalise(z, null);
    }
  }

  const bool starts_with_v = piece.first % 2 == 0;
  unweave(z, 0, (starts_with_v ? v : u) + piece.first / 2);
  if (null) return;
  unweave(z, 1, (starts_with_v ? u : v) + (piece.first + 1) / 2);
  if (piece.size > 2) recent_.push_back({sigma, piece.first, std::move(z)});
}

std::size_t BidiagonalSvd::bytes() const {
  std::size_t doubles = chain_.size();
  for (const Found& found : recent_) doubles += found.z.size();
  for (const auto& z : ahead_) doubles += z.size();
  return sizeof(double) * doubles + sizeof(Pair) * pairs_.size();
}

}  // namespace svdlab
