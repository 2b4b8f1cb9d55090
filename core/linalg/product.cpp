// The layered product of Goto and van de Geijn, "Anatomy of high-performance matrix multiplication" (2008).
//
// A small tile of C stays in registers while a strip of A and a strip of B stream past it. Blocks of both
// are first packed, strip by strip, in the order in which the tile reads them. Packing also absorbs the
// transpositions and pads ragged edges with zeros, so there is one inner loop for every case.
#include "core/linalg/product.hpp"

#include <cassert>

#include "core/linalg/simd.hpp"

namespace svdlab {
namespace {

using namespace simd;

template <class Real>
using MatrixOf = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;

// Eight accumulators and their operands fit x86's sixteen registers, of which V8 keeps some for itself.
template <class Real>
constexpr Index kTileRows = 2 * sizeof(Float4) / sizeof(Real);
constexpr Index kTileColumns = 4;
// Also the length of a running sum, which bounds the rounding error: see kRun.
constexpr Index kBlockDepth = 128;
// A packed block of A stays in the second-level cache.
constexpr Index kBlockRows = 256;
constexpr Index kBlockColumns = 1024;

// Entry (i, p) of an operand, with p along the inner dimension. One of the two steps is 1.
template <class Real>
struct Operand {
  const Real* data;
  Index step, depth_step, count, depth;

