// G = Dᵀ · D, through which the coders see the dictionary.
//
// A signal with gaps sees only the known rows of D, with each atom scaled back to length 1 on those rows.
// Its G is its own, so only the columns that its coder asks for are worked out.
#pragma once

#include <vector>

#include "core/sparse/kernels.hpp"

namespace svdlab::sparse {

class Gram {
 public:
  Gram(const Matrix& dictionary, bool has_gaps);

  Index atoms() const { return atoms_; }
  Index padded() const { return transposed_.rows(); }
  Index length() const { return transposed_.cols(); }
  // Dᵀ, padded with rows of zeros.
  const Matrix& transposed() const { return transposed_; }

  // Moves to a signal with gaps. `energies` holds each atom's squared length on the known rows.
  void look_through(const float* known, const float* energies);

  // What each atom was multiplied by: 0 for one that lies almost wholly in the gaps.
  const Vector& scales() const { return scales_; }
  // out = factor · the atom, as this signal sees it.
  void write_atom(float* out, int atom, float factor) const;

  const float* column(int atom) {
    if (known_ != nullptr && !ready_[atom]) work_out(atom);
    return &columns_(0, atom);
  }

 private:
  void work_out(int atom);

  Index atoms_;
  Matrix dictionary_, transposed_, columns_;
  Vector scales_;
  const float* known_ = nullptr;
  std::vector<char> ready_;
  std::vector<Multiple> terms_;  // one for each known row
};

}  // namespace svdlab::sparse
