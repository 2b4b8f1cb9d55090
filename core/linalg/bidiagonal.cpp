#include "core/linalg/bidiagonal.hpp"

#include <bit>
#include <cstdint>

#include "core/linalg/simd.hpp"

namespace svdlab {
namespace {

using namespace simd;

// The largest entry is scaled to about 2^kExponent, where no product in a sweep overflows or underflows.
constexpr int kExponent = 24;
constexpr float kFloor = kNegligible * (1 << kExponent);
// A remainder whose Frobenius norm is below this share of σ₁ is rounding error.
constexpr double kRounding = 0x1p-20;
// Columns swept together share the loads of the vectors. A fourth would spill out of x86's registers.
constexpr Index kGroup = 3;

// A matrix with zeros below and beside it, so that sweeps have no ragged edges.
struct Padded {
  Padded(Index m, Index n) : rows(m), columns(n), a(Matrix::Zero(round_up(m, 4), n + kGroup)) {}

  Index rows, columns;
  Matrix a;
};

// The larger of `largest` and the finite |xᵢ|. Floats order as their bits do, and integers vectorise.
[[gnu::noinline]] float largest_finite(const float* x, Index count, float largest) {
  auto best = std::bit_cast<std::int32_t>(largest);
  for (Index i = 0; i < count; ++i) {
    const auto bits = std::bit_cast<std::int32_t>(std::abs(x[i]));
    best = std::max(best, bits < std::bit_cast<std::int32_t>(INFINITY) ? bits : 0);
  }
  return std::bit_cast<float>(best);
}

// Scales by root², which need not fit in a float.
[[gnu::noinline]] void copy_scaled(const float* from, Index step, Index count, float root, float* to) {
  for (Index i = 0; i < count; ++i) {
    const float x = root * (root * from[i * step]);
    to[i] = std::abs(x) >= kFloor && std::abs(x) < INFINITY ? x : 0;
  }
}

Padded upright_copy(const MatrixView& a, float root) {
  const bool wide = a.rows() < a.cols();
  Padded work(std::max(a.rows(), a.cols()), std::min(a.rows(), a.cols()));
  const Index down = wide ? a.outerStride() : 1, across = wide ? 1 : a.outerStride();
  // Transposing in bands uses each cache line before it is evicted.
  const Index band = wide ? 32 : work.rows;
  for (Index i = 0; i < work.rows; i += band) {
    for (Index j = 0; j < work.columns; ++j) {
      copy_scaled(a.data() + i * down + j * across, down, std::min(band, work.rows - i), root, &work.a(i, j));
    }
  }
  return work;
}

// The R of A = Q R.
Padded triangularise(Padded work, Reflectors& q) {
  auto& [m, n, a] = work;
  Padded r(n, n);
  // σ₁² ≥ n · |mean column|², so all columns below this energy together change A by under kRounding · σ₁.
  Vector mean = Vector::Zero(m);
  for (Index j = 0; j < n; ++j) add_scaled(mean.data(), 1.0F / n, &a(0, j), m);
  const double negligible = kRounding * kRounding * dot(mean.data(), mean.data(), m);
  for (Index first = 0; first < n; first += Reflectors::kPanelWidth) {
    const Index end = std::min(n, first + Reflectors::kPanelWidth), panel = q.panels();
    for (Index k = first; k < end; ++k) {
      float* v = &a(k, k);
      // A column that depends on earlier ones leaves only rounding error. Reflectors made of that are often
      // nearly parallel to the real ones, which costs their panel accuracy.
      if (dot(v, v, m - k) <= negligible) std::fill_n(v, m - k, 0.0F);
      const Reflection h = reflect(v, m - k, kFloor);
      q.append(v, m - k, h.tau);
      for (Index j = k + 1; j < end && h.tau != 0; ++j) {
        add_scaled(&a(k, j), flushed(-h.tau * dot(v, &a(k, j), m - k), kFloor), v, m - k);
      }
      *v = h.beta;
      copy_scaled(&a(0, k), 1, k + 1, 1, &r.a(0, k));
    }
    if (end < n) q.apply(a.block(0, end, m, n - end), Op::kTransposed, panel);
  }
  return r;
}

// The vectors of one step. u and x are zero above the rows that the step changes.
struct Step {
  explicit Step(const Matrix& a) : u(Vector::Zero(a.rows())), x(u), y(Vector::Zero(a.cols())), v(y) {}

