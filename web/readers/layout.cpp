#include "web/readers/layout.hpp"

#include <algorithm>

namespace svdlab {
namespace {

constexpr std::size_t kSampleRecords = 300, kSampleCells = 300'000;
constexpr std::string_view kLabelNames[]{"label", "class", "target"},
    kRowNames[]{"id", "index", "#", "unnamed: 0"};

struct Sample {
  char separator;
  std::vector<Record> records;
  std::size_t width = 0;     // the commonest
  double numbers = 0;        // their share of the cells
  std::ptrdiff_t words = 0;  // in the records that have a number
};

Sample sample_of(std::string_view text, char separator, bool formulas) {
  Sample sample{separator};
  Records reader(text, separator);
  std::size_t cells = 0;
  for (Record record; sample.records.size() < kSampleRecords &&
                      (cells < kSampleCells || sample.records.size() < 4) && reader.next(record);) {
    cells += record.cells.size();
    sample.records.push_back(record);
  }
  std::ptrdiff_t most = 0;
  for (const Record& record : sample.records) {
    const auto numbers = std::ranges::count_if(
        record.cells, [&](const Cell& cell) { return read_cell(cell.raw, formulas).is_number(); });
    sample.numbers += static_cast<double>(numbers) / record.cells.size();
    if (numbers > 0)
      sample.words += std::ranges::count_if(
          record.cells, [&](const Cell& cell) { return read_cell(cell.raw, formulas).is_word(); });
    const auto alike = std::ranges::count(sample.records, record.cells.size(),
                                          [](const Record& other) { return other.cells.size(); });
    if (numbers > 0 && alike > most) most = alike, sample.width = record.cells.size();
  }
  return sample;
}

// The separator that leaves the most numbers. Tabs and semicolons come first, since a comma may be decimal.
Sample best_sample(std::string_view text, bool formulas) {
  Sample best = sample_of(text, '\n', formulas);
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    Sample other = sample_of(text, separator, formulas);
    const bool firm = best.width > 1 && best.separator != ',' && separator == ',';
    // One column of decimal commas differs from two columns only by its header.
    const bool one_column = best.width == 1 && other.width == 2 && other.records[0].cells.size() == 1 &&
                            other.numbers <= best.numbers && best.numbers + 1 == best.records.size();
    // Spaces also raise the share by closing up empty cells, and by parting "Sample 1".
    const bool better = other.numbers > best.numbers && (separator != ' ' || other.words < best.words);
    if (other.width > 1 && !firm && !one_column && (best.width <= 1 || better)) best = std::move(other);
  }
  return best;
}

// A column is text if most of its cells are words. What stands above the first number does not count.
std::vector<Role> roles_of(const Sample& sample, bool formulas) {
  std::vector<Role> roles;
  for (std::size_t j = 0; j < sample.width; ++j) {
    int numbers = 0, words = 0, filled = 0;
    bool below_first_number = false;
    for (const Record& record : sample.records) {
      if (record.cells.size() != sample.width) continue;
      below_first_number = below_first_number || std::ranges::any_of(record.cells, [&](const Cell& cell) {
                             return read_cell(cell.raw, formulas).is_number();
                           });
      if (!below_first_number) continue;
      const Reading reading = read_cell(record.cells[j].raw, formulas);
      numbers += reading.is_number() ? 1 : 0, words += reading.is_word() ? 1 : 0,
          filled += reading.gap ? 0 : 1;
    }
    roles.push_back(filled == 0 ? Role::kEmpty : numbers >= words ? Role::kNumber : Role::kText);
  }
  return roles;
}

// scikit-learn's tables start with their rows, their columns and the names of their classes.
bool is_sklearn_preface(const Record& record, std::size_t width) {
  return record.cells.size() > 3 && whole_number(record.cells[0].raw) &&
         whole_number(record.cells[1].raw) == static_cast<int>(width) - 1 &&
         std::ranges::all_of(std::span(record.cells).subspan(2),
                             [](const Cell& cell) { return read_cell(cell.raw, false).is_word(); });
}

// pandas heads unnamed columns ",0,1,2", and people head them with years.
bool is_counting_header(const Record& record) {
  const std::optional<int> start = record.cells.size() > 2 ? whole_number(record.cells[1].raw) : std::nullopt;
  const Reading corner = read_cell(record.cells[0].raw, false);
  if (!start) return false;
  const bool from_pandas = corner.gap && *start <= 1,
             of_years = !corner.is_number() && *start >= 1800 && *start < 2200;
  if (!from_pandas && !of_years) return false;
  for (std::size_t j = 2; j < record.cells.size(); ++j) {
    if (whole_number(record.cells[j].raw) != *start + static_cast<int>(j) - 1) return false;
  }
  return true;
}

enum class Line { kTitle, kHeader, kData };

Line kind_of(const Record& record, const std::vector<Role>& roles, bool has_header, bool formulas) {
  const std::size_t size = record.cells.size();
  std::size_t numbers = 0, words = 0, filled = 0;
  for (std::size_t j = 0; j < size; ++j) {
    const Reading reading = read_cell(record.cells[j].raw, formulas);
    filled += record.cells[j].raw.empty() ? 0 : 1;
    if (j < roles.size() && roles[j] == Role::kText) continue;
    numbers += reading.is_number() ? 1 : 0, words += reading.is_word() ? 1 : 0;
  }
  if (has_header) return numbers > 0 || words == 0 ? Line::kData : Line::kTitle;
  if (size == roles.size() && is_counting_header(record)) return Line::kHeader;
  if (numbers > 0 && numbers >= words && (words == 0 || size + 1 >= roles.size())) return Line::kData;
  const auto used = roles.size() - std::ranges::count(roles, Role::kEmpty);
  const bool fills_width = 2 * filled > used || (used == 2 && size == 2 && record.cells[0].raw.empty());
  if (size >= used && size <= roles.size() + 1 && fills_width) return words > 0 ? Line::kHeader : Line::kData;
  return Line::kTitle;
}

void name_columns(Layout& layout, const Record& header, bool as_matrix) {
  for (const Cell& cell : header.cells) layout.names.push_back(cell.text());
  layout.names.resize(layout.roles.size());
  for (std::size_t j = 0; j < layout.roles.size(); ++j) {
    const std::string name = lower_case(layout.names[j]);
    Role& role = layout.roles[j];
    // Its values may begin below the sample.
    if (role == Role::kEmpty && !name.empty()) role = Role::kNumber;
    if (role != Role::kNumber) continue;
    if (j == 0 && (name.empty() || std::ranges::contains(kRowNames, name))) role = Role::kRowName;
    if (!as_matrix && std::ranges::contains(kLabelNames, name)) role = Role::kNumberedLabel;
  }
}

}  // namespace

