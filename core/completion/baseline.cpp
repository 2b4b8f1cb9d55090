#include "core/completion/baseline.hpp"

#include <cassert>
#include <cmath>

namespace svdlab {
namespace {

// The mean of table − prediction over the observed cells of a block, or 0 without any.
float mean_residual(const MatrixView& table, const MatrixView& prediction,
                    const Eigen::Ref<const Mask>& observed) {
  double sum = 0;
  Index count = 0;
  for (Index j = 0; j < table.cols(); ++j) {
    for (Index i = 0; i < table.rows(); ++i) {
      if (!observed(i, j)) continue;
      sum += table(i, j) - prediction(i, j);
      ++count;
    }
  }
  return count == 0 ? 0 : static_cast<float>(sum / static_cast<double>(count));
}

}  // namespace

Matrix baseline_of_means(const Matrix& table, const Mask& observed) {
  assert(table.rows() == observed.rows() && table.cols() == observed.cols());
  Matrix b = Matrix::Constant(table.rows(), table.cols(), 0.5F);
  const auto fit_block = [&](Index i, Index j, Index rows, Index columns) {
    auto block = b.block(i, j, rows, columns);
    block.array() +=
        mean_residual(table.block(i, j, rows, columns), block, observed.block(i, j, rows, columns));
  };
  fit_block(0, 0, b.rows(), b.cols());
  for (Index j = 0; j < b.cols(); ++j) fit_block(0, j, b.rows(), 1);
  for (Index i = 0; i < b.rows(); ++i) fit_block(i, 0, 1, b.cols());
  return b;
}

std::optional<double> held_out_rmse(const Matrix& prediction, const Matrix& truth, const Mask& observed) {
  assert(prediction.size() == observed.size() && truth.size() == observed.size());
  double sum = 0;
  Index count = 0;
  for (Index i = 0; i < observed.size(); ++i) {
    const double error = observed(i) ? 0 : prediction(i) - truth(i);
    sum += error * error;
    count += observed(i) ? 0 : 1;
  }
  if (count == 0) return std::nullopt;
  return std::sqrt(sum / static_cast<double>(count));
}

}  // namespace svdlab
