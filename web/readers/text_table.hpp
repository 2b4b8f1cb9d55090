#pragma once

#include "web/readers/table.hpp"

namespace svdlab {

// CSV and its relatives, or a matrix in brackets or LaTeX. The text is UTF-8 without a byte-order mark.
// Whatever is skipped or set aside is named in the notes. What could mean two things is refused.
Checked<Table> read_text_table(std::string_view text, std::string_view reading);

}  // namespace svdlab
