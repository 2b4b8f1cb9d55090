#include "core/sparse/pursuit.hpp"

namespace svdlab::sparse {
namespace {

// Matching pursuit converges only in the limit.
constexpr int kMostStepsPerAtom = 4;

}  // namespace

[[gnu::noinline]] void matching_pursuit(const Pursuit& pursuit, Codes& codes) {
  const auto& [gram, signal, correlations, energy, bound, sparsity] = pursuit;
  const Index first = std::ssize(codes.atoms);
  float error = energy;
  for (int step = 0; step < kMostStepsPerAtom * sparsity && error > bound; ++step) {
    const int atom = largest_magnitude(correlations, gram.padded());
    const float weight = correlations[atom];
    if (weight == 0) break;
    const Index entry = std::find(codes.atoms.begin() + first, codes.atoms.end(), atom) - codes.atoms.begin();
    if (entry == std::ssize(codes.atoms)) codes.atoms.push_back(atom), codes.weights.push_back(0);
    codes.weights[entry] += weight;
    if (std::ssize(codes.atoms) - first == sparsity) break;
    error -= weight * weight;
    scaled_sum(correlations, correlations, -weight, gram.column(atom), gram.padded());
  }
}

OrthogonalPursuit::OrthogonalPursuit(Index padded, int sparsity)
    : factor_(padded, sparsity), terms_(sparsity), diagonal_(sparsity) {}

[[gnu::noinline]] void OrthogonalPursuit::operator()(const Pursuit& pursuit, Codes& codes) {
  const auto& [gram, signal, correlations, energy, bound, sparsity] = pursuit;
  const std::size_t first = codes.atoms.size();
  float error = energy;
  int size = 0;
  while (true) {
    const int atom = largest_magnitude(correlations, gram.padded());
    if (correlations[atom] == 0) break;
    float pivot = 1;
    for (int j = 0; j < size; ++j) pivot -= factor_(atom, j) * factor_(atom, j);
    if (pivot < kLeastIndependence) break;
    diagonal_[size] = 1 / std::sqrt(pivot);
    // The coefficient of the part of this atom that is orthogonal to the others.
    const float z = correlations[atom] * diagonal_[size];
    codes.atoms.push_back(atom), codes.weights.push_back(z);
    error -= z * z;
    const int k = size++;
    if (size == sparsity || error <= bound) break;

    for (int j = 0; j < k; ++j) terms_[j] = {&factor_(0, j), -factor_(atom, j) * diagonal_[k]};
    terms_[k] = {gram.column(atom), diagonal_[k]};
    combine(&factor_(0, k), std::span(terms_).first(size), gram.padded());
    scaled_sum(correlations, correlations, -z, &factor_(0, k), gram.padded());
  }
  // Lᵀ · x = z, with `diagonal_` holding reciprocals.
  for (int i = size - 1; i >= 0; --i) {
    const float weight = codes.weights[first + i] *= diagonal_[i];
    for (int j = 0; j < i; ++j) codes.weights[first + j] -= weight * factor_(codes.atoms[first + i], j);
  }
}

}  // namespace svdlab::sparse
