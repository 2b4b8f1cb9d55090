#include "core/linalg/simd.hpp"

namespace svdlab::simd {

[[gnu::noinline]] void scale_and_flush(float* x, Index count, float factor, float floor) {
  for (Index i = 0; i < count; ++i) x[i] = flushed(factor * x[i], floor);
}

[[gnu::noinline]] void add_scaled(float* y, float factor, const float* x, Index count) {
  Index i = 0;
  for (; i + 4 <= count; i += 4) store(y + i, load(y + i) + factor * load(x + i));
  for (; i < count; ++i) y[i] += factor * x[i];
}

[[gnu::noinline]] double dot(const float* x, const float* y, Index count) {
  double total = 0;
  Index i = 0;
  while (i + 8 <= count) {
    Float4 low{}, high{};
    for (const Index end = std::min(count, i + kRun); i + 8 <= end; i += 8) {
      low += load(x + i) * load(y + i);
      high += load(x + i + 4) * load(y + i + 4);
    }
    total += sum(low + high);
  }
  for (; i < count; ++i) total += x[i] * y[i];
  return total;
}

}  // namespace svdlab::simd
