// The texts with numbers that the PCA lab's own figures display.
#pragma once

#include "web/labs/pca/model/pca_model.hpp"

namespace svdlab::pca {

// For example "90.1%". Adds decimals as needed, so that a fraction below one of kVarianceLevels or below 1 is
// never displayed as that level.
std::string percent(double share);

// For example "PC2, 13.6%" for an `index` of 1.
std::string format_component_label(const Outcome& outcome, int index);

// For example "sample 12", with the number of the file's row that `row` of `data` came from.
std::string format_sample_label(const Dataset& data, int row);

// The title and the PSNR of each row of pictures in the views rebuild, denoise and mistake.
std::vector<Figure> make_row_captions(const Outcome& outcome);

}  // namespace svdlab::pca
