// Coders for one signal y, over atoms of length 1. Each appends its code's entries to `codes`.
#pragma once

#include "core/sparse/codes.hpp"
#include "core/sparse/gram.hpp"

namespace svdlab::sparse {

// An atom with less than this share of its energy outside the span of those chosen adds only rounding.
inline constexpr float kLeastIndependence = 1e-5F;

struct Pursuit {
  Gram& gram;
  const float* signal;
  float* correlations;  // Dᵀ · y, padded; the coder may overwrite it
  float energy;         // ‖y‖²
  float bound;          // on ‖y − D · x‖²
  int sparsity;
};

// Mallat and Zhang, "Matching pursuits with time-frequency dictionaries" (1993).
// An atom may be chosen again, which corrects its coefficient and does not count toward the sparsity.
void matching_pursuit(const Pursuit& pursuit, Codes& codes);

// Orthogonal matching pursuit, after Rubinstein, Zibulevsky and Elad, "Efficient implementation of the K-SVD
// algorithm using batch orthogonal matching pursuit" (2008).
//
// It grows the Cholesky factor L of the chosen atoms' Gram matrix, and never forms the residual. Unlike the
// paper it carries each column of L on through all K atoms. The next row of L is then there to be read, and
// the coefficients are solved for once, at the end.
class OrthogonalPursuit {
 public:
  OrthogonalPursuit(Index padded, int sparsity);
  void operator()(const Pursuit& pursuit, Codes& codes);

 private:
  Matrix factor_;
  std::vector<Multiple> terms_;
  std::vector<float> diagonal_;
};

// The last two give many small coefficients. Their atoms are therefore taken largest first, and fitted by
// least squares, until the sparsity or the bound is met.

// min ‖x‖₁ subject to the bound: Chen, Donoho and Saunders, "Atomic decomposition by basis pursuit" (1998).
// Solved by the homotopy of Osborne, Presnell and Turlach (2000), not as a linear program.
void basis_pursuit(const Pursuit& pursuit, Codes& codes);

// Gorodnitsky and Rao, "Sparse signal reconstruction from limited data using FOCUSS" (1997), regularised:
// x ← W · Dᵀ · (D · W · Dᵀ + λI)⁻¹ · y, with W = diag(|x|^(2−p)) and p = ½.
void focuss(const Pursuit& pursuit, Codes& codes);

}  // namespace svdlab::sparse
