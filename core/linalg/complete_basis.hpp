// Extends m×r orthonormal columns Q to an orthogonal m×m matrix [Q N].
#pragma once

#include "core/linalg/matrix.hpp"

namespace svdlab {

Matrix complete_basis(const MatrixView& q);

}  // namespace svdlab
