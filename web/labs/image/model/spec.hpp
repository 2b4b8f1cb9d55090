// The inputs of each stage, taken from a scene. A setting that has no effect is left at zero, so that
// changing it repeats no work.
#pragma once

#include <climits>

#include "core/image/band.hpp"
#include "web/labs/image/model/params.hpp"
#include "web/scene/scene.hpp"

namespace svdlab::image {

enum class Origin { kData, kPattern, kRatings };

struct RatingsSpec {
  int users = 0, items = 0, tastes = 0;
  float missing = 0;
  bool shifted = false;
  std::uint32_t seed = 0;
};

struct SourceSpec {
  Origin origin = Origin::kData;
  std::string data;  // a sample, an upload or an address
  PatternOptions pattern;
  RatingsSpec ratings;
  int size = 0;
};

// Source and strokes, then rotation, then noise, then the turn.
struct Spec {
  SourceSpec source;
  std::string strokes;
  double rotate = 0;
  Noise noise = Noise::kNone;
  float amount = 0;  // of noise: a deviation, or a share of the pixels
  std::uint32_t noise_seed = 0;
  double turn = 0;
  std::uint32_t turn_seed = 0;
};

// Which layers make the result, and what is done to their sum.
struct Selection {
  static constexpr int kAll = INT_MAX;

  int rank = kAll;
  std::vector<int> off;  // counted from 0, in rising order
  bool threshold = false;
  float level = 0, low = 0;

  float apply_threshold(float value) const { return value > level ? 1 : low; }
};

Spec spec_of(const Scene& scene);

// The picture that `spec` is compared with: no noise, and no missing or stray dots.
Spec clean_spec(Spec spec);
Spec with_angles(Spec spec, double rotate, double turn, std::uint32_t seed);

bool is_damaged(const SourceSpec& source);
bool is_disturbed(const Spec& spec);
bool is_ratings(const Spec& spec);
bool is_pattern(const SourceSpec& source, Pattern pattern);
bool has_background(const SourceSpec& source);

Color color_of(const Scene& scene);
std::span<const Band> bands_of(Color color);

Selection selection_of(const Scene& scene, int rank, Band band);

// Returns the first `count` layer indices that are not in the sorted list `off`.
std::vector<int> list_kept_layers(int count, const std::vector<int>& off);

std::vector<int> layers_off(const Scene& scene);
std::string layers_text(const std::vector<int>& off);

}  // namespace svdlab::image
