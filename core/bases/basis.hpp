// picture = Σ c(p, q) · B(p, q), over h×w real pictures B that are orthonormal and, unlike the layers of an
// SVD, fixed in advance. In each basis B(0, 0) is flat. sinusoids.hpp and haar.hpp lay out the rest.
#pragma once

#include "core/linalg/matrix.hpp"

namespace svdlab {

enum class Basis { kDct, kFourier, kHaar };

struct Position {
  Index row = 0;
  Index column = 0;

  bool operator==(const Position&) const = default;
};

// The h×w coefficients c.
Matrix analyse(Basis basis, const MatrixView& picture);

Matrix synthesise(Basis basis, const MatrixView& coefficients);

// B(position), of unit norm.
Matrix basis_picture(Basis basis, Index height, Index width, Position position);

}  // namespace svdlab
