#pragma once

#include <cstdint>

namespace svdlab {

enum class Pattern { kBlank, kRing, kDots, kCheckerboard, kStripes, kDisc, kDiagonal, kNoise };

struct PatternOptions {
  Pattern pattern = Pattern::kBlank;
  int side = 256;
  int enlarge = 1;  // of the 25×15 ring
  float background = 0;
  int pitch = 16;
  float missing_share = 0;  // of the dots
  int strays = 0;
  std::uint32_t seed = 0;
};

}  // namespace svdlab
