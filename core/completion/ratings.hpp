// A generated users × items table, noisy = clean + noise, with some cells held out. 0–1 stands for 1–5 stars.
// The low-rank model is that of Koren, Bell and Volinsky, "Matrix factorization techniques for recommender
// systems", 2009, without its bias terms.
#pragma once

#include <cstdint>

#include "core/completion/mask.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

enum class RatingsPattern {
  // clean = W·T. Each row of T is how one taste rates the items, and each user is a blend of tastes, with
  // weights that sum to 1. The mean level needs no layer of its own: the rank is min(tastes, users, items).
  // With one taste all users agree, and the means are already the right model.
  kTastes,
  // Each row is the one above, moved one item to the right along a circular profile. All frequencies are
  // equally strong in that profile, so after the mean level no few layers stand out.
  kShifted
};

struct RatingsOptions {
  Index users = 120;
  Index items = 80;
  Index tastes = 3;
  float noise = 0.05F;   // Standard deviation.
  float missing = 0.4F;  // Each cell's chance of being held out. Raising it only hides more cells.
  RatingsPattern pattern = RatingsPattern::kTastes;
  std::uint32_t seed = 0;
};

// Neither table is clipped, which would raise the rank, and both have values in the held-out cells.
struct Ratings {
  Matrix clean;
  Matrix noisy;
  Mask observed;
};

Ratings generate_ratings(const RatingsOptions& options);

}  // namespace svdlab
