// The SVD of a bidiagonal matrix: all values at once, then the pairs of vectors one by one, largest first.
//
// The chain d₀, e₀, d₁ … links the coordinates v₀, u₀, v₁, u₁ … in a row (see chain_vectors.hpp). Cutting it
// at entries that are zero to rounding leaves independent pieces, and this alone separates most repeated
// values. A piece with an odd number of coordinates also holds one null vector, of B or of Bᵀ. There are as
// many of one kind as of the other, and they pair up for σ = 0.
//
// Vectors computed independently are orthogonal to about 1e-14 over the gap between their values. The work is
// in double and the result in float, so that is enough for all but gaps under 1e-8. Only there does a vector
// come from inverse iteration, kept orthogonal to its predecessors, as in Peters and Wilkinson, "The
// calculation of specified eigenvectors by inverse iteration" (1971).
#pragma once

#include <cstddef>
#include <vector>

#include "core/linalg/chain_vectors.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

class BidiagonalSvd {
 public:
  BidiagonalSvd() = default;
  explicit BidiagonalSvd(std::vector<double> chain);

  Vector values() const;

  // Writes the next pair into u and v, which must each hold n zeros.
  void next_pair(float* u, float* v);

  std::size_t bytes() const;

 private:
  // The coordinates first … first + size − 1.
  struct Piece {
    Index first, size;
  };
  // The two pieces differ only for a pair of null vectors.
  struct Pair {
    double sigma;
    Piece u, v;
  };
  struct Found {
    double sigma;
    Index first;
    std::vector<double> z;
  };

  void find_vector(Piece piece, double sigma, bool null, float* u, float* v);
  std::vector<double> take_twisted(std::span<const double> chain);

  double scale_ = 0;
  std::vector<double> chain_;  // Divided by scale_, as are the values below.
  std::vector<Pair> pairs_;
  std::vector<Found> recent_;  // The vectors whose values are close to the latest.
  LaneVectors ahead_;          // Pair i, if it came with an earlier one, waits in lane i % kLanes.
  Index done_ = 0;
};

}  // namespace svdlab