Checked<Layout> layout_of(std::string_view text, bool as_matrix) {
  const Sample sample = best_sample(text, as_matrix);
  Layout layout{.separator = sample.separator, .roles = roles_of(sample, as_matrix)};
  std::vector<std::string> skipped;
  for (std::size_t i = 0; i < sample.records.size() && sample.width > 0; ++i) {
    Record record = sample.records[i];
    if (record.cells.size() == 2 && record.cells[1].raw == "*") {
      return std::unexpected(
          printed("line %d is a factor for the whole table. Multiply it in first", record.line));
    }
    if (i == 0 && is_sklearn_preface(record, sample.width)) {
      for (const Cell& cell : std::span(record.cells).subspan(2)) layout.classes.push_back(cell.text());
      layout.roles.back() = Role::kNumberedLabel;
      continue;
    }
    Line kind = kind_of(record, layout.roles, !layout.names.empty(), as_matrix);
    // R leaves out the name of its column of row names.
    if (kind == Line::kTitle && layout.names.empty() && record.cells.size() + 1 == sample.width &&
        i + 1 < sample.records.size()) {
      const Record& next = sample.records[i + 1];
      if ((layout.roles[0] == Role::kText || next.cells[0].quoted) &&
          kind_of(next, layout.roles, false, as_matrix) == Line::kData) {
        record.cells.insert(record.cells.begin(), Cell{});
        kind = Line::kHeader;
      }
    }
    if (kind == Line::kHeader) name_columns(layout, record, as_matrix);
    if (kind == Line::kTitle) skipped.push_back(printed("%d", record.line));
    if (kind != Line::kData) continue;
    layout.first_line = record.line;
    if (!skipped.empty())
      layout.notes.push_back((skipped.size() > 1 ? "Lines " + skipped.front() + " to " : "Line ") +
                             skipped.back() + ": skipped as a title.");
    return layout;
  }
  return std::unexpected("it holds no table of numbers");
}

}  // namespace svdlab
