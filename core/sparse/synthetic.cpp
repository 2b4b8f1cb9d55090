#include "core/sparse/synthetic.hpp"

#include <array>
#include <numbers>

#include "core/linalg/product.hpp"
#include "core/sparse/codes.hpp"
#include "core/sparse/draws.hpp"

namespace svdlab::sparse {

Matrix planted_dictionary(std::uint32_t seed) {
  Matrix atoms = random_for(Draw::kPlantedAtoms, seed).uniform_matrix(20, 50);
  atoms.array() -= 0.5F;
  return with_unit_columns(std::move(atoms));
}

Matrix planted_signals(const Matrix& planted, Index count, float noise, std::uint32_t seed) {
  Random random = random_for(Draw::kPlantedSignals, seed);
  Matrix signals = Matrix::Zero(planted.rows(), count);
  for (Index i = 0; i < count; ++i) {
    std::array<Index, 3> chosen{-1, -1, -1};
    for (Index& slot : chosen) {
      Index atom = -1;
      while (atom < 0 || std::ranges::contains(chosen, atom)) atom = random.below(planted.cols());
      slot = atom;
      signals.col(i) += (2 * random.uniform() - 1) * planted.col(atom);
    }
  }
  const auto deviation = static_cast<float>(noise * std::sqrt(energy_of(signals) / signals.size()));
  signals += deviation * random_for(Draw::kPlantedNoise, seed).gaussian_matrix(signals.rows(), count);
  return signals;
}

std::vector<Match> match_atoms(const Matrix& planted, const Matrix& learned) {
  const Matrix cosines = product(with_unit_columns(learned), Op::kTransposed, planted, Op::kPlain);
  std::vector<Match> matches(planted.cols());
  for (Index p = 0; p < planted.cols(); ++p) {
    for (int k = 0; k < learned.cols(); ++k) {
      if (std::abs(cosines(k, p)) > std::abs(matches[p].cosine)) matches[p] = {k, cosines(k, p)};
    }
  }
  return matches;
}

Matrix plane_points(Index count, int groups, bool on_lines, std::uint32_t seed) {
  Random random = random_for(Draw::kPoints, seed);
  const Matrix layout = random.uniform_matrix(2, groups);
  const float sector = (on_lines ? 1 : 2) * std::numbers::pi_v<float> / groups;
  Matrix points = random.gaussian_matrix(2, count) * (on_lines ? 0.035F : 0.09F);
  for (Index i = 0; i < count; ++i) {
    const Index group = i % groups;
    const float angle = sector * (group + 0.2F + 0.4F * layout(0, group));
    const float radius = on_lines ? 1.9F * random.uniform() - 0.95F : 0.45F + 0.35F * layout(1, group);
    points(0, i) += radius * std::cos(angle);
    points(1, i) += radius * std::sin(angle);
  }
  return points;
}

}  // namespace svdlab::sparse
