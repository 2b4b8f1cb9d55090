// The singular values of a bidiagonal matrix B, by the differential quotient-difference algorithm with
// shifts: Fernando and Parlett, "Accurate singular values and differential qd algorithms" (1994).
//
// A sweep turns B into the bidiagonal C with CᵀC = BBᵀ − s·I. It works on the squares of the entries, takes
// no root, and subtracts nothing but s. Once the shifts add up to the smallest σ², the last diagonal entry
// vanishes, and the matrix shrinks by one.
//
// A shift must stay below the smallest σ² that is left. Where the paper's successors guess and retry, this
// takes the better of two lower bounds, Laguerre's and Kato and Temple's, whose terms each sweep gathers
// while it waits for its divisions. Values that converge far from the last row are moved there as in Li, Gu
// and Parlett, "An improved dqds algorithm" (2014).
#pragma once

#include <span>
#include <vector>

namespace svdlab {

// `chain` is d₀, e₀, d₁, e₁ …, scaled to at most 1 in size. If it ends on an e, B has one more column than
// rows. Gives one value per row, in no particular order.
std::vector<double> chain_singular_values(std::span<const double> chain);

}  // namespace svdlab
