#include "core/linalg/reflectors.hpp"

#include "core/linalg/simd.hpp"

namespace svdlab {

using namespace simd;

Reflection reflect(float* x, Index count, float floor) {
  scale_and_flush(x, count, 1, floor);
  const double head = x[0], tail = dot(x + 1, x + 1, count - 1);
  x[0] = 1;
  if (tail == 0) return {static_cast<float>(head), 0, 0};
  // β takes the sign that keeps head − β free of cancellation.
  const double beta = -std::copysign(std::sqrt(head * head + tail), head);
  const float scale = 1 / (head - beta);
  scale_and_flush(x + 1, count - 1, scale, kNegligible);
  return {static_cast<float>(beta), static_cast<float>((beta - head) / beta), scale};
}

void Reflectors::append(const float* v, Index count, float tau) {
  if (tau == 0) return;
  if (panels_.empty() || panels_.back().closed || panels_.back().width == kPanelWidth) {
    panels_.push_back({Matrix::Zero(count, kPanelWidth), Matrix::Zero(kPanelWidth, kPanelWidth)});
  }
  Panel& panel = panels_.back();
  const Index j = panel.width++;
  std::copy_n(v, count, &panel.v(panel.v.rows() - count, j));
  panel.t(j, j) = tau;
}

// Multiplying I − V T Vᵀ by one more reflector adds the column −τ T Vᵀ v above τ.
[[gnu::noinline]] void Reflectors::close(Panel& panel) {
  auto& [v, t, width, closed] = panel;
  for (Index j = 1; j < width; ++j) {
    for (Index i = 0; i < j; ++i) {
      const float overlap = dot(&v(j, i), &v(j, j), v.rows() - j);
      add_scaled(&t(0, j), flushed(-t(j, j) * overlap, kNegligible), &t(0, i), round_up(i + 1, 4));
    }
    scale_and_flush(&t(0, j), j, 1, kNegligible);
  }
  closed = true;
}

void Reflectors::apply(Eigen::Ref<Matrix> z, Op op, Index first) {
  for (Index i = first; i < panels(); ++i) {
    Panel& panel = panels_[op == Op::kTransposed ? i : panels() - 1 - (i - first)];
    if (!panel.closed) close(panel);
    const MatrixView v = panel.v.leftCols(panel.width);
    const Eigen::Ref<Matrix> rows = z.bottomRows(v.rows());
    Matrix w = product(v, Op::kTransposed, rows, Op::kPlain);
    scale_and_flush(w.data(), w.size(), 1, kNegligible);
    w = product(panel.t.topLeftCorner(panel.width, panel.width), op, w, Op::kPlain);
    scale_and_flush(w.data(), w.size(), 1, kNegligible);
    add_product(rows, -1, v, Op::kPlain, w, Op::kPlain);
  }
}

std::size_t Reflectors::bytes() const {
  std::size_t floats = 0;
  for (const Panel& panel : panels_) floats += panel.v.size() + panel.t.size();
  return sizeof(float) * floats;
}

}  // namespace svdlab
