// Scores a reconstruction of the calibration grid, dot by dot.
#pragma once

#include "core/image/dot_score.hpp"
#include "core/image/patterns.hpp"

namespace svdlab {

// A pixel is lit when it exceeds `level`. The pictures are the pattern, shrunk to `source` and rotated.
DotScore score_dots(const Matrix& result, const Matrix& clean, float level, const PatternOptions& options,
                    Size source, double degrees);

}  // namespace svdlab
