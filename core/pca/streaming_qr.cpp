#include "core/pca/streaming_qr.hpp"

#include "core/linalg/product.hpp"
#include "core/pca/double_kernels.hpp"

namespace svdlab {
namespace {

constexpr Index kPanelWidth = 32;

}  // namespace

// Replaces the `panel` columns of `block` with the tails of their reflectors, and returns the factor T.
// The reflectors' heads are distinct unit vectors, so only their tails contribute to vᵢᵀvⱼ.
[[gnu::noinline]] Eigen::MatrixXd StreamingQr::eliminate_panel(Eigen::MatrixXd& block, Range panel) {
  const Index row_count = block.rows();
  const Index end = panel.first + panel.count;
  const bool is_last_panel = end == block.cols();
  Eigen::MatrixXd t = Eigen::MatrixXd::Zero(panel.count, panel.count);
  for (Index j = 0; j < panel.count; ++j) {
    const Index k = panel.first + j;
    double* const v = &block(0, k);
    const HouseholderCoefficients reflector = make_reflector(triangle_(k, k), v, row_count);
    triangle_(k, k) = reflector.beta;
    for (Index column = k + 1; column < end; ++column)
      apply_reflector(reflector.tau, v, row_count, triangle_(k, column), &block(0, column));
    if (is_last_panel) continue;
    for (Index i = 0; i < j; ++i) {
      const double overlap = compute_dot_product(&block(0, panel.first + i), v, row_count);
      add_multiple(&t(0, j), -reflector.tau * overlap, &t(0, i), i + 1);
    }
    t(j, j) = reflector.tau;
  }
  return t;
}

void StreamingQr::add_rows(Eigen::MatrixXd block) {
  for (Index first = 0; first < block.cols(); first += kPanelWidth) {
    const Index width = std::min(kPanelWidth, block.cols() - first);
    const Eigen::MatrixXd t = eliminate_panel(block, {first, width});
    const DoubleView v = block.middleCols(first, width);
    for_each_strip(block.cols() - first - width, [&](Range strip) {
      const Index start = first + width + strip.first;
      auto heads = triangle_.block(first, start, width, strip.count);
      auto tails = block.middleCols(start, strip.count);
      Eigen::MatrixXd w = product(v, Op::kTransposed, DoubleView(tails), Op::kPlain);
      w += heads;
      w = product(t, Op::kTransposed, w, Op::kPlain);
      heads -= w;
      tails -= product(v, Op::kPlain, w, Op::kPlain);
    });
  }
}

}  // namespace svdlab
