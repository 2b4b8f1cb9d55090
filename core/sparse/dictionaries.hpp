// Dictionaries to start from.
#pragma once

#include <cstdint>

#include "core/linalg/matrix.hpp"

namespace svdlab::sparse {

// The overcomplete DCT of 8×8 patches: products of cosines, all but the first without their mean.
// In colour, half the atoms are grey and a quarter each carry one of two opponent colours.
Matrix patch_cosines(Index atoms, Index channels);

// The same for plain vectors: `atoms` frequencies, evenly spaced.
Matrix cosines(Index length, Index atoms);

// Directions in the plane, close together: a poor start, from which learning can be watched.
Matrix fan(Index atoms);

// Distinct signals chosen at random, as they are. Random vectors of length 1 make up any shortfall.
Matrix drawn_from(const Matrix& signals, Index atoms, std::uint32_t seed);

}  // namespace svdlab::sparse
