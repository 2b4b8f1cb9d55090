// Our side of the comparison. Each function returns a value of its result, so that none is optimised away.
#include <emscripten.h>

#include <array>

#include "core/linalg/product.hpp"
#include "core/linalg/svd.hpp"
#include "core/linalg/warm_up.hpp"

using namespace svdlab;

namespace {

Matrix a;

using Lanes = float __attribute__((vector_size(16)));

// Multiplies and adds in registers, in enough independent chains to fill the pipelines.
[[gnu::noinline]] float arithmetic(float seed) {
  Lanes x = {seed, seed, seed, seed};
  std::array<Lanes, 6> products{x, x + 1, x + 2, x + 3, x + 4, x + 5}, sums = products;
  for (int step = 0; step < 10000; ++step) {
#pragma unroll
    for (int i = 0; i < 6; ++i) products[i] *= x, sums[i] += x;
  }
  for (int i = 0; i < 6; ++i) x += products[i] + sums[i];
  return x[0] + x[1] + x[2] + x[3];
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE float* input(int rows, int columns) { return (a = Matrix(rows, columns)).data(); }

EMSCRIPTEN_KEEPALIVE void warm_up() { warm_up_kernels(); }

EMSCRIPTEN_KEEPALIVE float picture() {
  Svd svd(a);
  return svd.values()[0] + 0 * truncate(a, svd, 50)(0, 0);
}

EMSCRIPTEN_KEEPALIVE float all() {
  Svd svd(a);
  svd.extend(svd.values().size());
  return svd.values()[0];
}

EMSCRIPTEN_KEEPALIVE float square() { return product(a, Op::kPlain, a, Op::kPlain)(0, 0); }

// 96 million operations.
EMSCRIPTEN_KEEPALIVE float peak(float one) {
  float total = 0;
  for (int call = 0; call < 200; ++call) total += arithmetic(call % 2 == 0 ? one : -one + 0 * total);
  return total;
}
}
