// Each random choice in dictionary learning has its own part of the seed's stream.
#pragma once

#include "core/random.hpp"

namespace svdlab::sparse {

enum class Draw : std::uint32_t { kStart, kPatches, kPlantedAtoms, kPlantedSignals, kPlantedNoise, kPoints };

inline Random random_for(Draw draw, std::uint32_t seed) {
  return {seed, Stream::kDictionary, static_cast<std::uint32_t>(draw)};
}

}  // namespace svdlab::sparse
