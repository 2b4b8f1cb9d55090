#include "web/labs/image/model/spec.hpp"

#include <algorithm>

#include "core/image/geometry.hpp"

namespace svdlab::image {
namespace {

PatternOptions pattern_of(const Scene& scene, Pattern pattern, std::uint32_t seed) {
  PatternOptions options{.pattern = pattern};
  if (pattern == Pattern::kRing) {
    options.enlarge = scene.integer(kEnlarge);
    return options;
  }
  options.side = scene.integer(kSide);
  if (has_background({.origin = Origin::kPattern, .pattern = options}))
    options.background = scene.number(kBackground);
  if (pattern == Pattern::kDots || pattern == Pattern::kCheckerboard || pattern == Pattern::kStripes)
    options.pitch = scene.integer(kPitch);
  if (pattern == Pattern::kDots)
    options.missing_share = scene.number(kMissing) / 100, options.strays = scene.integer(kStrays);
  if (pattern == Pattern::kNoise || options.missing_share > 0 || options.strays > 0) options.seed = seed;
  return options;
}

SourceSpec source_of(const Scene& scene, std::uint32_t seed) {
  const int index = scene.choice(kSource), size = scene.integer(kSize);
  if (!scene.text(kUrl).empty()) return {.data = std::string(scene.text(kUrl)), .size = size};
  if (index < kPhotographs || index > kRatingsSource)
    return {.data = std::string(scene.text(kSource)), .size = size};
  if (index < kRatingsSource) {
    return {.origin = Origin::kPattern,
            .pattern = pattern_of(scene, static_cast<Pattern>(index - kPhotographs), seed),
            .size = size};
  }
  return {
      .origin = Origin::kRatings,
      .ratings = {scene.integer(kUsers), scene.integer(kItems), scene.integer(kTastes),
                  static_cast<float>(scene.number(kUnrated) / 100), scene.text(kTable) == "shifted", seed}};
}

Checked<std::vector<int>> parse_layers(std::string_view text) {
  std::vector<int> off;
  for (const std::string_view item : split(text, ',')) {
    const std::optional<int> number = whole_number(trimmed(item));
    if (!number || *number < 1 || *number > kLargestSide) {
      return std::unexpected(printed("layers-off must list whole numbers from 1 to %d, not ", kLargestSide) +
                             in_quotes(item) + ".");
    }
    off.push_back(*number - 1);
  }
  return off;
}

}  // namespace

Spec spec_of(const Scene& scene) {
  const auto seed = static_cast<std::uint32_t>(scene.number(kSeed));
  Spec spec{.source = source_of(scene, seed)};
  const auto noise = scene.choice<Noise>(kNoise);
  const double amount =
      noise == Noise::kGaussian ? scene.number(kNoiseLevel) / 255 : scene.number(kSpecks) / 100;
  if (noise != Noise::kNone && amount > 0) spec.noise = noise, spec.amount = amount, spec.noise_seed = seed;
  if (is_ratings(spec)) return spec;
  spec.strokes = scene.text(kStrokes);
  return with_angles(std::move(spec), scene.number(kRotate), scene.number(kTurn), seed);
}

Spec with_angles(Spec spec, double rotate, double turn, std::uint32_t seed) {
  spec.rotate = rotate, spec.turn = turn, spec.turn_seed = turn == 0 ? 0 : seed;
  return spec;
}

Spec clean_spec(Spec spec) {
  spec.noise = Noise::kNone, spec.amount = 0, spec.noise_seed = 0, spec.source.ratings.missing = 0;
  if (is_pattern(spec.source, Pattern::kDots)) {
    PatternOptions& dots = spec.source.pattern;
    dots.missing_share = 0, dots.strays = 0, dots.seed = 0;
  }
  return spec;
}

bool is_damaged(const SourceSpec& source) {
  return source.pattern.missing_share > 0 || source.pattern.strays > 0 || source.ratings.missing > 0;
}

bool is_disturbed(const Spec& spec) { return spec.noise != Noise::kNone || is_damaged(spec.source); }

bool is_ratings(const Spec& spec) { return spec.source.origin == Origin::kRatings; }

bool is_pattern(const SourceSpec& source, Pattern pattern) {
  return source.origin == Origin::kPattern && source.pattern.pattern == pattern;
}

bool has_background(const SourceSpec& source) {
  return std::ranges::any_of(std::array{Pattern::kBlank, Pattern::kDots, Pattern::kDisc, Pattern::kDiagonal},
                             [&](Pattern pattern) { return is_pattern(source, pattern); });
}

Color color_of(const Scene& scene) {
  return source_of(scene, 0).origin == Origin::kRatings ? Color::kGrey : scene.choice<Color>(kColor);
}

std::span<const Band> bands_of(Color color) {
  static constexpr Band kBands[]{Band::kGrey, Band::kRed,        Band::kGreen,    Band::kBlue,
                                 Band::kLuma, Band::kBlueChroma, Band::kRedChroma};
  return color == Color::kGrey ? std::span(kBands).first(1)
                               : std::span(kBands).subspan(color == Color::kRgb ? 1 : 4, 3);
}

Selection selection_of(const Scene& scene, int rank, Band band) {
  if (is_chroma(band)) return {.rank = scene.integer(kChromaRank)};
  Selection selection{.rank = rank};
  const SourceSpec source = source_of(scene, 0);
  if (source.origin == Origin::kRatings) return selection;
  selection.off = layers_off(scene);
  std::erase_if(selection.off, [&](int layer) { return layer >= rank; });
  if (scene.flag(kThreshold)) {
    selection.threshold = true;
    // On a white ground there is no room above it, so the threshold parts black from white.
    selection.low = source.pattern.background < 1 ? source.pattern.background : 0;
    selection.level = selection.low + (1 - selection.low) * scene.number(kThresholdLevel) / 100;
  }
  return selection;
}

std::vector<int> list_kept_layers(int count, const std::vector<int>& off) {
  std::vector<int> layers;
  for (int layer = 0; std::ssize(layers) < count; ++layer) {
    if (!std::ranges::binary_search(off, layer)) layers.push_back(layer);
  }
  return layers;
}

std::vector<int> layers_off(const Scene& scene) { return *parse_layers(scene.text(kLayersOff)); }

std::string layers_text(const std::vector<int>& off) {
  std::vector<bool> listed(kLargestSide);
  for (const int layer : off) listed[layer] = true;
  std::vector<std::string> numbers;
  for (int layer = 0; layer < kLargestSide; ++layer) {
    if (listed[layer]) numbers.push_back(std::to_string(layer + 1));
  }
  return join(numbers, ",");
}

Checked<std::string> check_layers(std::string_view text) { return parse_layers(text).transform(layers_text); }

}  // namespace svdlab::image
