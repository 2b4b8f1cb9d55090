// Rules that choose a rank from the singular values alone. The noise thresholds are from Gavish and Donoho,
// "The optimal hard threshold for singular values is 4/√3", 2014.
//
// One rank serves all channels, so every rule reads one pooled spectrum: σᵢ is the root mean square of the
// channels' i-th values. That keeps each layer's share of the total energy, and the scale of one channel,
// on which the thresholds are stated.
#pragma once

#include <span>
#include <vector>

namespace svdlab {

// One list for each channel, all of the same length r, largest value first.
using Spectra = std::span<const std::span<const float>>;

// Values up to this share of σ₁ are rounding, and no rule counts them. A blank picture gets rank 0.
inline constexpr double kRankTolerance = 1e-5;

std::vector<double> pooled_spectrum(Spectra spectra);

int numerical_rank(Spectra spectra);

// Entry k, for k = 0 … r, is the share of Σσ² in the first k layers. It is 1 from the numerical rank on.
std::vector<double> energy_shares(Spectra spectra);

// The smallest rank that holds `share` (0–1) of the energy.
int rank_for_energy(Spectra spectra, double share);

// How many values exceed `threshold`.
int rank_above(Spectra spectra, double threshold);

// λ(β) · √n · noise, where n is the longer side, β the shorter over the longer, and `noise` the standard
// deviation of one entry.
double known_noise_threshold(int rows, int columns, double noise);

// ω(β) · median(σ), which assumes that most of the values are noise.
double unknown_noise_threshold(int rows, int columns, Spectra spectra);

// The median of the Marchenko–Pastur law with unit variance and ratio β in (0, 1].
double marchenko_pastur_median(double beta);

}  // namespace svdlab
