// The pictures on offer. assets/pictures holds the photographs, and their thumbnails in this order.
#pragma once

#include <array>
#include <iterator>

#include "core/image/pattern_options.hpp"
#include "web/scene/param.hpp"

namespace svdlab::image {

struct Source {
  std::string_view name, label, about;
};

inline constexpr int kPhotographs = 8, kRatingsSource = 16;

// Photographs, then patterns in the order of Pattern, then the table.
inline constexpr Source kSources[]{
    {"camera", "Camera", "Photograph by Lav Varshney, CC0."},
    {"chelsea", "Cat", "Photograph by Stefan van der Walt, CC0."},
    {"brick", "Brick", "Photograph by CC0Textures, CC0."},
    {"astronaut", "Astronaut", "Photograph by NASA, public domain."},
    {"coffee", "Coffee", "Photograph by Rachel Michetti, CC0."},
    {"rocket", "Rocket", "Photograph by SpaceX, public domain."},
    {"gravel", "Gravel", "Photograph by CC0Textures, CC0."},
    {"text", "Handwriting", "From Wikipedia, public domain."},
    {"blank", "Blank canvas", "A blank canvas to draw on."},
    {"ring", "Ring", "A ring with three kinds of column."},
    {"dots", "Dot grid", "A grid with missing and stray dots."},
    {"checkerboard", "Checkerboard", "A board with two kinds of column."},
    {"stripes", "Stripes", "Stripes: every row is the same."},
    {"disc", "Disc", "A disc: simple, but not of low rank."},
    {"diagonal", "Diagonal", "A diagonal: the identity matrix."},
    {"noise", "Pure noise", "Pure noise: no structure at all."},
    {"ratings", "Ratings table", "No picture: users × items, with gaps."},
};
static_assert(kSources[kPhotographs + static_cast<int>(Pattern::kNoise)].name == "noise");
static_assert(kSources[kRatingsSource].name == "ratings");

inline constexpr auto kSourceChoices = [] {
  std::array<Choice, std::size(kSources)> choices;
  for (std::size_t i = 0; i < choices.size(); ++i) choices[i] = {kSources[i].name, kSources[i].label};
  return choices;
}();

}  // namespace svdlab::image
