// OMP alone, and the matrix product that the lab's time is measured in.
#include <emscripten.h>

#include "core/linalg/product.hpp"
#include "core/random.hpp"
#include "core/sparse/dictionaries.hpp"
#include "core/sparse/encoder.hpp"

using namespace svdlab;

extern "C" {

// 20,000 signals of 5 atoms over a 64×256 dictionary.
EMSCRIPTEN_KEEPALIVE int code() {
  static const sparse::Signals signals{Random(1, Stream::kTests).gaussian_matrix(64, 20000)};
  static const Matrix atoms = sparse::patch_cosines(256, 1);
  return static_cast<int>(sparse::encode(signals, atoms, {sparse::Coder::kOmp, 5}).atoms.size());
}

// 2 · 512³ operations.
EMSCRIPTEN_KEEPALIVE float square() {
  static const Matrix a = Random(2, Stream::kTests).gaussian_matrix(512, 512);
  return product(a, Op::kPlain, a, Op::kPlain)(0, 0);
}
}
