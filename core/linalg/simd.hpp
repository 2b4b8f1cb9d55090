// Four floats at a time, through the compiler's vector extension: one source for SSE, NEON and SIMD128.
// The order of every sum is fixed here rather than by the target, so all targets give the same bits.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "core/linalg/matrix.hpp"

namespace svdlab::simd {

using Float4 = float __attribute__((vector_size(16)));
using Double2 = double __attribute__((vector_size(16)));

inline Float4 load(const float* p) {
  Float4 x;
  std::memcpy(&x, p, sizeof x);
  return x;
}

inline Double2 load(const double* p) {
  Double2 x;
  std::memcpy(&x, p, sizeof x);
  return x;
}

inline void store(float* p, Float4 x) { std::memcpy(p, &x, sizeof x); }
inline void store(double* p, Double2 x) { std::memcpy(p, &x, sizeof x); }

inline Float4 splat(float x) { return Float4{x, x, x, x}; }

inline float sum(Float4 x) { return (x[0] + x[2]) + (x[1] + x[3]); }

constexpr Index round_up(Index count, Index step) { return (count + step - 1) / step * step; }

// Long sums restart after this many terms. The equal terms of a flat picture all round the same way, so
// the error of one running sum would grow with its length rather than with the square root of it.
constexpr Index kRun = 256;

// WebAssembly cannot flush denormals, and arithmetic on them can be a hundred times slower. So factors
// below this share of their scale, far under float's rounding, become zero before products can underflow.
constexpr float kNegligible = 0x1p-32F;

inline float flushed(float x, float floor) { return std::abs(x) >= floor ? x : 0; }

// x ← factor · x, with results below `floor` in size set to zero.
void scale_and_flush(float* x, Index count, float factor, float floor);

// y += factor · x
void add_scaled(float* y, float factor, const float* x, Index count);

double dot(const float* x, const float* y, Index count);

}  // namespace svdlab::simd
