// Matrices as bytes for the screen.
#pragma once

#include "core/linalg/matrix.hpp"
#include "web/labs/image/model/jobs.hpp"

namespace svdlab::image {

// `low` becomes 0 and `high` 255. With `minus`, it is the difference that is shown.
Plane to_plane(const MatrixView& values, float low, float high, const Matrix* minus = nullptr);

// Zero becomes 128.
Plane signed_plane(const MatrixView& values, float reach, const Matrix* minus = nullptr);

// Small, and scaled to its own largest value.
Plane sample_plane(const Matrix& values);

// In the range that the subject's turn can reach, with the squared distance from `clean`.
Rendering render(const MatrixView& values, const MatrixView& clean, const Subject& subject);

}  // namespace svdlab::image
