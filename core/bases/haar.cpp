#include "core/bases/haar.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <vector>

namespace svdlab {
namespace {

enum class Direction { kAnalyse, kSynthesise };

// Takes two entries of a line to two others through [p q; q −p], which is its own inverse.
struct Butterfly {
  Index from_first, from_second, to_first, to_second;
  float p, q;
};

Index cell_count(Index side, Index cell) { return (side + cell - 1) / cell; }

// An odd cell out is paired with one of length 0, just past the end, and so passes through unchanged.
std::vector<Butterfly> butterflies(Index side, Index cell, Direction direction) {
  const Index pairs = cell_count(side, 2 * cell);
  std::vector<Butterfly> result(pairs);
  for (Index i = 0; i < pairs; ++i) {
    const Index both = std::min(2 * cell, side - 2 * cell * i);
    const float share = static_cast<float>(std::min(cell, both)) / static_cast<float>(both);
    const float p = std::sqrt(share);
    const float q = std::sqrt(1 - share);
    result[i] = direction == Direction::kAnalyse ? Butterfly{2 * i, 2 * i + 1, i, pairs + i, p, q}
                                                 : Butterfly{i, pairs + i, 2 * i, 2 * i + 1, p, q};
  }
  return result;
}

// One level, between the averages over squares of side `cell` and those over squares of twice that.
void transform_level(Matrix& a, Index cell, Direction direction) {
  const std::vector<Butterfly> down = butterflies(a.rows(), cell, direction);
  const std::vector<Butterfly> across = butterflies(a.cols(), cell, direction);
  const Index rows = cell_count(a.rows(), cell);
  const Index columns = cell_count(a.cols(), cell);
  Matrix from = Matrix::Zero(rows + rows % 2, columns + columns % 2);
  from.topLeftCorner(rows, columns) = a.topLeftCorner(rows, columns);

  Vector mixed(from.rows());
  const auto transform_mixed_into = [&](Index column) {
    for (const Butterfly& y : down) {
      const float first = mixed[y.from_first];
      const float second = mixed[y.from_second];
      a(y.to_first, column) = y.p * first + y.q * second;
      if (y.to_second < rows) a(y.to_second, column) = y.q * first - y.p * second;
    }
  };
  for (const Butterfly& x : across) {
    mixed = x.p * from.col(x.from_first) + x.q * from.col(x.from_second);
    transform_mixed_into(x.to_first);
    if (x.to_second == columns) continue;
    mixed = x.q * from.col(x.from_first) - x.p * from.col(x.from_second);
    transform_mixed_into(x.to_second);
  }
}

// The side of the smallest cell that covers the picture.
Index whole_cell(const Matrix& a) {
  return static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(std::max(a.rows(), a.cols()))));
}

}  // namespace

Matrix haar(const MatrixView& picture) {
  Matrix a = picture;
  for (Index cell = 1; cell < whole_cell(a); cell *= 2) transform_level(a, cell, Direction::kAnalyse);
  return a;
}

Matrix inverse_haar(const MatrixView& coefficients) {
  Matrix a = coefficients;
  for (Index cell = whole_cell(a) / 2; cell >= 1; cell /= 2) transform_level(a, cell, Direction::kSynthesise);
  return a;
}

}  // namespace svdlab
