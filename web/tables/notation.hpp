// A matrix as people write one: 1,0;0,1, or as MATLAB, NumPy or LaTeX would.
#pragma once

#include "core/dense/dense.hpp"
#include "web/scene/text.hpp"

namespace svdlab {

// Rows of equal length, whose entries all evaluate.
using Entries = std::vector<std::vector<std::string>>;

Checked<Entries> read_notation(std::string_view text);

// Whether the text is in brackets, in LaTeX, or one line, rather than a table of lines.
bool is_notation(std::string_view text);

// With commas and semicolons.
std::string notation_of(const Entries& entries);

Dense evaluate_all(const Entries& entries);

// 1,5 becomes 1.5. 1,500 could mean two things, and is left alone.
std::string with_decimal_point(std::string_view entry);

std::string replaced(std::string_view text, std::string_view from, std::string_view to);

}  // namespace svdlab
