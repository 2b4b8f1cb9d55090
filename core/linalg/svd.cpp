#include "core/linalg/svd.hpp"

#include "core/linalg/product.hpp"
#include "core/linalg/simd.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

// U and V get room for this many pairs, and then for all: most pictures never need the second step.
constexpr Index kFirstRoom = 128;
// Pairs that go through the reflectors together: enough to repay packing, few enough to stay in the cache.
constexpr Index kBatch = 128;
// Trailing values whose root sum of squares is below this share of σ₁ are rounding error.
constexpr double kRounding = 2e-6;

// The usual rule, that the largest entry be positive, flickers when two entries tie, as they do in every
// symmetric picture. A weighted sum moves smoothly. The slope keeps it away from zero for smooth vectors, odd
// or even, and the jitter for oscillating ones. It looks at V alone, which turning the rows leaves unchanged.
Vector sign_weights(Index size) {
  Random random(0, Stream::kSigns);
  Vector weights(size);
  for (Index i = 0; i < size; ++i) {
    const float slope = static_cast<float>(size - i) / size;
    weights[i] = slope * slope + 0.125F * random.uniform();
  }
  return weights;
}

// How many values come before those that are zero to rounding.
Index significant_count(const Vector& values) {
  Index count = values.size();
  for (double energy = 0; count > 0; --count) {
    energy += static_cast<double>(values[count - 1]) * values[count - 1];
    if (std::sqrt(energy) > kRounding * values[0]) break;
  }
  return count;
}

// c += sign · these columns of Σ σᵢ uᵢ vᵢᵀ over first ≤ i < end
void add_pairs(Matrix& c, Range columns, float sign, const Svd& svd, Index first, Index end) {
  const float largest = svd.values()[0];
  for (; first < end; first += kBatch) {
    const Index count = std::min(kBatch, end - first);
    Matrix scaled = svd.v().block(columns.first, first, columns.count, count);
    for (Index j = 0; j < count; ++j) {
      simd::scale_and_flush(&scaled(0, j), scaled.rows(), svd.values()[first + j] / largest,
                            simd::kNegligible);
    }
    add_product(c, sign * largest, svd.u().middleCols(first, count), Op::kPlain, scaled, Op::kTransposed);
  }
}

}  // namespace

Svd::Svd(const MatrixView& a)
    : reduction_(bidiagonalise(a)),
      inner_(std::move(reduction_.chain)),
      values_(inner_.values()),
      u_(a.rows(), 0),
      v_(a.cols(), 0) {}

void Svd::extend(Index count) {
  const Index r = values_.size();
  count = std::min(count, r);
  if (count <= known_) return;
  if (count > u_.cols()) {
    const Index room = count <= kFirstRoom ? std::min(r, kFirstRoom) : r;
    u_.conservativeResize(Eigen::NoChange, room);
    v_.conservativeResize(Eigen::NoChange, room);
  }

  // A wide matrix was reduced as its transpose.
  const bool wide = u_.rows() < v_.rows();
  const Vector weights = sign_weights(v_.rows());
  while (known_ < count) {
    const Index batch = std::min(kBatch, count - known_);
    Eigen::Ref<Matrix> left = (wide ? v_ : u_).middleCols(known_, batch);
    Eigen::Ref<Matrix> right = (wide ? u_ : v_).middleCols(known_, batch);
    std::fill_n(left.data(), left.size(), 0.0F);
    std::fill_n(right.data(), right.size(), 0.0F);
    for (Index j = 0; j < batch; ++j) inner_.next_pair(&left(0, j), &right(0, j));
    reduction_.left.apply(left.topRows(reduction_.left_rows), Op::kPlain);
    reduction_.outer.apply(left, Op::kPlain);
    reduction_.right.apply(right, Op::kPlain);
    for (const Index end = known_ + batch; known_ < end; ++known_) {
      const float sign = simd::dot(&v_(0, known_), weights.data(), v_.rows()) < 0 ? -1 : 1;
      simd::scale_and_flush(&u_(0, known_), u_.rows(), sign, simd::kNegligible);
      simd::scale_and_flush(&v_(0, known_), v_.rows(), sign, simd::kNegligible);
    }
  }
  if (known_ == r) {
    reduction_ = {};
    inner_ = {};
  }
}

std::size_t Svd::bytes() const {
  return sizeof(float) * (values_.size() + u_.size() + v_.size()) + inner_.bytes() +
         reduction_.outer.bytes() + reduction_.left.bytes() + reduction_.right.bytes();
}

Matrix truncate(const MatrixView& a, Svd& svd, Index rank, Range columns) {
  const Index significant = significant_count(svd.values());
  if (rank >= significant) return columns_of(a, columns);
  const bool from_tail = svd.known() >= significant && significant - rank < rank;
  Matrix result = from_tail ? Matrix(columns_of(a, columns)) : Matrix::Zero(a.rows(), columns.count);
  if (from_tail) {
    add_pairs(result, columns, -1, svd, rank, significant);
  } else {
    svd.extend(rank);
    add_pairs(result, columns, 1, svd, 0, rank);
  }
  return result;
}

Matrix truncate(const MatrixView& a, Svd& svd, Index rank) { return truncate(a, svd, rank, {0, a.cols()}); }

const Matrix& RunningSum::at(const MatrixView& a, Svd& svd, Index rank) {
  // Each move adds a rounding.
  constexpr Index kMostMoves = 100;
  const Index significant = significant_count(svd.values());
  rank = std::min(rank, significant);
  if (sum_.size() > 0 && rank == rank_) return sum_;
  if (std::abs(rank - rank_) < std::min(rank, significant - rank) && ++moves_ <= kMostMoves) {
    svd.extend(std::max(rank, rank_));
    add_pairs(sum_, {0, a.cols()}, rank > rank_ ? 1 : -1, svd, std::min(rank, rank_), std::max(rank, rank_));
  } else {
    sum_ = truncate(a, svd, rank), moves_ = 0;
  }
  rank_ = rank;
  return sum_;
}

}  // namespace svdlab
