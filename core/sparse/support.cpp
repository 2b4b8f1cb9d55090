#include "core/sparse/support.hpp"

#include <utility>

namespace svdlab::sparse {

Support::Support(Gram& gram) : gram_(gram), factor_(gram.length()) {
  atoms_.reserve(gram.length()), values_.reserve(gram.length());
}

void Support::gather(const float* all) {
  values_.resize(atoms_.size());
  for (std::size_t i = 0; i < atoms_.size(); ++i) values_[i] = all[atoms_[i]];
}

bool Support::add(int atom) {
  atoms_.push_back(atom);
  gather(gram_.column(atom));
  const bool added = factor_.grow(values_, kLeastIndependence);
  if (!added) atoms_.pop_back();
  return added;
}

void Support::remove(std::size_t place) {
  atoms_.erase(atoms_.begin() + place);
  factor_.remove(place);
}

double Support::solve(const float* all) {
  gather(all);
  return factor_.solve(values_);
}

void fit_largest(const Pursuit& pursuit, Vector x, Codes& codes) {
  Support support(pursuit.gram);
  const std::size_t first = codes.weights.size();
  for (double error = pursuit.energy;
       error > pursuit.bound && std::ssize(support.atoms()) < pursuit.sparsity;) {
    const int atom = largest_magnitude(x.data(), x.size());
    if (std::exchange(x[atom], 0) == 0) break;
    if (!support.add(atom)) continue;
    error = pursuit.energy - support.solve(pursuit.correlations);
    codes.atoms.push_back(atom), codes.weights.push_back(0);
    std::ranges::copy(support.solution(), codes.weights.begin() + first);
  }
}

}  // namespace svdlab::sparse
