// Strokes become pixels through their signed distance: a pixel is covered when its centre lies inside.
#pragma once

#include <span>

#include "core/image/band.hpp"
#include "core/image/stroke.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

// In distances worked out, which take a few seconds.
inline constexpr double kMostPaintWork = 7e8;

// The eraser brings back `underneath`, the picture with no strokes on it. A link can ask for hours of
// painting, so a drawing that would take more than `most_work` is painted in square cells of several pixels.
Matrix paint(Matrix canvas, const Matrix& underneath, std::span<const Stroke> strokes, Band band,
             double most_work = kMostPaintWork);

}  // namespace svdlab
