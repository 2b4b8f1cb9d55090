// The orthonormal Haar pyramid of an h×w picture, laid out as in Mallat, "A theory for multiresolution signal
// decomposition", 1989: each level leaves ⌈h/2⌉×⌈w/2⌉ averages at the top left for the next, with the
// differences beside and below them, until one average is left.
//
// A side that is no power of two ends in a short cell. It is weighted by its length, as in the unbalanced
// wavelets of Girardi and Sweldens (1997), so a flat picture of any size still has one coefficient.
#pragma once

#include "core/linalg/matrix.hpp"

namespace svdlab {

Matrix haar(const MatrixView& picture);
Matrix inverse_haar(const MatrixView& coefficients);

}  // namespace svdlab
