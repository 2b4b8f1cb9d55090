// Singular vectors of a bidiagonal matrix B, given their singular values, in O(n) a pair.
//
// Interleave the pair as z = (v₀, u₀, v₁, u₁ …). Then B v = σ u and Bᵀu = σ v together read T z = σ z, where
// T is tridiagonal, with zeros on its diagonal and the chain d₀, e₀, d₁ … on either side of it.
// z has one more entry than the chain, which is scaled to at most 1 in size.
#pragma once

#include <array>
#include <span>
#include <vector>

namespace svdlab {

// Each step of an elimination waits for a division, so four side by side take little longer than one.
constexpr int kLanes = 4;
using LaneVectors = std::array<std::vector<double>, kLanes>;

// Eliminates T − σI from both ends, and solves outwards from the row where the two meet with the smallest
// pivot, which is where z is large. The error is that of σ divided by the gap to the next value, and z is
// not normalised. Parlett and Dhillon, "Fernando's solution to Wilkinson's problem" (1997).
LaneVectors twisted_vectors(std::span<const double> chain, const std::array<double, kLanes>& sigmas);

// z ← (T − shift·I)⁻¹ z, by elimination with row exchanges. This step of inverse iteration magnifies what z
// holds of the vectors whose values are near the shift.
void solve_shifted(std::span<const double> chain, double shift, std::span<double> z);

}  // namespace svdlab
