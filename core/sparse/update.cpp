#include "core/sparse/update.hpp"

#include <utility>

#include "core/sparse/cholesky.hpp"
#include "core/sparse/kernels.hpp"

namespace svdlab::sparse {
namespace {

// The power iteration ends when the squared sine of the atom's last move is below this.
constexpr float kSettled = 1e-4F;
constexpr int kMostPowerSteps = 50;

// Keeps X·Xᵀ positive definite, as a share of its mean diagonal.
constexpr double kRidge = 1e-7;

// E · Eᵀ · u, in one pass over E.
[[gnu::noinline]] Vector power_step(const Matrix& e, const Vector& u) {
  Vector next = Vector::Zero(u.size());
  // So many columns stay in the first-level cache between their two uses.
  constexpr Index kBatch = 16;
  Multiple terms[kBatch + 1]{{next.data(), 1}};
  for (Index first = 0; first < e.cols(); first += kBatch) {
    const Index count = std::min(kBatch, e.cols() - first);
    for (Index j = 0; j < count; ++j)
      terms[j + 1] = {&e(0, first + j), inner(&e(0, first + j), u.data(), u.size())};
    combine(next.data(), std::span(terms, count + 1), u.size());
  }
  return next;
}

}  // namespace

Update::Update(const Signals& signals, Matrix dictionary, const Codes& codes)
    : dictionary_(std::move(dictionary)),
      residual_(residual_of(signals, dictionary_, codes)),
      starts_(dictionary_.cols() + 1),
      users_(codes.atoms.size()) {
  for (const int atom : codes.atoms) ++starts_[atom + 1];
  for (Index k = 0; k < dictionary_.cols(); ++k) starts_[k + 1] += starts_[k];
  std::vector<int> next = starts_;
  for (int i = 0; i < codes.count(); ++i) {
    for (int e = codes.starts[i]; e < codes.starts[i + 1]; ++e)
      users_[next[codes.atoms[e]]++] = {i, codes.weights[e]};
  }
}

[[gnu::noinline]] Matrix Update::restricted_error(Index atom) const {
  Matrix e(dictionary_.rows(), std::ssize(users(atom)));
  Index j = 0;
  for (const auto [signal, weight] : users(atom))
    scaled_sum(&e(0, j++), &residual_(0, signal), weight, &dictionary_(0, atom), e.rows());
  return e;
}

[[gnu::noinline]] void Update::ksvd(Index atom) {
  const Matrix e = restricted_error(atom);
  const Index n = e.rows();
  Vector u = dictionary_.col(atom);
  for (int step = 0; step < kMostPowerSteps; ++step) {
    Vector next = power_step(e, u);
    const float length = std::sqrt(inner(next.data(), next.data(), n));
    if (length < 1e-15F) break;
    next /= length;
    const float cosine = inner(next.data(), u.data(), n);
    u.swap(next);
    if (1 - cosine * cosine < kSettled) break;
  }
  dictionary_.col(atom) = u;
  Index j = 0;
  for (auto& [signal, weight] : row(atom)) {
    const float* column = &e(0, j++);
    weight = inner(column, u.data(), n);
    scaled_sum(&residual_(0, signal), column, -weight, u.data(), n);
  }
}

void Update::centre(Index atom) {
  const Index n = dictionary_.rows();
  Vector move = Vector::Zero(n);
  for (const User& user : users(atom))
    scaled_sum(move.data(), move.data(), 1.0F / users(atom).size(), &residual_(0, user.signal), n);
  for (const User& user : users(atom))
    scaled_sum(&residual_(0, user.signal), &residual_(0, user.signal), -1, move.data(), n);
  dictionary_.col(atom) += move;
}

void Update::optimal_directions(const Codes& codes) {
  const Index n = dictionary_.rows(), atoms = dictionary_.cols();
  double ridge = 0;
  for (const float weight : codes.weights) ridge += kRidge * weight * weight / atoms;
  if (ridge == 0) return;

  // change · (X·Xᵀ) = R·Xᵀ
  Cholesky factor(atoms);
  Matrix change = Matrix::Zero(n, atoms);
  std::vector<double> line;
  for (Index k = 0; k < atoms; ++k) {
    line.assign(atoms, 0);
    line[k] = ridge;
    for (const auto [signal, weight] : users(k)) {
      for (int e = codes.starts[signal]; e < codes.starts[signal + 1]; ++e)
        line[codes.atoms[e]] += static_cast<double>(weight) * codes.weights[e];
      scaled_sum(&change(0, k), &change(0, k), weight, &residual_(0, signal), n);
    }
    if (!factor.grow(std::span(line).first(k + 1))) return;
  }
  for (Index i = 0; i < n; ++i) {
    for (Index k = 0; k < atoms; ++k) line[k] = change(i, k);
    factor.solve(line);
    for (Index k = 0; k < atoms; ++k) change(i, k) = static_cast<float>(line[k]);
  }
  for (Index i = 0; i < codes.count(); ++i)
    add_signal(&residual_(0, i), &residual_(0, i), -1, change, codes, i);

  dictionary_ += change;
  const Vector energies = column_energies(dictionary_);
  for (Index k = 0; k < atoms; ++k) {
    for (User& user : row(k)) user.weight *= std::sqrt(energies[k]);
  }
  dictionary_ = with_unit_columns(std::move(dictionary_));
}

}  // namespace svdlab::sparse
