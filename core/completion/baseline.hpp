// The prediction that a completion has to beat, b(i, j) = overall mean + row offset + column offset, and the
// score of both. See Koren, "Factorization meets the neighborhood", 2008; here the offsets are plain means.
#pragma once

#include <optional>

#include "core/completion/mask.hpp"
#include "core/linalg/matrix.hpp"

namespace svdlab {

// Reads only the observed cells. A row or column without any has no offset, and a table without any is
// predicted as 0.5, the middle of the scale.
Matrix baseline_of_means(const Matrix& table, const Mask& observed);

// The root mean square error over the cells that are not observed; empty when there are none.
std::optional<double> held_out_rmse(const Matrix& prediction, const Matrix& truth, const Mask& observed);

}  // namespace svdlab