  const Real* at(Index i, Index p) const { return data + i * step + p * depth_step; }
};

// The rows of op(m).
template <class Real>
Operand<Real> rows_of(const Eigen::Ref<const MatrixOf<Real>>& m, Op op) {
  if (op == Op::kPlain) return {m.data(), 1, m.outerStride(), m.rows(), m.cols()};
  return {m.data(), m.outerStride(), 1, m.cols(), m.rows()};
}

Op other(Op op) { return op == Op::kPlain ? Op::kTransposed : Op::kPlain; }

// Transposes the 4×4 block whose lines start `from_step` apart.
void transpose4(const float* from, Index from_step, float* to, Index to_step) {
  const Float4 a = load(from), b = load(from + from_step);
  const Float4 c = load(from + 2 * from_step), d = load(from + 3 * from_step);
  const Float4 ab01 = __builtin_shufflevector(a, b, 0, 4, 1, 5),
               ab23 = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Float4 cd01 = __builtin_shufflevector(c, d, 0, 4, 1, 5),
               cd23 = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  store(to, __builtin_shufflevector(ab01, cd01, 0, 1, 4, 5));
  store(to + to_step, __builtin_shufflevector(ab01, cd01, 2, 3, 6, 7));
  store(to + 2 * to_step, __builtin_shufflevector(ab23, cd23, 0, 1, 4, 5));
  store(to + 3 * to_step, __builtin_shufflevector(ab23, cd23, 2, 3, 6, 7));
}

void transpose4(const double* from, Index from_step, double* to, Index to_step) {
  for (Index i = 0; i < 4; ++i) {
    for (Index p = 0; p < 4; ++p) to[p * to_step + i] = from[i * from_step + p];
  }
}

// strip[p · Width + i] = m(i, p), and zero for the rest of the width.
template <Index Width, class Real>
[[gnu::noinline]] void pack_strip(Operand<Real> m, Real* strip) {
  Index p = 0;
  if (m.count >= Width && m.step == 1) {
    for (; p < m.depth; ++p) std::memcpy(strip + p * Width, m.data + p * m.depth_step, sizeof(Real) * Width);
  } else if (m.count >= Width) {
    for (; p + 4 <= m.depth; p += 4) {
      for (Index i = 0; i < Width; i += 4) transpose4(m.at(i, p), m.step, strip + p * Width + i, Width);
    }
  }
  for (; p < m.depth; ++p) {
    for (Index i = 0; i < Width; ++i) strip[p * Width + i] = i < m.count ? *m.at(i, p) : 0;
  }
}

template <Index Width, class Real>
void pack(const Operand<Real>& m, Index first, Index count, Index first_p, Index depth, Real* block) {
  for (Index i = 0; i < count; i += Width)
    pack_strip<Width, Real>({m.at(first + i, first_p), m.step, m.depth_step, count - i, depth},
                            block + i * depth);
}

// Adds alpha · a · b to `tiles` whole tiles of c, one below the other.
template <class Real>
[[gnu::noinline]] void add_tiles(const Real* a, const Real* b, Index depth, Real alpha, Real* c, Index stride,
                                 Index tiles) {
  constexpr Index kHalf = kTileRows<Real> / 2;
  const Real* const b_end = b + depth * kTileColumns;
  for (; tiles > 0; --tiles, c += kTileRows<Real>) {
    decltype(load(a)) upper[kTileColumns]{}, lower[kTileColumns]{};
    for (const Real* row = b; row != b_end; row += kTileColumns, a += kTileRows<Real>) {
      const auto a_upper = load(a), a_lower = load(a + kHalf);
#pragma GCC unroll 4
      for (Index j = 0; j < kTileColumns; ++j) {
        upper[j] += a_upper * row[j];
        lower[j] += a_lower * row[j];
      }
    }
#pragma GCC unroll 4
    for (Index j = 0; j < kTileColumns; ++j) {
      Real* column = c + j * stride;
      store(column, load(column) + alpha * upper[j]);
      store(column + kHalf, load(column + kHalf) + alpha * lower[j]);
    }
  }
}

// Adds a packed block times one packed strip to rows × columns of c. Ragged tiles go through a buffer.
template <class Real>
[[gnu::noinline]] void add_strip(const Real* a, const Real* b, Index depth, Real alpha, Real* c, Index stride,
                                 Index rows, Index columns) {
  constexpr Index kRows = kTileRows<Real>;
  const Index whole = columns == kTileColumns ? rows / kRows : 0;
  add_tiles(a, b, depth, alpha, c, stride, whole);
  for (Index i = whole * kRows; i < rows; i += kRows) {
    Real tile[kRows * kTileColumns]{};
    add_tiles(a + i * depth, b, depth, alpha, tile, kRows, 1);
    for (Index j = 0; j < columns; ++j) {
      for (Index r = 0; r < std::min(kRows, rows - i); ++r) c[i + r + j * stride] += tile[r + j * kRows];
    }
  }
}

// c += alpha · left · rightᵀ. With `upper`, tiles below the diagonal are left out.
template <class Real>
void multiply(Eigen::Ref<MatrixOf<Real>>& c, Real alpha, const Operand<Real>& left,
              const Operand<Real>& right, bool upper) {
  const Index m = left.count, n = right.count, k = left.depth;
  assert(m == c.rows() && n == c.cols() && k == right.depth);
  if (m == 0 || n == 0 || k == 0) return;

  using Block = Eigen::Matrix<Real, Eigen::Dynamic, 1>;
  Block packed_a(round_up(std::min(m, kBlockRows), kTileRows<Real>) * std::min(k, kBlockDepth));
  Block packed_b(round_up(std::min(n, kBlockColumns), kTileColumns) * std::min(k, kBlockDepth));
  for (Index j = 0; j < n; j += kBlockColumns) {
    const Index columns = std::min(kBlockColumns, n - j);
    for (Index p = 0; p < k; p += kBlockDepth) {
      const Index depth = std::min(kBlockDepth, k - p);
      pack<kTileColumns>(right, j, columns, p, depth, packed_b.data());
      for (Index i = 0; i < (upper ? j + columns : m); i += kBlockRows) {
        const Index rows = std::min(kBlockRows, m - i);
        pack<kTileRows<Real>>(left, i, rows, p, depth, packed_a.data());
        for (Index s = upper ? std::max<Index>(0, i - j) : 0; s < columns; s += kTileColumns) {
          const Index height = upper ? std::min(rows, round_up(j + s + 1 - i, kTileRows<Real>)) : rows;
          add_strip(packed_a.data(), &packed_b[s * depth], depth, alpha, &c(i, j + s), c.outerStride(),
                    height, std::min(kTileColumns, columns - s));
        }
      }
    }
  }
}

template <class Real>
MatrixOf<Real> product_of(const Operand<Real>& left, const Operand<Real>& right, bool symmetric) {
  MatrixOf<Real> c = MatrixOf<Real>::Zero(left.count, right.count);
  Eigen::Ref<MatrixOf<Real>> whole(c);
  multiply<Real>(whole, 1, left, right, symmetric);
  for (Index j = 0; symmetric && j < c.cols(); ++j) {
    for (Index i = 0; i < j; ++i) c(j, i) = c(i, j);
  }
  return c;
}

}  // namespace

void add_product(Eigen::Ref<Matrix> c, float alpha, const MatrixView& a, Op op_a, const MatrixView& b,
                 Op op_b) {
  multiply(c, alpha, rows_of(a, op_a), rows_of(b, other(op_b)), false);
}

Matrix product(const MatrixView& a, Op op_a, const MatrixView& b, Op op_b) {
  return product_of(rows_of(a, op_a), rows_of(b, other(op_b)), false);
}

Matrix symmetric_product(const MatrixView& a, Op op) {
  return product_of(rows_of(a, op), rows_of(a, op), true);
}

Eigen::MatrixXd product(const DoubleView& a, Op op_a, const DoubleView& b, Op op_b) {
  return product_of(rows_of(a, op_a), rows_of(b, other(op_b)), false);
}

Eigen::MatrixXd symmetric_product(const DoubleView& a, Op op) {
  return product_of(rows_of(a, op), rows_of(a, op), true);
}

}  // namespace svdlab
