#include "core/pca/symmetric_eigen.hpp"

#include <utility>

#include "core/linalg/simd.hpp"

namespace svdlab {
namespace {

using namespace simd;

// Beside a trace of 1.
constexpr float kFloor = 1e-13F;
constexpr double kLeastShift = 1e-9;

// Four rows of each vector of a step, side by side so that a pass follows one pointer for all.
struct Rows {
  Float4 v, w, u, p;
};

// Updates columns j and j + 1 of S from their diagonal block down, and adds their part of S·u to p.
[[gnu::noinline]] void visit_pair(float* s, Index j, std::span<Rows> all) {
  Rows& top = all[j / 4];
  const Index k = j % 4;
  const Float4 v0 = splat(top.v[k]), v1 = splat(top.v[k + 1]), w0 = splat(top.w[k]), w1 = splat(top.w[k + 1]),
               u0 = splat(top.u[k]), u1 = splat(top.u[k + 1]);
  Float4 dot0{}, dot1{};
  const auto visit = [&](const Rows& rows) {
    const Float4 vi = rows.v, wi = rows.w, ui = rows.u;
    const Float4 a = load(s) - (vi * w0 + wi * v0), b = load(s + 4) - (vi * w1 + wi * v1);
    store(s, a), store(s + 4, b);
    s += 8;
    dot0 += a * ui, dot1 += b * ui;
    return a * u0 + b * u1;
  };
  // Entries below the diagonal block also stand for their mirror images.
  visit(top);
  for (Rows& rows : all.subspan(j / 4 + 1)) rows.p += visit(rows);
  top.p[k] += sum(dot0), top.p[k + 1] += sum(dot1);
}

// The Cholesky factor of T + shift as d₀, e₀, d₁ …, or nothing if rounding has left T too negative for it.
std::vector<double> factor(const std::vector<double>& diagonal, const std::vector<double>& beside,
                           double shift) {
  std::vector<double> chain;
  for (std::size_t i = 0; i < diagonal.size(); ++i) {
    const double e = i > 0 ? chain.emplace_back(beside[i - 1] / chain.back()) : 0,
                 pivot = diagonal[i] + shift - e * e;
    if (pivot <= 0) return {};
    chain.push_back(std::sqrt(pivot));
  }
  return chain;
}

}  // namespace

SymmetricEigen::SymmetricEigen(std::span<const double> triangle, Index size)
    : size_(size), v_(Vector::Zero(round_up(size, 4))), w_(v_) {
  s_.setZero(v_.size() * (v_.size() + 4) / 2);
  for (Index j = 0, at = 0; j < size; at += size - j, ++j) trace_ += triangle[at];
  const double scale = trace_ > 0 ? 1 / trace_ : 0;
  auto given = triangle.begin();
  for (Index j = 0; j < size; ++j) {
    for (Index i = j; i < size; ++i) entry(i, j) = flushed(static_cast<float>(*given++ * scale), kFloor);
    for (Index i = j / 4 * 4; i < j; ++i) entry(i, j) = entry(j, i);
  }
}

float& SymmetricEigen::entry(Index i, Index j) {
  const Index blocks = v_.size() / 4, across = j / 4, down = blocks - across;
  const Index before = 8 * across * (blocks + down + 1) + (j % 4 / 2) * 8 * down;
  return s_[before + 8 * (i / 4 - across) + 4 * (j % 2) + i % 4];
}

void SymmetricEigen::step() {
  const Index k = std::ssize(diagonal_), rest = size_ - k - 1, padded = v_.size();
  Vector u = Vector::Zero(padded), p = u;
  for (Index i = k; i < size_; ++i) u[i] = entry(i, k) - (v_[i] * w_[k] + w_[i] * v_[k]);
  diagonal_.push_back(std::exchange(u[k], 0));
  if (rest == 0) return;
  const Reflection reflection = reflect(&u[k + 1], rest, kFloor);
  beside_.push_back(reflection.beta);
  reflectors_.append(&u[k + 1], rest, reflection.tau);
  std::vector<Rows> rows(padded / 4);
  for (Index i = 0; i < padded; i += 4) rows[i / 4] = {load(&v_[i]), load(&w_[i]), load(&u[i])};
  for (Index j = (k + 1) / 2 * 2; j < size_; j += 2) visit_pair(&entry(j / 4 * 4, j), j, rows);
  for (Index i = 0; i < padded; i += 4) store(&p[i], rows[i / 4].p);
  // H S H = S − u wᵀ − w uᵀ, with w = τ (p − ½ τ (pᵀu) u).
  std::fill_n(p.data(), k + 1, 0.0F);
  add_scaled(p.data(), static_cast<float>(-0.5 * reflection.tau * dot(p.data(), u.data(), padded)), u.data(),
             padded);
  scale_and_flush(p.data(), padded, reflection.tau, kFloor);
  v_.swap(u), w_.swap(p);
}

void SymmetricEigen::advance(double share) {
  const auto left = static_cast<Index>(size_ * std::cbrt(std::max(0.0, 1 - share)));
  while (std::ssize(diagonal_) < size_ - left) step();
}

const std::vector<double>& SymmetricEigen::values() {
  if (!values_.empty()) return values_;
  advance(1);
  s_ = Vector();
  double shift = kLeastShift;
  while (factor(diagonal_, beside_, shift).empty()) shift *= 4;
  // Twice what is needed keeps every pivot well away from zero.
  shift *= 2;
  inner_ = BidiagonalSvd(factor(diagonal_, beside_, shift));
  for (const double sigma : inner_.values()) values_.push_back(std::max(0.0, sigma * sigma - shift) * trace_);
  return values_;
}

Matrix SymmetricEigen::next_vectors(Index count) {
  Matrix left = Matrix::Zero(size_, count), right = left;
  for (Index j = 0; j < count; ++j) inner_.next_pair(&left(0, j), &right(0, j));
  reflectors_.apply(right, Op::kPlain);
  return right;
}

}  // namespace svdlab
