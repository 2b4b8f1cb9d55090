#include "web/readers/text_table.hpp"

#include <algorithm>
#include <cmath>

#include "web/readers/layout.hpp"
#include "web/tables/notation.hpp"

namespace svdlab {
namespace {

constexpr std::string_view kSummaries[]{"total", "totals", "sum", "mean", "average"};

std::string column_title(const Layout& layout, std::size_t j) {
  return printed("column %zu", j + 1) +
         (layout.names.empty() || layout.names[j].empty() ? "" : " (" + in_quotes(layout.names[j], 30) + ")");
}

std::string place_of(const Layout& layout, const Record& record, std::size_t j) {
  return printed("line %d, ", record.line) + column_title(layout, j);
}

// What a pass over the whole table learns. Each text names the first cell of its kind.
struct Survey {
  int rows = 0;
  std::string needs_point, needs_comma, either, gap;
  bool either_has_comma = false, has_whole = false;
  std::vector<int> numbers;  // in each column
  int summary_line = 0;
  Table kept;
};

// Which values a pass keeps. The first can only guess, and if it guesses wrong there is a second.
struct Keeping {
  std::vector<char> columns;
  std::optional<std::size_t> label;
  bool prefers_comma = false;
  int skipped_line = 0;

  bool operator==(const Keeping&) const = default;
};

class Pass {
 public:
  Pass(const Layout& layout, const Keeping& keeping, bool as_matrix)
      : layout_(layout), keeping_(keeping), as_matrix_(as_matrix) {}

  Checked<Survey> read(std::string_view text, std::size_t most_rows) &&;

 private:
  Checked<void> add(Record& record);
  void note_mark(const Reading& reading, const Record& record, std::size_t j);
  std::string cell_at(const Record& record, std::size_t j) const {
    return in_quotes(record.cells[j].raw, 40) + " at " + place_of(layout_, record, j);
  }

