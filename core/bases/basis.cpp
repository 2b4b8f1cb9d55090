#include "core/bases/basis.hpp"

#include <utility>

#include "core/bases/haar.hpp"
#include "core/bases/sinusoids.hpp"

namespace svdlab {

Matrix analyse(Basis basis, const MatrixView& picture) {
  switch (basis) {
    case Basis::kDct:
      return dct(picture);
    case Basis::kFourier:
      return real_fourier(picture);
    case Basis::kHaar:
      return haar(picture);
  }
  std::unreachable();
}

Matrix synthesise(Basis basis, const MatrixView& coefficients) {
  switch (basis) {
    case Basis::kDct:
      return inverse_dct(coefficients);
    case Basis::kFourier:
      return inverse_real_fourier(coefficients);
    case Basis::kHaar:
      return inverse_haar(coefficients);
  }
  std::unreachable();
}

Matrix basis_picture(Basis basis, Index height, Index width, Position position) {
  Matrix coefficients = Matrix::Zero(height, width);
  coefficients(position.row, position.column) = 1;
  return synthesise(basis, coefficients);
}

}  // namespace svdlab
