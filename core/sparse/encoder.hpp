// Codes many signals over one dictionary. Dᵀ · Y is a matrix product, and the rest is per signal
// (pursuit.hpp). A signal's code does not depend on its neighbours, so any split of the work gives the same
// bits.
#pragma once

#include "core/sparse/options.hpp"
#include "core/sparse/pursuit.hpp"

namespace svdlab::sparse {

class Encoder {
 public:
  // The atoms have length 1, except for Coder::kNearest.
  Encoder(const Matrix& dictionary, Coding coding, bool has_gaps);

  // Signals that are already within the tolerance get an empty code.
  Codes encode(const Signals& signals, Index first, Index count);
  Codes encode(const Signals& signals) { return encode(signals, 0, signals.count()); }

 private:
  void pursue(Pursuit pursuit, const float* known, const float* energies, Codes& codes);

  Coding coding_;
  Gram gram_;
  OrthogonalPursuit orthogonal_;
  Matrix squares_;  // of Dᵀ's entries
  Vector energies_;
  Matrix block_, known_, correlations_, energies_in_view_;
};

Codes encode(const Signals& signals, const Matrix& dictionary, Coding coding);

// The squared error that `tolerance` allows signal i.
float bound_of(const Signals& signals, Index i, float tolerance);

}  // namespace svdlab::sparse
