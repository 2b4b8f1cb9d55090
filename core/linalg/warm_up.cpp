#include "core/linalg/warm_up.hpp"

#include "core/linalg/svd.hpp"
#include "core/random.hpp"

namespace svdlab {

void warm_up_kernels() {
  // At half this size, V8 leaves some of the kernels unoptimised.
  constexpr Index kSide = 256, kRank = 50;
  const Matrix noise = Random(0, Stream::kGaussian).gaussian_matrix(kSide, kSide);
  Svd svd(noise);
  truncate(noise, svd, kRank);
}

}  // namespace svdlab
