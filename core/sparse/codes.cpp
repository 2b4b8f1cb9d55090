#include "core/sparse/codes.hpp"

#include <numeric>

#include "core/sparse/kernels.hpp"

namespace svdlab::sparse {

Signals Signals::columns(const std::vector<int>& chosen) const {
  const auto picked = [&](const Matrix& from) {
    Matrix to(from.rows(), from.size() > 0 ? std::ssize(chosen) : 0);
    for (Index i = 0; i < to.cols(); ++i) std::copy_n(&from(0, chosen[i]), from.rows(), &to(0, i));
    return to;
  };
  return {picked(values), picked(known)};
}

void Codes::append(const Codes& more) {
  const int offset = starts.back();
  for (Index i = 1; i <= more.count(); ++i) starts.push_back(offset + more.starts[i]);
  atoms.insert(atoms.end(), more.atoms.begin(), more.atoms.end());
  weights.insert(weights.end(), more.weights.begin(), more.weights.end());
}

[[gnu::noinline]] void add_signal(float* out, const float* base, float factor, const Matrix& dictionary,
                                  const Codes& codes, Index i) {
  if (codes.starts[i] == codes.starts[i + 1]) copy(out, base, dictionary.rows());
  for (int e = codes.starts[i]; e < codes.starts[i + 1]; ++e, base = out)
    scaled_sum(out, base, factor * codes.weights[e], &dictionary(0, codes.atoms[e]), dictionary.rows());
}

Matrix residual_of(const Signals& signals, const Matrix& dictionary, const Codes& codes) {
  Matrix residual(signals.values.rows(), signals.count());
  for (Index i = 0; i < codes.count(); ++i)
    add_signal(&residual(0, i), &signals.values(0, i), -1, dictionary, codes, i);
  if (signals.has_gaps()) residual.array() *= signals.known.array();
  return residual;
}

[[gnu::noinline]] Vector column_energies(const MatrixView& matrix) {
  Vector energies(matrix.cols());
  for (Index i = 0; i < matrix.cols(); ++i)
    energies[i] = inner(matrix.col(i).data(), matrix.col(i).data(), matrix.rows());
  return energies;
}

double energy_of(const MatrixView& matrix) {
  const Vector energies = column_energies(matrix);
  return std::accumulate(energies.data(), energies.data() + energies.size(), 0.0);
}

Matrix with_unit_columns(Matrix matrix) {
  const Vector energies = column_energies(matrix);
  for (Index k = 0; k < matrix.cols(); ++k) {
    if (energies[k] > 0) matrix.col(k) /= std::sqrt(energies[k]);
  }
  return matrix;
}

}  // namespace svdlab::sparse
