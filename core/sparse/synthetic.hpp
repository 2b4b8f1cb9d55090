// Signals whose structure is known by construction.
#pragma once

#include <cstdint>
#include <vector>

#include "core/linalg/matrix.hpp"

namespace svdlab::sparse {

// The experiment of Aharon, Elad and Bruckstein (2006), section V: 20×50, with uniform entries and unit
// columns.
Matrix planted_dictionary(std::uint32_t seed);

// Each is a sum of three distinct atoms. `noise` is the amplitude of white noise, as a share of the signals'.
Matrix planted_signals(const Matrix& planted, Index count, float noise, std::uint32_t seed);

struct Match {
  int atom = 0;
  float cosine = 0;

  bool recovered() const { return 1 - std::abs(cosine) < 0.01F; }
};

// The closest learned atom to each planted one.
std::vector<Match> match_atoms(const Matrix& planted, const Matrix& learned);

// Points in the plane, mostly within ±1: along `groups` lines through the origin, or in as many round
// clusters.
Matrix plane_points(Index count, int groups, bool on_lines, std::uint32_t seed);

}  // namespace svdlab::sparse
