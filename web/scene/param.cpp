#include "web/scene/param.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace svdlab {
namespace {

// Takes a decimal comma, a Unicode minus and the parameter's unit. "1,000" could mean two things.
std::optional<double> read_number(std::string text, std::string_view unit) {
  if (text.ends_with(unit)) text = trimmed(text.substr(0, text.size() - unit.size()));
  if (constexpr std::string_view kMinus = "−"; text.starts_with(kMinus)) text.replace(0, kMinus.size(), "-");
  if (const std::size_t comma = text.find(','); comma != std::string::npos) {
    if (text.size() - comma == 4 && !text.starts_with("0,")) return std::nullopt;
    text[comma] = '.';
  }
  if (text.empty() || text.find_first_not_of("0123456789+-.e") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return *end == '\0' ? std::optional(value) : std::nullopt;
}

Checked<std::string> canonical_list(const Param& param, const std::string& list, Params others) {
  if (list == "all" || list == "none") return list;
  std::vector<std::string> names;
  for (const std::string_view item : split(list, ',')) {
    const std::string name(trimmed(item));
    if (!std::ranges::contains(param.choices, name, &Choice::value) &&
        !(param.lists_params && find_param(others, name))) {
      return std::unexpected(std::string(param.key) + " must be " + accepted_values(param) +
                             ", but it names " + in_quotes(item) + ".");
    }
    if (!std::ranges::contains(names, name)) names.push_back(name);
  }
  return names.empty() ? "none" : join(names, ",");
}

}  // namespace

std::string number_text(double value) { return printed("%.12g", value + 0.0); }

Checked<std::string> canonical(const Param& param, std::string_view typed, Params others) {
  if (param.kind == Kind::kText) {
    // A link holds the canonical spelling, so that too must be within any limit on length.
    Checked<std::string> spelled = param.check(trimmed(typed));
    return spelled && spelled->size() > typed.size() ? param.check(*spelled) : spelled;
  }
  // Longer than a list of every key.
  constexpr std::size_t kLongestWord = 4000;
  if (typed.size() > kLongestWord)
    return std::unexpected(std::string(param.key) + " may have at most " + grouped(kLongestWord) +
                           " characters.");
  std::string word = lower_case(trimmed(typed));
  if (param.kind == Kind::kList) return canonical_list(param, word, others);
  if (std::ranges::contains(param.choices, word, &Choice::value)) return word;
  if (param.kind == Kind::kFlag) {
    if (word == "true" || word == "1") return "true";
    if (word == "false" || word == "0") return "false";
  } else if (param.kind != Kind::kChoice) {
    const std::optional<double> number = read_number(word, param.unit);
    const bool fits = number && *number >= param.min && *number <= param.max;
    if (fits && (param.kind == Kind::kNumber || *number == std::floor(*number))) return number_text(*number);
  } else if (param.check != nullptr) {
    if (Checked<std::string> other = param.check(word)) return other;
  }
  return std::unexpected(std::string(param.key) + " must be " + accepted_values(param) + ", not " +
                         in_quotes(typed) + ".");
}

std::string accepted_values(const Param& param) {
  if (param.kind == Kind::kFlag) return "true or false";
  if (param.kind == Kind::kText) return "text";
  std::vector<std::string> options;
  if (param.lists_params) options.emplace_back("keys of settings");
  if (param.kind == Kind::kNumber || param.kind == Kind::kInteger) {
    options.push_back(std::string(param.kind == Kind::kInteger ? "a whole" : "a") + " number from " +
                      number_text(param.min) + " to " + number_text(param.max));
  }
  for (const Choice& choice : param.choices) options.emplace_back(choice.value);
  if (param.kind == Kind::kList) return "all, none, or a list with commas of " + join(options, ", ");
  if (options.size() == 1) return options.front();
  return join(std::span(options).first(options.size() - 1), ", ") + " or " + options.back();
}

const Param* find_param(Params params, std::string_view key) {
  const auto found = std::ranges::find(params, key, &Param::key);
  return found == params.end() ? nullptr : *found;
}

}  // namespace svdlab
