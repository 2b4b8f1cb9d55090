#include "core/sparse/dictionaries.hpp"

#include <numbers>

#include "core/sparse/codes.hpp"
#include "core/sparse/draws.hpp"
#include "core/sparse/options.hpp"

namespace svdlab::sparse {
namespace {

// With as many frequencies as samples, the half-sample shift makes this the orthogonal DCT-II.
Matrix waves(Index length, Index count, double shift, bool without_mean) {
  Matrix result(length, count);
  for (Index k = 0; k < count; ++k) {
    double sum = 0;
    for (Index i = 0; i < length; ++i)
      sum += result(i, k) = static_cast<float>(std::cos(std::numbers::pi * (i + shift) * k / count));
    if (without_mean && k > 0) result.col(k).array() -= static_cast<float>(sum / length);
  }
  return result;
}

// The `count` lowest pairs of frequencies, row by row of the smallest square that holds them.
Matrix grey_cosines(Index count) {
  Index side = 1;
  while (side * side < count) ++side;
  const Matrix line = waves(kPatchSide, std::max<Index>(side, kPatchSide), side > kPatchSide ? 0 : 0.5, true);
  Matrix atoms(kPatchArea, count);
  for (Index k = 0; k < count; ++k) {
    for (Index i = 0; i < kPatchArea; ++i)
      atoms(i, k) = line(i % kPatchSide, k / side) * line(i / kPatchSide, k % side);
  }
  return atoms;
}

}  // namespace

Matrix patch_cosines(Index atoms, Index channels) {
  if (channels == 1) return with_unit_columns(grey_cosines(atoms));
  constexpr float kColours[3][3]{{1, 1, 1}, {1, 0, -1}, {1, -2, 1}};
  Matrix result(3 * kPatchArea, atoms);
  Index first = 0;
  for (int colour = 0; colour < 3; ++colour) {
    const Matrix grey = grey_cosines(colour == 0 ? atoms - 2 * (atoms / 4) : atoms / 4);
    for (Index k = 0; k < grey.cols(); ++k, ++first) {
      for (Index i = 0; i < result.rows(); ++i)
        result(i, first) = kColours[colour][i / kPatchArea] * grey(i % kPatchArea, k);
    }
  }
  return with_unit_columns(std::move(result));
}

Matrix cosines(Index length, Index atoms) { return with_unit_columns(waves(length, atoms, 0.5, false)); }

Matrix fan(Index atoms) {
  const double step = std::min(0.2, std::numbers::pi / atoms);
  Matrix result(2, atoms);
  for (Index k = 0; k < atoms; ++k) result(0, k) = std::cos(step * k), result(1, k) = std::sin(step * k);
  return result;
}

Matrix drawn_from(const Matrix& signals, Index atoms, std::uint32_t seed) {
  Random random = random_for(Draw::kStart, seed);
  Matrix result = with_unit_columns(random.gaussian_matrix(signals.rows(), atoms));
  const Vector energies = column_energies(signals);
  Index filled = 0;
  for (const int i : random.permutation(signals.cols())) {
    if (filled < atoms && energies[i] > 0) result.col(filled++) = signals.col(i);
  }
  return result;
}

}  // namespace svdlab::sparse