  Vector u, x, y, v;
};

// Brings a group of columns up to date with the last step, and returns their products with u.
[[gnu::noinline]] void update_and_dot(float* a, Index stride, Index rows, const float* last_u,
                                      const float* last_x, const float* last_y, const float* last_v,
                                      const float* u, float* dots) {
  Float4 y[kGroup], v[kGroup];
  for (Index j = 0; j < kGroup; ++j) y[j] = splat(last_y[j]), v[j] = splat(last_v[j]), dots[j] = 0;
  for (Index i = 0; i < rows;) {
    Float4 sums[kGroup]{};
    for (const Index end = std::min(rows, i + kRun); i < end; i += 4) {
      const Float4 old_u = load(last_u + i), old_x = load(last_x + i), new_u = load(u + i);
#pragma GCC unroll 4
      for (Index j = 0; j < kGroup; ++j) {
        const Float4 entry = load(a + j * stride + i) - (old_u * y[j] + old_x * v[j]);
        store(a + j * stride + i, entry);
        sums[j] += entry * new_u;
      }
    }
    for (Index j = 0; j < kGroup; ++j) dots[j] += sum(sums[j]);
  }
}

// w += (a group of columns) · r
[[gnu::noinline]] void add_columns(const float* a, Index stride, Index rows, const float* r, float* w) {
  Float4 factor[kGroup];
  for (Index j = 0; j < kGroup; ++j) factor[j] = splat(r[j]);
  for (Index i = 0; i < rows; i += 4) {
    Float4 terms = load(a + i) * factor[0];
#pragma GCC unroll 4
    for (Index j = 1; j < kGroup; ++j) terms += load(a + j * stride + i) * factor[j];
    store(w + i, load(w + i) + terms);
  }
}

bool is_zero(const Vector& row, Index j) { return (row.segment<kGroup>(j).array() == 0).all(); }

// The one pass of step k. It leaves y, the row that is to be cleared in v, and A times that row in x.
[[gnu::noinline]] void sweep(Padded& work, Index k, float tau, const Step& last, Step& next, Vector& run) {
  Matrix& a = work.a;
  const Index top = k / 4 * 4, stride = a.rows(), rows = stride - top;
  next.x.setZero();
  for (Index j = k + 1; j < work.columns;) {
    std::fill_n(&run[top], rows, 0.0F);
    for (const Index end = std::min(work.columns, j + kRun / 2); j < end; j += kGroup) {
      // Blank margins make whole steps, and most columns of others, trivial.
      float dots[kGroup]{};
      if (tau != 0 || !is_zero(last.y, j) || !is_zero(last.v, j)) {
        update_and_dot(&a(top, j), stride, rows, last.u.data() + top, last.x.data() + top, last.y.data() + j,
                       last.v.data() + j, &next.u[top], dots);
      }
      for (Index g = 0; g < kGroup; ++g) {
        next.y[j + g] = flushed(tau * dots[g], kFloor);
        next.v[j + g] = flushed(a(k, j + g) - next.y[j + g], kFloor);
      }
      if (!is_zero(next.v, j)) add_columns(&a(top, j), stride, rows, &next.v[j], &run[top]);
    }
    add_scaled(&next.x[k + 1], 1, &run[k + 1], stride - k - 1);
  }
}

// Whether the rows from k on, right of column k, have a Frobenius norm of at most `limit`.
bool is_spent(const Padded& work, Index k, double limit) {
  double energy = 0;
  for (Index j = k + 1; j < work.columns && energy <= limit * limit; ++j) {
    energy += dot(&work.a(k, j), &work.a(k, j), work.rows - k);
  }
  return energy <= limit * limit;
}

// A power of two, whose square scales `a` without rounding.
float root_of_scale(const MatrixView& a) {
  float largest = 0;
  for (Index j = 0; j < a.cols(); ++j) largest = largest_finite(a.col(j).data(), a.rows(), largest);
  int exponent = 0;
  std::frexp(largest, &exponent);
  return std::ldexp(1.0F, (kExponent - exponent) / 2);
}

Padded prepared(const MatrixView& a, float root, Reflectors& outer) {
  Padded work = upright_copy(a, root);
  const bool tall = work.rows >= 2 * work.columns && work.columns > 2 * Reflectors::kPanelWidth;
  return tall ? triangularise(std::move(work), outer) : std::move(work);
}

struct Reduction {
  Reduction(const MatrixView& a, bool keeps_reflectors)
      : keeps_reflectors(keeps_reflectors),
        root(root_of_scale(a)),
        work(prepared(a, root, b.outer)),
        last(work.a),
        next(work.a),
        run(work.a.rows()) {
    b.left_rows = work.rows;
    b.chain.resize(2 * work.columns - 1);
  }

