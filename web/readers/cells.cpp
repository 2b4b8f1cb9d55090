#include "web/readers/cells.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>

#include "web/scene/text.hpp"
#include "web/tables/expression.hpp"

namespace svdlab {
namespace {

constexpr std::string_view kGaps[]{"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", "."};
constexpr std::string_view kWideSpaces[]{"\u00a0", "\u202f", "\u2009"};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool ends_line(char c) { return c == '\n' || c == '\r'; }

bool take(std::string_view& text, std::string_view start) {
  if (!text.starts_with(start)) return false;
  text.remove_prefix(start.size());
  return true;
}

bool take_wide_space(std::string_view& text) {
  return std::ranges::any_of(kWideSpaces, [&](std::string_view space) { return take(text, space); });
}

// Most cells are short decimals. Whole numbers below 2⁵³ and these powers are exact, so one division rounds
// correctly: Clinger, "How to read floating point numbers accurately" (1990).
double plain_decimal(std::string_view text) {
  constexpr double kPowers[]{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                             1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
  std::int64_t digits = 0;
  const char *at = text.data(), *const last = at + std::min<std::size_t>(text.size(), 15);
  const auto take_digits = [&] {
    const char* const first = at;
    for (; at != last && is_digit(*at); ++at) digits = digits * 10 + (*at - '0');
    return at - first;
  };
  const auto whole = take_digits(), decimals = at != last && *at == '.' ? (++at, take_digits()) : 0;
  if (at == text.data() + text.size() && whole + decimals > 0)
    return static_cast<double>(digits) / kPowers[decimals];
  if (text.empty() || (!is_digit(text[0]) && text[0] != '.') ||
      text.find_first_not_of("0123456789.eE+-") != std::string_view::npos)
    return NAN;
  const std::string terminated(text);
  char* end = nullptr;
  const double value = std::strtod(terminated.c_str(), &end);
  return *end == '\0' ? value : NAN;
}

// Digits before the decimal mark may come in groups of three.
double grouped_decimal(std::string_view text, char mark) {
  const char other = mark == '.' ? ',' : '.';
  const auto digits = [&] {
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  };
  std::string plain(text.substr(0, digits()));
  const bool may_group = !plain.empty() && plain.size() <= 3 && plain[0] != '0';
  text.remove_prefix(plain.size());
  while (may_group && (take(text, {&other, 1}) || take(text, " ") || take(text, "'") || take(text, "’") ||
                       take_wide_space(text))) {
    if (digits() != 3) return NAN;
    plain += text.substr(0, 3);
    text.remove_prefix(3);
  }
  if (text.contains(other) || text == ",") return NAN;
  if (take(text, {&mark, 1})) plain += '.';
  return plain_decimal(plain += text);
}

std::string_view without_signs(std::string_view text, double& sign) {
  const auto take_currency = [&] {
    return take(text, "$") || take(text, "€") || take(text, "£") || take(text, " ") || take_wide_space(text);
  };
  while (take_currency()) {
  }
  if (take(text, "-") || take(text, "−") || take(text, "–")) sign = -1;
  if (sign > 0) take(text, "+");
  while (take_currency()) {
  }
  for (const std::string_view end : {"\u00a0", "%", "€", " ", "\u00a0", "\u202f"}) {
    if (text.ends_with(end)) text.remove_suffix(end.size());
  }
  return text;
}

}  // namespace

std::string Cell::text() const {
  std::string result;
  for (std::size_t i = 0; i < raw.size(); i += quoted && raw[i] == '"' ? 2 : 1) result += raw[i];
  return result;
}

Cell Records::next_cell(Record& record) {
  std::size_t end = 0;
  if (rest_.starts_with('"')) {
    for (end = 1; end < rest_.size() && (rest_[end] != '"' || rest_.substr(end).starts_with("\"\"")); ++end) {
      line_ += rest_[end] == '\n' ? 1 : 0;
      end += rest_[end] == '"' ? 1 : 0;
    }
    record.open_quote |= end >= rest_.size();
  }
  const std::size_t close = end;
  const char separator = separator_, other = separator == ' ' ? '\t' : separator;
  const auto ends_cell = [=](char c) {
    return c == separator || (c <= '\r' && (c == other || ends_line(c)));
  };
  while (end < rest_.size() && !ends_cell(rest_[end])) ++end;
  std::string_view raw = rest_.substr(0, end);
  rest_.remove_prefix(end);
  while (!raw.empty() && is_padding(raw.back())) raw.remove_suffix(1);
  return close > 0 && close + 1 == raw.size() ? Cell{trimmed(raw.substr(1, close - 1)), true} : Cell{raw};
}

bool Records::next(Record& record) {
  const auto skip_padding = [&] {
    while (!rest_.empty() && is_padding(rest_[0])) rest_.remove_prefix(1);
  };
  const auto at_end = [&] { return rest_.empty() || ends_line(rest_[0]); };
  record.preceding_empty_row_count = 0;
  while (!rest_.empty()) {
    record.line = line_, record.open_quote = false;
    record.cells.clear();
    if (rest_.starts_with("# ") || rest_.starts_with("```"))
      rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_of("\r\n")));
    for (bool more = true; more;) {
      skip_padding();
      const Cell cell = next_cell(record);
      if (record.cells.size() <= kMostCells) record.cells.push_back(cell);
      skip_padding();
      more = !at_end();
      if (more && separator_ != ' ') rest_.remove_prefix(1);
    }
    take(rest_, "\r"), take(rest_, "\n");
    ++line_;
    if (std::ranges::any_of(record.cells, [](const Cell& cell) { return !cell.raw.empty(); })) return true;
    if (record.cells.size() > 1 || record.cells[0].quoted) ++record.preceding_empty_row_count;
  }
  return false;
}

Reading read_cell(std::string_view raw, bool formulas) {
  double sign = 1;
  std::string_view text = raw;
  if (take(text, "-")) sign = -1;
  if (text.empty() || !is_digit(text.front()) || !is_digit(text.back())) text = without_signs(raw, sign = 1);
  if (const double value = sign * plain_decimal(text); !std::isnan(value)) {
    const std::size_t point = text.rfind('.');
    if (point == std::string_view::npos) return {value, value};
    return {value, text.size() - point == 4 ? sign * grouped_decimal(text, ',') : NAN};
  }
  const Reading reading{sign * grouped_decimal(text, '.'), sign * grouped_decimal(text, ',')};
  if (reading.is_number()) return reading;
  if (raw.size() <= 4 && std::ranges::contains(kGaps, lower_case(raw))) return {NAN, NAN, true};
  const bool is_formula =
      formulas && (std::ranges::count(raw, '/') == 1 || raw.contains("sqrt") || raw.contains("√"));
  const double value = is_formula ? evaluate(raw).value_or(NAN) : NAN;
  return {value, value};
}

}  // namespace svdlab
