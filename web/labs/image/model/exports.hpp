// The image lab's numbers, for other programs.
#pragma once

#include "web/labs/image/model/details.hpp"
#include "web/session/lab.hpp"

namespace svdlab::image {

// The fields that every view has.
void write_main_report(const Outcome& outcome, const Details& details, Report& report);

std::optional<std::vector<File>> ask_arrays(const Outcome& outcome, Jobs& jobs);

std::vector<File> scripts_for(const Outcome& outcome, const Details& details, const std::string& arrays_name);

}  // namespace svdlab::image
