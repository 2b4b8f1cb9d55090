// A picture from its coded patches: each pixel is the mean of what the patches that cover it say.
// Denoising is from Elad and Aharon (2006). Gaps are filled as in Mairal, Elad and Sapiro, "Sparse
// representation for color image restoration" (2008), except that a patch counts for more the more it knows.
#pragma once

#include "core/sparse/patches.hpp"

namespace svdlab::sparse {

struct Restoring {
  Coding coding;
  int stride = 1;          // between patches, at most their side; those along the edges are always taken
  float input_weight = 0;  // of a known pixel, against one patch at stride 1; infinity keeps it as it is
};

struct Restored {
  std::vector<Matrix> channels;
  int unreached = 0;  // pixels in no patch that has a known one; they are mid-grey
};

// One rectangle of the result. A pixel does not depend on the rectangle that it is asked for in.
Restored restore(const Channels& picture, const Matrix& dictionary, const Restoring& options, Pixel corner,
                 Size size);

// Ones, with zeros for about `share` of the pixels. A larger share keeps a smaller one's gaps.
Matrix random_gaps(Size size, float share, std::uint32_t seed);

}  // namespace svdlab::sparse
