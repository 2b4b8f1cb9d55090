#include "core/pca/scatter.hpp"

#include <cmath>

#include "core/linalg/product.hpp"
#include "core/pca/byte_products.hpp"

namespace svdlab {
namespace {

// Sums in float are this long at most, and then go on in double.
constexpr Index kBlockDepth = 1024;
constexpr Index kPanelWidth = 128;

bool in_integers(const Samples& samples) { return samples.bytes != nullptr && !samples.wide(); }

}  // namespace

Range triangle_share(Index size, int part, int parts) {
  const auto edge = [&](int i) {
    return static_cast<Index>(std::lround(size * (1 - std::sqrt(1 - static_cast<double>(i) / parts))));
  };
  return {edge(part), edge(part + 1) - edge(part)};
}

Scatter::Scatter(const Samples& samples, Range columns)
    : columns_(columns), sums_(Eigen::MatrixXd::Zero(samples.components() - columns.first, columns.count)) {}

void Scatter::add_reals(const Samples& samples, const Frame& frame, Range depth) {
  const Range lines{columns_.first, sums_.rows()};
  const bool wide = samples.wide();
  const Range rows = wide ? lines : depth, features = wide ? depth : lines;
  if (samples.components() <= kMostDoubleComponents) {
    Eigen::MatrixXd z(features.count, rows.count);
    write_framed(samples, frame, rows, features, z.data());
    sums_ += symmetric_product(z, wide ? Op::kTransposed : Op::kPlain).leftCols(columns_.count);
    return;
  }
  const Matrix z = framed(samples, frame, rows, features);
  for (Index j = 0; j < columns_.count; j += kPanelWidth) {
    const Index width = std::min(kPanelWidth, columns_.count - j), height = lines.count - j;
    const Matrix panel =
        wide ? product(z.rightCols(height), Op::kTransposed, z.middleCols(j, width), Op::kPlain)
             : product(z.bottomRows(height), Op::kPlain, z.middleRows(j, width), Op::kTransposed);
    sums_.block(j, j, height, width) += panel.cast<double>();
  }
}

void Scatter::advance(const Samples& samples, const Frame& frame, double share) {
  const auto end = static_cast<Index>(std::max(samples.count, samples.features) * std::min(share, 1.0));
  while (done_ < end) {
    const Range depth{done_, in_integers(samples) ? end - done_ : std::min(kBlockDepth, end - done_)};
    in_integers(samples) ? add_byte_products(samples, depth, columns_, sums_)
                         : add_reals(samples, frame, depth);
    done_ += depth.count;
  }
}

std::vector<double> Scatter::finish(const Samples& samples, const Frame& frame) {
  advance(samples, frame, 1);
  // The integers were measured from the middle of a byte. This moves them to the mean, then to the offset.
  const auto in_frame = [&](double sum, Index i, Index j) {
    const double from_middle = (frame.mean[i] - kByteMiddle) * (frame.mean[j] - kByteMiddle);
    const double from_offset = (frame.mean[i] - frame.offset[i]) * (frame.mean[j] - frame.offset[j]);
    return (sum + samples.count * (from_offset - from_middle)) * frame.weight[i] * frame.weight[j];
  };
  std::vector<double> triangle;
  triangle.reserve(sums_.size() - sums_.cols() * (sums_.cols() - 1) / 2);
  for (Index j = 0; j < sums_.cols(); ++j) {
    for (Index i = j; i < sums_.rows(); ++i) {
      triangle.push_back(in_integers(samples) ? in_frame(sums_(i, j), columns_.first + i, columns_.first + j)
                                              : sums_(i, j));
    }
  }
  return triangle;
}

}  // namespace svdlab