  // Returns whether B is whole.
  bool advance(double entries) {
    for (; !done && entries > 0; ++k, std::swap(last, next)) {
      entries -= static_cast<double>(work.rows - k) * (work.columns - k);
      done = !step();
      for (std::size_t i = 0; done && i < b.chain.size(); ++i) b.chain[i] = b.chain[i] / root / root;
    }
    return done;
  }

  // Returns whether another is needed.
  bool step() {
    auto& [m, n, a] = work;
    float* u = &next.u[k];
    std::fill_n(next.u.data(), k, 0.0F);
    std::copy_n(&a(k, k), m - k, u);
    add_scaled(u, -last.y[k], &last.u[k], m - k);
    add_scaled(u, -last.v[k], &last.x[k], m - k);
    const Reflection left = reflect(u, m - k, kFloor);
    if (keeps_reflectors) b.left.append(u, m - k, left.tau);
    b.chain[2 * k] = left.beta;
    if (k + 1 == n) return false;

    sweep(work, k, left.tau, last, next, run);
    if (k % 8 == 7 && is_spent(work, k, kRounding * largest)) return false;

    float* v = &next.v[k + 1];
    const Reflection right = reflect(v, n - k - 1, kFloor);
    if (keeps_reflectors) b.right.append(v, n - k - 1, right.tau);
    b.chain[2 * k + 1] = right.beta;
    largest = std::max<double>(largest, std::max(std::abs(left.beta), std::abs(right.beta)));

    // x = τ (A − u yᵀ) v, where A v = (A · row − β · A's first column) · scale.
    float* x = &next.x[k + 1];
    add_scaled(x, -right.beta, &a(k + 1, k + 1), m - k - 1);
    scale_and_flush(x, m - k - 1, right.scale, kFloor);
    add_scaled(x, flushed(-dot(&next.y[k + 1], v, n - k - 1), kFloor), u + 1, m - k - 1);
    scale_and_flush(x, m - k - 1, right.tau, kFloor);
    return true;
  }

  bool keeps_reflectors, done = false;
  Bidiagonal b;
  float root;
  Padded work;
  Step last, next;
  Vector run;
  Index k = 0;
  double largest = 0;  // Of B's entries, none of which exceeds σ₁.
};

}  // namespace

Bidiagonal bidiagonalise(const MatrixView& a) {
  if (a.size() == 0) return {};
  Reduction reduction(a, true);
  reduction.advance(INFINITY);
  return std::move(reduction.b);
}

struct ChainSearch::State : Reduction {
  using Reduction::Reduction;
};

ChainSearch::ChainSearch(const MatrixView& a) : state_(std::make_shared<State>(a, false)) {}

const std::vector<double>* ChainSearch::advance(double entries) {
  return state_->advance(entries) ? &state_->b.chain : nullptr;
}

std::size_t ChainSearch::bytes() const {
  return sizeof(float) * state_->work.a.size() + state_->b.outer.bytes();
}

}  // namespace svdlab
