#include "core/sparse/gram.hpp"

#include "core/linalg/product.hpp"

namespace svdlab::sparse {
namespace {

// An atom with less of its energy in view would be guessed, and magnified, from too little.
constexpr float kLeastInView = 0.04F;

}  // namespace

Gram::Gram(const Matrix& dictionary, bool has_gaps)
    : atoms_(dictionary.cols()),
      dictionary_(dictionary),
      transposed_(Matrix::Zero(simd::round_up(atoms_, kAtomBlock), dictionary.rows())),
      scales_(Vector::Ones(padded())) {
  transposed_.topRows(atoms_) = dictionary.transpose();
  columns_ = has_gaps ? Matrix(padded(), atoms_) : product(transposed_, Op::kPlain, dictionary, Op::kPlain);
}

void Gram::look_through(const float* known, const float* energies) {
  known_ = known;
  ready_.assign(atoms_, 0);
  // Without a branch, which random gaps would mispredict.
  terms_.resize(length());
  std::size_t count = 0;
  for (Index row = 0; row < length(); ++row)
    terms_[count].vector = &transposed_(0, row), count += known[row] > 0;
  terms_.resize(count);
  for (Index k = 0; k < atoms_; ++k) {
    const float scale = 1 / std::sqrt(std::max(energies[k], kLeastInView));
    scales_[k] = energies[k] > kLeastInView ? scale : 0;
  }
}

void Gram::write_atom(float* out, int atom, float factor) const {
  Eigen::Map<Vector> seen(out, length());
  seen = dictionary_.col(atom) * (factor * scales_[atom]);
  if (known_ != nullptr) seen.array() *= Eigen::Map<const Vector>(known_, length()).array();
}

void Gram::work_out(int atom) {
  const float scale = scales_[atom];
  for (auto& [row, factor] : terms_) factor = scale * row[atom];
  combine(&columns_(0, atom), terms_, padded());
  columns_.col(atom).array() *= scales_.array();
  ready_[atom] = 1;
}

}  // namespace svdlab::sparse
