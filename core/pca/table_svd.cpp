#include "core/pca/table_svd.hpp"

#include <cmath>
#include <functional>
#include <numeric>

#include "core/pca/component_sign.hpp"
#include "core/pca/double_kernels.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

constexpr Index kBlockRowCount = 256;
// Each batch of a wide table's components costs a pass over the table.
constexpr Index kMinBatchSize = 8;
// Relative to σ₁, and far below its rounding error.
constexpr double kNullSpaceNoise = 1e-22;

}  // namespace

TableSvd::TableSvd(const Samples& samples, const Frame& frame)
    : feature_order_(samples.features), qr_(samples.components()), components_(samples.features, 0) {
  const std::vector<double> squared_norms = compute_squared_feature_norms(frame, samples.count);
  std::iota(feature_order_.begin(), feature_order_.end(), 0);
  std::ranges::sort(feature_order_, std::greater{}, [&](Index j) { return std::pair(squared_norms[j], -j); });
}

// These rows of Z, or of Zᵀ if it is wide, with the features in feature_order_.
[[gnu::noinline]] Eigen::MatrixXd TableSvd::read_block(const Samples& samples, const Frame& frame,
                                                       Range rows) const {
  Eigen::MatrixXd block(rows.count, samples.components());
  for (Index j = 0; j < block.cols(); ++j) {
    for (Index i = 0; i < rows.count; ++i) {
      const Index sample = samples.wide() ? j : rows.first + i;
      const Index feature = feature_order_[samples.wide() ? rows.first + i : j];
      const Index index = sample * samples.features + feature;
      const double value = samples.bytes != nullptr ? samples.bytes[index] : samples.reals[index];
      block(i, j) = (value - frame.offset[feature]) * frame.weight[feature];
    }
  }
  return block;
}

void TableSvd::advance_decomposition(const Samples& samples, const Frame& frame, double fraction) {
  // For m×r, QR takes 2mr² operations, and the SVD 8r³/3 at about half the speed.
  const Index row_count = std::max(samples.count, samples.features);
  const double qr_fraction = row_count / (row_count + 2.7 * samples.components());
  const auto end = static_cast<Index>(row_count * std::min(1.0, fraction / qr_fraction));
  while (factored_row_count_ < end) {
    const Range rows{factored_row_count_, std::min(kBlockRowCount, row_count - factored_row_count_)};
    qr_.add_rows(read_block(samples, frame, rows));
    factored_row_count_ += rows.count;
  }
  if (fraction <= qr_fraction) return;
  if (!svd_) svd_.emplace(qr_.release_triangle());
  svd_->advance_reduction((fraction - qr_fraction) / (1 - qr_fraction));
}

std::vector<double> TableSvd::compute_eigenvalues() const {
  std::vector<double> values = svd_ ? svd_->get_singular_values() : std::vector<double>();
  for (double& value : values) value *= value;
  return values;
}

void TableSvd::add_components(const Samples& samples, const Frame& frame, Index count) {
  if (!svd_) return;
  const Index first = components_.cols();
  const Eigen::MatrixXd vectors = svd_->compute_next_vectors(count);
  components_.conservativeResize(samples.features, first + count);
  if (samples.wide()) {
    // `vectors` are left singular vectors u of Z, and Zᵀu = σ·v.
    for_each_strip(samples.features, [&](Range rows) {
      const Eigen::MatrixXd block =
          product(read_block(samples, frame, rows), Op::kPlain, vectors, Op::kPlain);
      for (Index i = 0; i < rows.count; ++i)
        components_.row(feature_order_[rows.first + i]).tail(count) = block.row(i);
    });
  } else {
    for (Index i = 0; i < samples.features; ++i)
      components_.row(feature_order_[i]).tail(count) = vectors.row(i);
  }
  const double noise_size = kNullSpaceNoise * std::max(svd_->get_singular_values().front(), 1.0);
  for (Index j = first; j < first + count; ++j) {
    if (samples.wide()) {
      // Where σ is zero, so is Zᵀu, and the noise supplies a direction.
      Random random(0, Stream::kPcaNoise, j + 1);
      for (double& entry : components_.col(j)) entry += noise_size * (random.uniform() - 0.5);
      orthonormalize_column(components_, 0, j);
    }
    components_.col(j) *= compute_component_sign(&components_(0, j), samples.features);
  }
}

DoubleView TableSvd::compute_components(const Samples& samples, const Frame& frame, Index count) {
  const Index computed_count = components_.cols();
  if (count > computed_count) {
    const Index batch_size = std::max(count - computed_count, kMinBatchSize);
    add_components(samples, frame, std::min(batch_size, samples.components() - computed_count));
  }
  return components_.leftCols(count);
}

std::size_t TableSvd::get_size_bytes() const {
  return qr_.get_size_bytes() + (svd_ ? svd_->get_size_bytes() : 0) + sizeof(double) * components_.size();
}

}  // namespace svdlab
