// The plots that most views share.
#pragma once

#include "web/labs/image/model/details.hpp"
#include "web/stage/plot.hpp"

namespace svdlab::image {

// An empty plot against 1 … count, on which a drag sets the rank.
Plot rank_plot(const Outcome& outcome, std::string id, std::string title, std::size_t count);

// Adds a column to the table of a rank plot, whose only value is in the cursor's row.
void add_cursor_column(Plot& plot, std::string name, double value);

// Moves the cursor's marker to `value`, for a result that is not on the first curve, and labels it.
void mark_modified_result(Plot& plot, const std::string& label, double value);

// Sets the axis of singular values to suit the plot's series.
void fit_spectrum_axis(Plot& plot, const Scene& scene);

Plot spectrum_plot(const Outcome& outcome, const Details& details);

// PSNR, energy or the error on held-out ratings, against the rank.
Plot curve_plot(const Outcome& outcome, const Details& details);

}  // namespace svdlab::image
