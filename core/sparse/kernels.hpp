// The inner loops of sparse coding. Signals are so short that a call would cost as much as the loop, so
// those over one signal are inline.
#pragma once

#include <span>

#include "core/linalg/simd.hpp"

namespace svdlab::sparse {

// Vectors with one entry for each atom are padded with zeros to a multiple of this.
inline constexpr Index kAtomBlock = 16;

inline float inner(const float* x, const float* y, Index count) {
  using simd::load;
  simd::Float4 a{}, b{};
  Index i = 0;
  for (; i + 16 <= count; i += 16) {
    a += load(x + i) * load(y + i) + load(x + i + 8) * load(y + i + 8);
    b += load(x + i + 4) * load(y + i + 4) + load(x + i + 12) * load(y + i + 12);
  }
  float total = simd::sum(a + b);
  for (; i < count; ++i) total += x[i] * y[i];
  return total;
}

// out = base + factor · x. `out` may be `base`.
inline void scaled_sum(float* out, const float* base, float factor, const float* x, Index count) {
  Index i = 0;
  for (; i + 16 <= count; i += 16) {
#pragma GCC unroll 4
    for (Index j = 0; j < 16; j += 4)
      simd::store(out + i + j, simd::load(base + i + j) + factor * simd::load(x + i + j));
  }
#pragma clang loop vectorize(disable) unroll(disable)
  for (; i < count; ++i) out[i] = base[i] + factor * x[i];
}

// In WebAssembly memcpy is a call into the engine, which is slow for a few hundred bytes.
inline void copy(float* out, const float* x, Index count) { scaled_sum(out, x, 0, x, count); }

struct Multiple {
  const float* vector;
  float factor;
};

// out = Σ factor · vector, in the entries from `first` up to `count`. `out` may be one of the vectors.
void combine(float* out, std::span<const Multiple> terms, Index count, Index first = 0);

// The place of the entry of largest magnitude in a padded vector.
int largest_magnitude(const float* x, Index padded);

}  // namespace svdlab::sparse