  const Layout& layout_;
  const Keeping& keeping_;
  bool as_matrix_;
  int sample_number_ = 0;
  Survey survey_{.numbers = std::vector<int>(layout_.roles.size())};
};

void Pass::note_mark(const Reading& reading, const Record& record, std::size_t j) {
  if (reading.with_point == reading.with_comma) {
    survey_.has_whole = true;
    return;
  }
  const bool point = !std::isnan(reading.with_point), comma = !std::isnan(reading.with_comma);
  std::string& first = !comma ? survey_.needs_point : !point ? survey_.needs_comma : survey_.either;
  if (first.empty()) first = cell_at(record, j);
  if (point && comma && record.cells[j].raw.contains(',')) survey_.either_has_comma = true;
}

// Not inlined, since a browser optimises no function while it runs.
[[gnu::noinline]] Checked<void> Pass::add(Record& record) {
  const std::vector<Role>& roles = layout_.roles;
  std::size_t size = record.cells.size();
  while (size > roles.size() && record.cells[size - 1].raw.empty()) --size;
  if (size > roles.size() ||
      std::any_of(roles.begin() + size, roles.end(), [](Role role) { return role != Role::kEmpty; }))
    return std::unexpected(printed("line %d has %zu value%s, but the table has %zu columns", record.line,
                                   size, size == 1 ? "" : "s", roles.size()));
  record.cells.resize(roles.size());
  const bool keeps = record.line != keeping_.skipped_line;
  for (std::size_t j = 0; j < roles.size(); ++j) {
    if (roles[j] != Role::kNumber && roles[j] != Role::kEmpty) continue;
    const Reading reading = read_cell(record.cells[j].raw, as_matrix_);
    if (reading.is_word()) return std::unexpected(cell_at(record, j) + " is not a number");
    if (!reading.gap) ++survey_.numbers[j], note_mark(reading, record, j);
    if (!keeps || !keeping_.columns[j]) continue;
    if (reading.gap && survey_.gap.empty()) survey_.gap = place_of(layout_, record, j);
    const bool comma = keeping_.prefers_comma || std::isnan(reading.with_point);
    survey_.kept.reals.push_back((comma ? reading.with_comma : reading.with_point) + 0.0);
  }
  // Without a header, the empty rows below a title are not part of the table.
  const bool is_below_title = survey_.rows == 0 && layout_.names.empty() && !layout_.notes.empty();
  sample_number_ += 1 + (is_below_title ? 0 : record.preceding_empty_row_count);
  if (keeps && !as_matrix_) survey_.kept.sample_numbers.push_back(sample_number_);
  if (keeps && keeping_.label) {
    const Cell& cell = record.cells[*keeping_.label];
    const std::size_t number = whole_number(cell.raw).value_or(-1);
    survey_.kept.add_label(number < layout_.classes.size() ? layout_.classes[number] : cell.text());
  }
  const bool sums_up =
      roles[0] == Role::kText && std::ranges::contains(kSummaries, lower_case(record.cells[0].raw));
  survey_.summary_line = sums_up ? record.line : 0;
  return {};
}

Checked<Survey> Pass::read(std::string_view text, std::size_t most_rows) && {
  survey_.kept.reals.reserve(
      std::min<std::size_t>(most_rows * std::ranges::count(keeping_.columns, 1), text.size()));
  Records reader(text, layout_.separator);
  for (Record record; reader.next(record);) {
    if (record.open_quote)
      return std::unexpected(printed("line %d opens a quotation mark that is never closed", record.line));
    if (record.cells.size() > kMostCells)
      return std::unexpected(printed("line %d has more than ", record.line) + grouped(kMostFeatures) +
                             " values");
    if (record.line < layout_.first_line) continue;
    if (const Checked<void> added = add(record); !added) return std::unexpected(added.error());
    // Far past the limits there is no need to read on.
    if (++survey_.rows % 100'000 == 0) {
      const auto columns = std::ranges::count_if(survey_.numbers, [](int count) { return count > 0; });
      const Checked<void> fit = check_shape(survey_.rows - 1, std::max<double>(columns, 1), false,
                                            as_matrix_ ? kAsMatrix : kAsSamples);
      if (!fit) return std::unexpected(printed("above line %d alone ", record.line) + fit.error());
    }
  }
  return std::move(survey_);
}

std::size_t count_of(std::string_view text, char end) {
  std::size_t count = 0;
  for (std::size_t at = text.find(end); at != std::string_view::npos; at = text.find(end, at + 1)) ++count;
  return count;
}

Checked<bool> has_decimal_comma(const Survey& survey, char separator) {
  if (!survey.needs_point.empty() && !survey.needs_comma.empty()) {
    return std::unexpected(survey.needs_point + " has a decimal point, but " + survey.needs_comma +
                           " has a decimal comma. Use one of them");
  }
  const bool decided = !survey.needs_point.empty() || !survey.needs_comma.empty();
  if (!decided && !survey.either.empty() &&
      (survey.either_has_comma || (separator == ';' && survey.has_whole))) {
    return std::unexpected(survey.either +
                           " could have decimals or thousands. Save the table without thousands separators, "
                           "or with another number of decimals");
  }
  return !survey.needs_comma.empty();
}

std::optional<std::size_t> label_column(const Layout& layout) {
  std::optional<std::size_t> label;
  // A first column of text is often a name for each row, and a later one the group.
  for (const Role wanted : {Role::kText, Role::kNumberedLabel}) {
    const auto found = std::ranges::find(layout.roles, wanted);
    if (found != layout.roles.end()) label = found - layout.roles.begin();
  }
  if (label == 0 && !layout.names.empty() &&
      (layout.names[0].empty() || lower_case(layout.names[0]) == "id" ||
       lower_case(layout.names[0]) == "name")) {
    const auto later = std::find(layout.roles.begin() + 1, layout.roles.end(), Role::kText);
    if (later != layout.roles.end()) label = later - layout.roles.begin();
  }
  return label;
}

// Names the columns, and says what is set aside.
void describe(Table& table, const Layout& layout, const Keeping& keeping) {
  table.notes = layout.notes;
  if (keeping.skipped_line > 0)
    table.notes.push_back(printed("Line %d: skipped as a summary.", keeping.skipped_line));
  std::vector<std::string> unused;
  for (std::size_t j = 0; j < layout.roles.size(); ++j) {
    const bool is_named = !layout.names.empty() && !layout.names[j].empty();
    if (keeping.columns[j]) {
      if (!layout.names.empty()) table.names.push_back(layout.names[j]);
    } else if (j != keeping.label &&
               (is_named || (layout.roles[j] != Role::kEmpty && layout.roles[j] != Role::kNumber))) {
      unused.push_back(column_title(layout, j));
    }
  }
  if (keeping.label) table.notes.push_back("Labels are from " + column_title(layout, *keeping.label) + ".");
  if (unused.size() > 4) unused[3] = printed("and %zu more", unused.size() - 3), unused.resize(4);
  if (!unused.empty()) table.notes.push_back("Not used: " + join(unused, ", ") + ".");
}

Checked<Table> read_laid_out(std::string_view text, const Layout& layout, std::string_view reading) {
  const bool as_matrix = reading == kAsMatrix;
  const std::optional<std::size_t> label = as_matrix ? std::nullopt : label_column(layout);
  const std::size_t most_rows = 1 + std::max(count_of(text, '\n'), count_of(text, '\r'));
  // A table that may be past the limits is measured before its memory is taken.
  const bool fits =
      check_shape(most_rows, std::ranges::count(layout.roles, Role::kNumber), false, reading).has_value();
  Keeping guess{.label = fits ? label : std::nullopt};
  for (const Role role : layout.roles) guess.columns.push_back(fits && role == Role::kNumber ? 1 : 0);
  Checked<Survey> survey = Pass(layout, guess, as_matrix).read(text, most_rows);
  if (!survey) return std::unexpected(survey.error());
  const Checked<bool> comma = has_decimal_comma(*survey, layout.separator);
  if (!comma) return std::unexpected(comma.error());

  Keeping keeping{{}, label, *comma && !survey->either.empty(), survey->summary_line};
  for (const int numbers : survey->numbers) keeping.columns.push_back(numbers > 0 ? 1 : 0);
  const DatasetShape shape{.rows = survey->rows - (keeping.skipped_line > 0 ? 1 : 0),
                           .columns = static_cast<int>(std::ranges::count(keeping.columns, 1))};
  if (shape.columns == 0) return std::unexpected("every column holds mostly words, and none holds numbers");
  if (Checked<void> fit = check_shape(shape.rows, shape.columns, false, reading); !fit)
    return std::unexpected(fit.error());
  if (keeping != guess) {
    survey->kept = {};
    survey = Pass(layout, keeping, as_matrix).read(text, shape.rows);
    if (!survey) return std::unexpected(survey.error());
  }
  if (as_matrix && !survey->gap.empty()) return std::unexpected(survey->gap + " has no value");
  survey->kept.shape = shape;
  describe(survey->kept, layout, keeping);
  return std::move(survey->kept);
}

Checked<Table> read_written_matrix(std::string_view text) {
  const Checked<Entries> entries = read_notation(text);
  if (!entries) return std::unexpected(entries.error());
  Dense by_rows = transposed(evaluate_all(*entries));
  return Table{.shape = {.rows = by_rows.columns, .columns = by_rows.rows},
               .reals = std::move(by_rows.values)};
}

}  // namespace

Checked<Table> read_text_table(std::string_view text, std::string_view reading) {
  if (trimmed(text).empty()) return std::unexpected("it is empty");
  if (reading == kAsSamples && trimmed(text).find_first_of("\r\n;[&") == std::string_view::npos)
    return std::unexpected("it has only one line, and PCA needs a row for each sample");
  if (is_notation(text)) return read_written_matrix(text);
  return layout_of(text, reading == kAsMatrix).and_then([&](const Layout& layout) {
    return read_laid_out(text, layout, reading);
  });
}

}  // namespace svdlab
