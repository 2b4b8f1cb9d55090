#pragma once

#include <Eigen/Core>

namespace svdlab {

// True where a table's cell is observed; the other cells are held out.
using Mask = Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic>;

}  // namespace svdlab
