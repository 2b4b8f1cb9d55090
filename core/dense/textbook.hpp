// The SVD as a first course derives it: the eigenpairs (λᵢ, vᵢ) of AᵀA, then σᵢ = √λᵢ and uᵢ = Avᵢ/σᵢ.
// Squaring leaves only half the digits, so a σ below about 1e-8·σ₁ is lost.
#pragma once

#include "core/dense/dense.hpp"

namespace svdlab {

struct Derivation {
  Dense gram;                  // AᵀA
  std::vector<double> lambda;  // all n, with those that are rounding error set to zero
  FullSvd svd;
  Dense images;  // Avᵢ, for each σᵢ > 0. The other columns of U complete the basis.
};

Derivation derive_svd(const Dense& a);

}  // namespace svdlab
