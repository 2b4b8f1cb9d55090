// What the numbers mean, in words.
#pragma once

#include "web/labs/image/model/details.hpp"

namespace svdlab::image {

// Never rounds to 100% or 0% what is not.
std::string percentage(double share);

// "R", "Cb" and so on, or an empty string for a gray picture.
const char* get_channel_name(Color color, int channel);

// "Rank 20", "18 of 20 layers", or "Rank 34 (k = 40)" if k exceeds `input_rank`.
std::string format_truncation_title(const Selection& selection, int input_rank);
std::string result_title(const Outcome& outcome);
// How a result differs from the plain truncation: "thresholded", "layers off", or both.
std::string describe_modification(const Outcome& outcome);
std::string main_sentence(const Outcome& outcome, const Details& details);
std::string main_note(const Outcome& outcome, const Details& details);
std::string turn_sentence(const Outcome& outcome, const TurnJob::Result& turn);

// The value under the pointer in the figure with this id.
std::string probe_text(const Outcome& outcome, const Details& details, std::string_view figure);

// Ratings are stored from 0 to 1, and shown from 1 to 5.
inline constexpr double kStarsPerUnit = 4;

}  // namespace svdlab::image
