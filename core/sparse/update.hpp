// The dictionary update: D changes while the pattern of X's non-zeros stays. No step raises ‖Y − D·X‖.
//
// Gaps in Y count as filled with the current D·X. The error on the filled signals starts equal to that on the
// known entries and is never below it, so lowering the one lowers the other.
#pragma once

#include <span>

#include "core/sparse/codes.hpp"

namespace svdlab::sparse {

class Update {
 public:
  // One non-zero in an atom's row of X.
  struct User {
    int signal;
    float weight;
  };

  Update(const Signals& signals, Matrix dictionary, const Codes& codes);

  // Aharon, Elad and Bruckstein, "K-SVD: an algorithm for designing overcomplete dictionaries for sparse
  // representation" (2006). The atom and its coefficients become u₁ and σ₁·v₁ of the restricted error.
  // Power iteration finds that pair in a few steps, since it starts from the atom.
  void ksvd(Index atom);

  // K-means: the atom moves to the mean of its users.
  void centre(Index atom);

  // Engan, Aase and Husøy, "Method of optimal directions for frame design" (1999): D = Y·Xᵀ·(X·Xᵀ)⁻¹, all at
  // once. `codes` are the constructor's. Solving for the change of D leaves unused atoms where they are.
  void optimal_directions(const Codes& codes);

  // What the atom's users would lack without it: Y − Σ dⱼ·xⱼ over the other atoms, a column for each user.
  Matrix restricted_error(Index atom) const;

  std::span<const User> users(Index atom) const {
    return std::span(users_).subspan(starts_[atom], starts_[atom + 1] - starts_[atom]);
  }
  const Matrix& dictionary() const { return dictionary_; }
  const Matrix& residual() const { return residual_; }

 private:
  std::span<User> row(Index atom) {
    return std::span(users_).subspan(starts_[atom], starts_[atom + 1] - starts_[atom]);
  }

  Matrix dictionary_, residual_;
  std::vector<int> starts_;
  std::vector<User> users_;
};

}  // namespace svdlab::sparse
