// Strokes as a scene holds them, with semicolons between:
//
//   TOOL[-soft][-outline],GRID,WIDTH,RRGGBB,X,Y,DX,DY,DX,DY…
//
// The first point is a pixel, and each later one a step from the one before.
#pragma once

#include <string>
#include <vector>

#include "core/image/stroke.hpp"
#include "web/scene/text.hpp"

namespace svdlab::image {

inline constexpr int kMostStrokes = 2000, kMostPoints = 40000;

Checked<std::vector<Stroke>> parse_strokes(std::string_view text);

std::string with_stroke(std::string_view text, const Stroke& stroke);

}  // namespace svdlab::image
