// Random numbers that are the same on every platform, which <random>'s distributions are not.
// Stored links depend on these exact sequences.
#pragma once

#include <cstdint>

#include "core/linalg/matrix.hpp"

namespace svdlab {

// Each use of a seed has a stream of its own, so that changing one setting leaves the others' draws alone.
enum class Stream : std::uint32_t {
  kGaussian,
  kSpecks,
  kNoisePattern,
  kMissingDots,
  kStrayDots,
  kTurn,
  kRatings,
  kTests,
  kInverseIteration,
  kSigns,
  kDictionary,
  kInpainting,
  kCloud,
  kClusters,
  kPcaNoise
};

// A counter passed through an integer hash: no draw depends on the one before, so loops vectorise.
class Random {
 public:
  Random(std::uint32_t seed, Stream stream, std::uint32_t part = 0)
      : key_(mix(mix(mix(seed + 0x9e3779b9U) + static_cast<std::uint32_t>(stream)) + part)) {}

  std::uint32_t bits() { return mix(mix(counter_++) ^ key_); }

  // In the open interval (0, 1).
  float uniform() { return (static_cast<float>(static_cast<std::int32_t>(bits() >> 9)) + 0.5F) * 0x1p-23F; }

  // In [0, count).
  Index below(Index count) { return static_cast<Index>(std::uint64_t{bits()} * count >> 32); }

  Matrix uniform_matrix(Index rows, Index columns);

  // Mean 0 and standard deviation 1.
  Matrix gaussian_matrix(Index rows, Index columns);

  // 0 … count − 1 in random order.
  Eigen::VectorXi permutation(Index count);

 private:
  // The finaliser of MurmurHash3.
  static std::uint32_t mix(std::uint32_t x) {
    x = (x ^ x >> 16) * 0x85ebca6bU;
    x = (x ^ x >> 13) * 0xc2b2ae35U;
    return x ^ x >> 16;
  }

  std::uint32_t key_;
  std::uint32_t counter_ = 0;
};

}  // namespace svdlab
