// How a text table is laid out, judged from its first records.
#pragma once

#include "web/readers/cells.hpp"
#include "web/scene/text.hpp"

namespace svdlab {

enum class Role { kNumber, kText, kNumberedLabel, kRowName, kEmpty };

struct Layout {
  char separator = ',';
  int first_line = 0;              // of the data
  std::vector<std::string> names;  // one for each column, or none
  std::vector<Role> roles;
  std::vector<std::string> classes;  // the words for a numbered label, where the file lists them
  std::vector<std::string> notes;
};

Checked<Layout> layout_of(std::string_view text, bool as_matrix);

}  // namespace svdlab
