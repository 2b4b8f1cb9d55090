#include "core/pca/pca.hpp"

#include <utility>

#include "core/dense/large.hpp"
#include "core/linalg/simd.hpp"
#include "core/pca/component_sign.hpp"
#include "core/pca/error_bounds.hpp"
#include "core/pca/scatter.hpp"
#include "core/random.hpp"

namespace svdlab {
namespace {

constexpr Index kBatch = 64;
// Values of the table that are turned into floats together.
constexpr Index kBlockValues = 1 << 19;
// Relative to σ₁, the size below which a singular value from a refinement is rounding error.
constexpr double kRefinedZeroTolerance = 1e-14;

// Zᵀ·U: from the eigenvectors of ZZᵀ to multiples of those of ZᵀZ.
Matrix through_table(const Samples& samples, const Frame& frame, const Matrix& u) {
  Matrix v = Matrix::Zero(samples.features, u.cols());
  const Index width = kBlockValues / samples.count + 1;
  for (Index first = 0; first < samples.features; first += width) {
    const Index count = std::min(width, samples.features - first);
    add_product(v.middleRows(first, count), 1, framed(samples, frame, {0, samples.count}, {first, count}),
                Op::kPlain, u, Op::kPlain);
  }
  return v;
}

// Block Gram–Schmidt, twice: Barlow and Smoktunowicz, "Reorthogonalized block classical Gram–Schmidt" (2013).
void orthonormalise(Matrix& v, const MatrixView& earlier) {
  const Index d = v.rows();
  for (int pass = 0; pass < 2; ++pass) {
    add_product(v, -1, earlier, Op::kPlain, product(earlier, Op::kTransposed, v, Op::kPlain), Op::kPlain);
    for (Index j = 0; j < v.cols(); ++j) {
      float* column = &v(0, j);
      for (Index p = 0; p < j; ++p)
        simd::add_scaled(column, static_cast<float>(-simd::dot(column, &v(0, p), d)), &v(0, p), d);
      simd::scale_and_flush(column, d, static_cast<float>(1 / std::sqrt(simd::dot(column, column, d))),
                            simd::kNegligible);
    }
  }
}

void copy_with_sign(const float* from, Index count, float* to) {
  std::copy_n(from, count, to);
  simd::scale_and_flush(to, count, compute_component_sign(from, count), simd::kNegligible);
}

}  // namespace

Pca::Pca(const Samples& samples, Frame frame, std::span<const double> triangle)
    : frame_(std::move(frame)), count_(samples.count) {
  const int size = static_cast<int>(samples.components());
  if (size > kMostDoubleComponents) {
    large_ = SymmetricEigen(triangle, size);
    return;
  }
  Dense scatter = zeros(size, size);
  auto entry = triangle.begin();
  for (int j = 0; j < size; ++j) {
    for (int i = j; i < size; ++i) scatter(i, j) = scatter(j, i) = *entry++;
  }
  const FullSvd svd = large_svd(scatter);
  eigenvalues_ = svd.sigma;
  small_vectors_.resize(size, size);
  std::ranges::copy(svd.v.values, small_vectors_.data());
}

bool Pca::is_scatter_accurate(const Samples& samples) {
  const ScatterAccuracy accuracy = classify_scatter_accuracy(samples, frame_, eigenvalues_);
  if (accuracy != ScatterAccuracy::kComponentsOnly) return accuracy == ScatterAccuracy::kSufficient;
  // A component's squared scores sum to its Rayleigh quotient, whose error is of second order in that of the
  // component. Half of the tolerance is reserved for that error.
  const Index count = std::min(kGuaranteedComponentCount, compute_max_rank(samples, frame_));
  Eigen::VectorXd quotients = Eigen::VectorXd::Zero(count);
  for_each_strip(samples.count, [&](Range rows) {
    quotients += (compute_double_scores(samples, rows, count) / frame_.unit).rowwise().squaredNorm();
  });
  for (Index j = 0; j < count; ++j) {
    if (std::abs(quotients[j] - eigenvalues_[j]) > kVarianceTolerance / 2 * eigenvalues_[j]) return false;
  }
  return true;
}

void Pca::advance_refinement(const Samples& samples, double fraction) {
  if (eigenvalues_.empty()) eigenvalues_ = large_.values();
  if (!std::exchange(is_checked_, true) && !is_scatter_accurate(samples)) {
    large_ = SymmetricEigen();
    known_ = 0;
    table_svd_ = std::make_unique<TableSvd>(samples, frame_);
  }
  if (!is_refined()) return;
  table_svd_->advance_decomposition(samples, frame_, fraction);
  if (fraction >= 1) eigenvalues_ = table_svd_->compute_eigenvalues();
}

Index Pca::count_eigenvalues_above(const Samples& samples, double threshold) const {
  const Index count = std::ranges::count_if(eigenvalues_, [&](double value) { return value > threshold; });
  return std::min(count, compute_max_rank(samples, frame_));
}

Index Pca::compute_rank(const Samples& samples, double tolerance) const {
  const double error_bound = is_refined() ? 0 : compute_eigenvalue_error_bound(eigenvalues_);
  return count_eigenvalues_above(samples, tolerance * tolerance * eigenvalues_.front() - error_bound);
}

Index Pca::count_nonzero_components(const Samples& samples) const {
  if (!is_refined() && samples.components() > kMostDoubleComponents) return compute_max_rank(samples, frame_);
  // The table's own values are rounded relative to their size before centering, so a column that is another
  // plus a constant differs from it by this much.
  double input_error = 0;
  for (Index j = 0; j < samples.features; ++j)
    input_error += samples.count * std::pow(0x1p-52 * frame_.offset[j] * frame_.weight[j], 2);
  const double computation_error = is_refined()
                                       ? kRefinedZeroTolerance * kRefinedZeroTolerance * eigenvalues_.front()
                                       : compute_eigenvalue_error_bound(eigenvalues_);
  // Variance that is present always has a first component.
  const Index min_count =
      eigenvalues_.front() > 0 ? std::min<Index>(1, compute_max_rank(samples, frame_)) : 0;
  return std::max(min_count, count_eigenvalues_above(samples, std::max(input_error, computation_error)));
}

std::vector<double> Pca::variances() const {
  std::vector<double> values = eigenvalues_;
  for (double& value : values) value *= frame_.unit * frame_.unit / std::max<Index>(1, count_ - 1);
  return values;
}

void Pca::add_batch(const Samples& samples) {
  const Index batch = std::min(kBatch, samples.components() - known_);
  const double largest = eigenvalues_.front();
  Matrix v = small_vectors_.size() == 0 ? large_.next_vectors(batch)
                                        : Matrix(small_vectors_.middleCols(known_, batch));
  if (samples.wide()) {
    v = through_table(samples, frame_, v);
    // Where the variance is zero, so is Zᵀu. Noise the size of rounding error then supplies a direction.
    const Matrix noise = Random(0, Stream::kPcaNoise, known_ + 1).gaussian_matrix(v.rows(), batch);
    simd::add_scaled(v.data(), static_cast<float>(1e-7 * std::sqrt(std::max(largest, 1.0) / v.rows())),
                     noise.data(), v.size());
    orthonormalise(v, components_.leftCols(known_));
  }
  for (Index j = 0; j < batch; ++j) copy_with_sign(&v(0, j), v.rows(), &components_(0, known_++));
}

MatrixView Pca::components(const Samples& samples, Index count) {
  if (count > components_.cols()) {
    const Index room = simd::round_up(std::max(count, 2 * components_.cols()), kBatch);
    components_.conservativeResize(samples.features, std::min(room, samples.components()));
  }
  if (is_refined() && known_ < count) {
    components_.leftCols(count) = table_svd_->compute_components(samples, frame_, count).cast<float>();
    known_ = count;
  }
  while (known_ < count) add_batch(samples);
  return components_.leftCols(count);
}

Matrix Pca::scores(const Samples& samples, Range rows, Index count) {
  if (is_refined()) return compute_double_scores(samples, rows, count).cast<float>();
  return compute_float_scores(samples, rows, count);
}

Matrix Pca::compute_float_scores(const Samples& samples, Range rows, Index count) {
  const MatrixView v = components(samples, count);
  Matrix scores = Matrix::Zero(count, rows.count);
  const Index height = kBlockValues / samples.features + 1;
  for (Index done = 0; done < rows.count; done += height) {
    const Range block{rows.first + done, std::min(height, rows.count - done)};
    add_product(scores.middleCols(done, block.count), static_cast<float>(frame_.unit), v, Op::kTransposed,
                framed(samples, frame_, block, {0, samples.features}), Op::kPlain);
  }
  return scores;
}

Eigen::MatrixXd Pca::compute_double_components(const Samples& samples, Index count) {
  if (is_refined()) return table_svd_->compute_components(samples, frame_, count);
  return components(samples, count).cast<double>();
}

Eigen::MatrixXd Pca::compute_double_scores(const Samples& samples, Range rows, Index count) {
  if (!is_refined()) return compute_float_scores(samples, rows, count).cast<double>();
  const DoubleView v = table_svd_->compute_components(samples, frame_, count);
  Eigen::MatrixXd scores(count, rows.count);
  const Index height = kBlockValues / samples.features + 1;
  for (Index done = 0; done < rows.count; done += height) {
    Eigen::MatrixXd z(samples.features, std::min(height, rows.count - done));
    write_framed(samples, frame_, {rows.first + done, z.cols()}, {0, samples.features}, z.data());
    scores.middleCols(done, z.cols()) = frame_.unit * product(v, Op::kTransposed, z, Op::kPlain);
  }
  return scores;
}

Eigen::MatrixXd Pca::project(const Samples& samples, const DoubleView& z, Index count) {
  if (is_refined()) {
    const DoubleView v = table_svd_->compute_components(samples, frame_, count);
    return product(v, Op::kPlain, product(v, Op::kTransposed, z, Op::kPlain), Op::kPlain);
  }
  const MatrixView v = components(samples, count);
  const Matrix weights = product(v, Op::kTransposed, Matrix(z.cast<float>()), Op::kPlain);
  return product(v, Op::kPlain, weights, Op::kPlain).cast<double>();
}

std::size_t Pca::bytes() const {
  return large_.bytes() + sizeof(float) * (small_vectors_.size() + components_.size()) +
         (is_refined() ? table_svd_->get_size_bytes() : 0);
}

Pca fit_pca(const Samples& samples, bool center, bool scale) {
  const Frame frame = frame_of(samples, center, scale);
  Pca pca(samples, frame, Scatter(samples, {0, samples.components()}).finish(samples, frame));
  pca.advance_refinement(samples, 1);
  return pca;
}

}  // namespace svdlab
