// The choices of sparse coding and dictionary learning. Free of Eigen, so that an interface can name them.
#pragma once

#include <cmath>

namespace svdlab::sparse {

// kNearest is K-means' assignment: one atom, with coefficient 1.
enum class Coder { kOmp, kMp, kBp, kFocuss, kNearest };

enum class Method { kKsvd, kMod, kKmeans, kFixed };

// A code stops growing at whichever limit it meets first.
struct Coding {
  Coder coder = Coder::kOmp;
  int sparsity = 1;
  float tolerance = 0;  // the mean squared error of one entry
};

inline constexpr int kPatchSide = 8, kPatchArea = kPatchSide * kPatchSide;

// The parameters of Elad and Aharon, "Image denoising via sparse and redundant representations over learned
// dictionaries" (2006). `noise` is a standard deviation on the scale 0–1.
inline constexpr int kMostAtomsInCode = 32, kTrainingPatches = 65000;

// (1.15 · noise)² for a grey patch. The energy of noise varies less in a longer signal, so the margin shrinks
// with the square root of the length, and pure noise passes as often in colour as in grey.
inline float noise_tolerance(float noise, int channels) {
  return noise * noise * (1 + (1.15F * 1.15F - 1) / std::sqrt(static_cast<float>(channels)));
}

// How many patches the noisy picture counts for, in the average.
inline float noisy_weight(float noise) { return 30 / (255 * noise); }

}  // namespace svdlab::sparse
