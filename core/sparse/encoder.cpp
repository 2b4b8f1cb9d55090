#include "core/sparse/encoder.hpp"

#include "core/linalg/product.hpp"

namespace svdlab::sparse {
namespace {

// Enough signals to repay packing the dictionary, and few enough that their correlations stay in the cache.
constexpr Index kBlock = 256;

// The error is tracked by subtraction from ‖y‖², so below this share of it only rounding is left.
constexpr float kResolution = 1e-6F;

float known_entries(const float* known, Index rows) {
  return known != nullptr ? inner(known, known, rows) : rows;
}

// ‖y − d‖² = ‖y‖² − 2·d·y + ‖d‖²
int nearest_atom(const float* correlations, const float* energies, Index atoms) {
  int nearest = 0;
  float least = INFINITY;
  for (int k = 0; k < atoms; ++k) {
    const float distance = energies[k] - 2 * correlations[k];
    if (distance < least) least = distance, nearest = k;
  }
  return nearest;
}

void multiply(Matrix& out, const Matrix& left, const Matrix& right, Index columns) {
  std::fill_n(out.data(), out.rows() * columns, 0.0F);
  add_product(out.leftCols(columns), 1, left, Op::kPlain, right.leftCols(columns), Op::kPlain);
}

}  // namespace

float bound_of(const Signals& signals, Index i, float tolerance) {
  return tolerance *
         known_entries(signals.has_gaps() ? &signals.known(0, i) : nullptr, signals.values.rows());
}

Encoder::Encoder(const Matrix& dictionary, Coding coding, bool has_gaps)
    : coding_(coding),
      gram_(dictionary, has_gaps),
      orthogonal_(gram_.padded(), coding.sparsity),
      energies_(column_energies(dictionary)),
      block_(dictionary.rows(), kBlock),
      correlations_(gram_.padded(), kBlock) {
  if (!has_gaps) return;
  squares_ = gram_.transposed().cwiseAbs2();
  known_.resizeLike(block_);
  energies_in_view_.resizeLike(correlations_);
}

void Encoder::pursue(Pursuit pursuit, const float* known, const float* energies, Codes& codes) {
  if (coding_.coder == Coder::kNearest) {
    codes.atoms.push_back(nearest_atom(pursuit.correlations, energies, gram_.atoms()));
    codes.weights.push_back(1);
    return;
  }
  const std::size_t first = codes.atoms.size();
  if (known != nullptr) {
    gram_.look_through(known, energies);
    Eigen::Map<Vector>(pursuit.correlations, gram_.padded()).array() *= gram_.scales().array();
    // As many atoms as known entries would fit anything, and say nothing about the gaps.
    pursuit.sparsity =
        std::clamp(static_cast<int>(known_entries(known, block_.rows())) / 3, 1, pursuit.sparsity);
  }
  if (coding_.coder == Coder::kOmp) orthogonal_(pursuit, codes);
  if (coding_.coder == Coder::kMp) matching_pursuit(pursuit, codes);
  if (coding_.coder == Coder::kBp) basis_pursuit(pursuit, codes);
  if (coding_.coder == Coder::kFocuss) focuss(pursuit, codes);
  for (std::size_t e = first; known != nullptr && e < codes.atoms.size(); ++e)
    codes.weights[e] *= gram_.scales()[codes.atoms[e]];
}

Codes Encoder::encode(const Signals& signals, Index first, Index count) {
  struct Waiting {
    Index signal;
    float energy, bound;
  };
  const Index n = block_.rows();
  const bool gaps = signals.has_gaps();
  Codes codes;
  std::vector<Waiting> waiting;
  const auto close_up_to = [&](Index signal) {
    codes.starts.resize(signal + 1, static_cast<int>(codes.atoms.size()));
  };
  for (Index i = 0; i < count;) {
    for (waiting.clear(); i < count && std::ssize(waiting) < kBlock; ++i) {
      const float* y = &signals.values(0, first + i);
      const float energy = inner(y, y, n), bound = bound_of(signals, first + i, coding_.tolerance);
      if (energy <= bound) continue;
      copy(&block_(0, std::ssize(waiting)), y, n);
      if (gaps) copy(&known_(0, std::ssize(waiting)), &signals.known(0, first + i), n);
      waiting.push_back({i, energy, std::max(bound, kResolution * energy)});
    }
    multiply(correlations_, gram_.transposed(), block_, std::ssize(waiting));
    if (gaps) multiply(energies_in_view_, squares_, known_, std::ssize(waiting));
    for (Index j = 0; j < std::ssize(waiting); ++j) {
      close_up_to(waiting[j].signal);
      pursue(
          {gram_, &block_(0, j), &correlations_(0, j), waiting[j].energy, waiting[j].bound, coding_.sparsity},
          gaps ? &known_(0, j) : nullptr, gaps ? &energies_in_view_(0, j) : energies_.data(), codes);
    }
  }
  close_up_to(count);
  return codes;
}

Codes encode(const Signals& signals, const Matrix& dictionary, Coding coding) {
  return Encoder(dictionary, coding, signals.has_gaps()).encode(signals);
}

}  // namespace svdlab::sparse
