// A picture's 8×8 patches as signals: column after column, channel after channel, each channel less its mean.
#pragma once

#include <cstdint>
#include <span>

#include "core/image/geometry.hpp"
#include "core/sparse/codes.hpp"
#include "core/sparse/options.hpp"

namespace svdlab::sparse {

// At least one patch high and wide.
struct Channels {
  std::vector<const Matrix*> values;
  const Matrix* known = nullptr;  // ones and zeros for all channels, or null if every pixel is known

  Index rows() const { return values.front()->rows(); }
  Index cols() const { return values.front()->cols(); }
};

struct Patches {
  Signals signals;
  Matrix means;  // a row for each channel
};

// Patches are named by their top left pixels.
Patches patches_at(const Channels& picture, std::span<const Pixel> corners);

// All patches if there are at most `most`. Otherwise one at random from each of `most` equal runs.
std::vector<Pixel> sample_corners(const Channels& picture, Index most, std::uint32_t seed);

// Patches within the tolerance get no atoms and so teach nothing. Only their error is kept.
struct TrainingSet {
  Signals signals;
  Index sampled = 0;       // with those left out
  double entries = 0;      // known ones, in all that were sampled
  double quiet_error = 0;  // of those left out
};

TrainingSet training_set(const Channels& picture, std::span<const Pixel> corners, float tolerance);

// The standard deviation of white noise in a picture. The patches of a picture lie near a subspace, so the
// smallest eigenvalues of their covariance are noise alone, and there the mean equals the median: Chen, Zhu
// and Heng, "An efficient statistical method for image noise level estimation" (2015).
float estimate_noise(const Channels& picture);

}  // namespace svdlab::sparse
