#pragma once

#include <Eigen/Core>
#include <algorithm>

namespace svdlab {

using Index = Eigen::Index;
using Matrix = Eigen::MatrixXf;
using Vector = Eigen::VectorXf;
using MatrixView = Eigen::Ref<const Matrix>;

struct Range {
  Index first = 0, count = 0;
};

// Work on a large matrix goes this many columns at a time, so that no second whole one is needed.
inline constexpr Index kStripColumns = 256;

// Calls `visit` with each strip of `count` columns.
template <class Visit>
void for_each_strip(Index count, Visit visit) {
  for (Index first = 0; first < count; first += kStripColumns)
    visit(Range{first, std::min(kStripColumns, count - first)});
}

inline MatrixView columns_of(const MatrixView& matrix, Range columns) {
  return matrix.middleCols(columns.first, columns.count);
}

}  // namespace svdlab
