// A parameter is declared once. Its controls, link text, help and row in the manual all come from here.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "web/scene/text.hpp"

namespace svdlab {

struct Choice {
  std::string_view value, label;
};

enum class Kind { kNumber, kInteger, kChoice, kFlag, kList, kText };

// How a slider or an axis spreads its range.
enum class Scale { kLinear, kLog, kFineNearZero };

struct Param {
  std::string_view key, label, help;
  Kind kind = Kind::kNumber;
  std::string_view initial;
  double min = 0, max = 0, step = 1;
  std::string_view unit;
  Scale scale = Scale::kLinear;
  // Words that are accepted, whatever the kind.
  std::span<const Choice> choices;
  // Validates text, and what `choices` does not list. Returns the canonical spelling.
  Checked<std::string> (*check)(std::string_view value) = nullptr;
  // A list that may also name the lab's parameters.
  bool lists_params = false;
  // Whether a teacher can show, hide or lock it by its key.
  bool has_control = true;
  // A way of working, such as the tool in hand, which undo leaves alone.
  bool preference = false;
  // A list with which a teacher limits what students see or change: see AccessPolicy.
  bool is_restriction = false;
};

using Params = std::span<const Param* const>;

// The one spelling of a value as someone typed it.
Checked<std::string> canonical(const Param& param, std::string_view typed, Params others = {});

std::string number_text(double value);

// For example "a number from 0 to 100".
std::string accepted_values(const Param& param);

const Param* find_param(Params params, std::string_view key);

}  // namespace svdlab
