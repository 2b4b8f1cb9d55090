// Two orthonormal bases of waves, each taking an h×w picture to h×w real coefficients.
#pragma once

#include "core/linalg/matrix.hpp"

namespace svdlab {

// The DCT-II: c(p, q) weighs cos(πp(y + ½)/h) · cos(πq(x + ½)/w). It takes one FFT of the same length, as in
// Makhoul, "A fast cosine transform in one and two dimensions", 1980.
Matrix dct(const MatrixView& picture);
Matrix inverse_dct(const MatrixView& coefficients);

// Plane waves. The unitary DFT F of a real picture has F(−p, −q) = conj F(p, q), with indices modulo h and w.
// Of each such pair, the position that comes first row by row holds √2·Re F(p, q), and the other holds
// √2·Im F(p, q). A position that is its own partner holds F, which is real there.
Matrix real_fourier(const MatrixView& picture);
Matrix inverse_real_fourier(const MatrixView& coefficients);

}  // namespace svdlab
