#include "web/tables/notation.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "web/tables/expression.hpp"

namespace svdlab {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::size_t kMostEntries = std::size_t{2048} * 2048;

// A factor or a transposition outside the brackets would change the matrix, unlike "A =" or "np.array(".
bool is_only_wrapping(std::string_view before, std::string_view after) {
  before.remove_prefix(before.rfind('=') + 1);
  return (std::string(before) += after.substr(0, after.find("dtype"))).find_first_of("0123456789^'*/-+@T") ==
         kNowhere;
}

// Rows end in semicolons, and tabs, commas or spaces part their entries.
Checked<std::string> unwrapped(std::string_view text) {
  const auto refusal =
      std::unexpected("Give the matrix alone: what stands outside its brackets cannot be worked out.");
  if (const std::size_t begin = text.rfind("\\begin{"); begin != kNowhere) {
    std::size_t start = text.find('}', begin) + 1;
    if (text.substr(begin).starts_with("\\begin{array}")) start = text.find('}', start) + 1;
    const std::size_t end = text.find("\\end{", begin);
    if (end == kNowhere || start <= begin || start > end)
      return std::unexpected("The matrix has a \\begin but no \\end.");
    if (!is_only_wrapping(text.substr(0, begin), text.substr(end))) return refusal;
    std::string body(text.substr(start, end - start));
    for (const char* space : {"\n", "\t", "\\hline", "\\left", "\\right"}) body = replaced(body, space, " ");
    // With a tab in every row, spaces part nothing.
    return replaced(replaced(replaced(body + "\\\\", "\\\\", "\t;"), "&", "\t"), "{,}", ".");
  }
  const std::size_t open = text.find('['), close = text.rfind(']');
  if (open == kNowhere && close == kNowhere) {
    const std::string_view first_line = trimmed(text.substr(0, text.find('\n')));
    const bool semicolon_table =
        text.contains('\n') && first_line.contains(';') && !first_line.ends_with(';');
    return replaced(semicolon_table ? replaced(text, ";", "\t") : text, "\n", ";");
  }
  if (close == kNowhere || close < open) return std::unexpected("The matrix's brackets do not match.");
  if (!is_only_wrapping(text.substr(0, open), text.substr(close))) return refusal;
  const std::string body = replaced(trimmed(text.substr(open + 1, close - open - 1)), "\t", " ");
  if (body.starts_with("[[")) return std::unexpected("That array has more than two dimensions.");
  if (!body.starts_with('[')) return replaced(body, "\n", ";");
  return replaced(replaced(replaced(replaced(body, "\n", " "), "],", ";"), "]", ";"), "[", "");
}

std::vector<std::string> entries_in(std::string_view row) {
  const char separator = row.contains('\t') ? '\t' : row.contains(',') ? ',' : ' ';
  std::vector<std::string> entries(1);
  int depth = 0;
  for (const char c : trimmed(row)) {
    // Enough to be refused, even after a trailing separator is dropped.
    if (entries.size() > kMostEntries + 1) break;
    depth += c == '(' || c == '{' ? 1 : c == ')' || c == '}' ? -1 : 0;
    if (c != separator || depth > 0) {
      entries.back() += c;
    } else if (separator != ' ' || !entries.back().empty()) {
      entries.emplace_back();
    }
  }
  if (entries.back().empty()) entries.pop_back();
  for (std::string& entry : entries) entry = with_decimal_point(trimmed(entry));
  return entries;
}

}  // namespace

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != kNowhere; text.remove_prefix(at + from.size()))
    result.append(text.substr(0, at)).append(to);
  return result.append(text);
}

std::string with_decimal_point(std::string_view entry) {
  const std::size_t comma = entry.find(',');
  const bool ambiguous =
      comma != kNowhere && entry.size() - comma == 4 && !entry.starts_with("0,") && !entry.starts_with("-0,");
  return ambiguous ? std::string(entry) : replaced(entry, ",", ".");
}

bool is_notation(std::string_view text) {
  text = trimmed(text);
  const std::string_view start = text.substr(0, 400);
  const std::size_t last_break = text.find_last_of("\r\n");
  if (last_break == kNowhere || start.contains("\\begin{")) return true;
  // A header may hold units in brackets, but a table does not end in one.
  return start.contains('[') && text.substr(last_break).contains(']');
}

Checked<Entries> read_notation(std::string_view text) {
  const auto too_many = std::unexpected("A matrix that is written out may have up to " +
                                        grouped(kMostEntries) + " entries. Save a larger one as CSV.");
  // Before the text is copied.
  if (std::cmp_greater(std::ranges::count_if(text, [](char c) { return c == ',' || c == ';' || c == '&'; }),
                       2 * kMostEntries))
    return too_many;
  const Checked<std::string> body = unwrapped(trimmed(replaced(replaced(text, "\u00a0", " "), "\r", "\n")));
  if (!body) return std::unexpected(body.error());
  Entries rows;
  std::size_t count = 0;
  for (const auto line : std::views::split(*body, ';')) {
    std::vector<std::string> row = entries_in(std::string_view(line));
    if (row.empty()) continue;
    count += row.size();
    if (count > kMostEntries) return too_many;
    for (std::size_t j = 0; j < row.size(); ++j) {
      if (!evaluate(row[j])) {
        return std::unexpected(printed("Row %zu, column %zu: ", rows.size() + 1, j + 1) +
                               in_quotes(row[j], 40) +
                               " is not a number up to 1e150 in size. Write it like 2.5, 1/3 or sqrt(5).");
      }
      std::erase_if(row[j], [](char c) { return c == ' ' || c == '\t'; });
    }
    if (!rows.empty() && row.size() != rows[0].size()) {
      return std::unexpected(printed("Row %zu has length %zu, but row 1 has length %zu.", rows.size() + 1,
                                     row.size(), rows[0].size()));
    }
    rows.push_back(std::move(row));
  }
  if (rows.empty()) return std::unexpected("The matrix has no entries.");
  return rows;
}

std::string notation_of(const Entries& entries) {
  std::vector<std::string> rows;
  for (const auto& row : entries) rows.push_back(join(row, ","));
  return join(rows, ";");
}

Dense evaluate_all(const Entries& entries) {
  Dense a = zeros(static_cast<int>(entries.size()), static_cast<int>(entries[0].size()));
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < a.columns; ++j) a(i, j) = evaluate(entries[i][j]).value_or(0);
  }
  return a;
}

}  // namespace svdlab
