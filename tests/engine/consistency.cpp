#include "tests/engine/consistency.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstring>

namespace svdlab {
namespace {

bool is_digit_at(std::string_view text, std::size_t index) {
  return index < text.size() && std::isdigit(static_cast<unsigned char>(text[index])) != 0;
}

std::size_t skip_digits(std::string_view text, std::size_t index) {
  while (is_digit_at(text, index)) ++index;
  return index;
}

// Parses the number whose first digit is text[start]. The result's `text` has no sign.
DisplayedNumber parse_number_at(std::string_view text, std::size_t start) {
  std::size_t end = skip_digits(text, start);
  while (text.substr(end).starts_with(',') && skip_digits(text, end + 1) == end + 4) end += 4;
  int last_digit_exponent = 0;
  if (text.substr(end).starts_with('.') && is_digit_at(text, end + 1)) {
    const std::size_t point = end;
    end = skip_digits(text, point + 1);
    last_digit_exponent = -static_cast<int>(end - point - 1);
  }
  std::string digits(text.substr(start, end - start));
  std::erase(digits, ',');
  for (const std::string_view marker : {"e-", "e−", "e+", "e"}) {
    const std::size_t first = end + marker.size();
    if (!text.substr(end).starts_with(marker) || !is_digit_at(text, first)) continue;
    end = skip_digits(text, first);
    const int sign = marker == "e-" || marker == "e−" ? -1 : 1;
    const int exponent = sign * std::stoi(std::string(text.substr(first, end - first)));
    digits += printed("e%d", exponent);
    last_digit_exponent += exponent;
    break;
  }

  const std::string_view prefix = text.substr(0, start);
  const bool has_ascii_minus = prefix == "-" || prefix.ends_with(" -") || prefix.ends_with("*-");
  const double value = (prefix.ends_with("−") || has_ascii_minus ? -1 : 1) * std::stod(digits);
  // The margin admits a value that float rounding moves across a tie.
  const double radius = 0.5001 * std::pow(10, last_digit_exponent);
  DisplayedNumber number{.text = std::string(text.substr(start, end - start)),
                         .min = value - radius,
                         .max = value + radius,
                         .is_percentage = text.substr(end).starts_with('%')};
  if (number.is_percentage && prefix.ends_with("over ")) {
    number.min = value;
    number.max = std::nextafter(100.0, 0.0);
  } else if (number.is_percentage && prefix.ends_with("under ")) {
    number.min = std::nextafter(0.0, 1.0);
    number.max = value;
  }
  return number;
}

template <class Value>
std::vector<double> read_values(std::span<const std::uint8_t> bytes) {
  std::vector<Value> values(bytes.size() / sizeof(Value));
  if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(Value));
  return {values.begin(), values.end()};
}

}  // namespace

bool DisplayedNumber::matches(double value) const {
  const double scaled = is_percentage ? 100 * value : value;
  return scaled >= min && scaled <= max;
}

std::vector<DisplayedNumber> parse_displayed_numbers(std::string_view text) {
  std::vector<DisplayedNumber> numbers;
  for (std::size_t index = 0; index < text.size();) {
    if (is_digit_at(text, index)) {
      numbers.push_back(parse_number_at(text, index));
    } else if (text.substr(index).starts_with("exact")) {
      numbers.push_back({.text = "exact", .min = INFINITY, .max = INFINITY});
    } else {
      ++index;
      continue;
    }
    index += numbers.back().text.size();
  }
  return numbers;
}

void check_displayed_numbers(std::string_view text, const std::vector<double>& expected) {
  const std::vector<DisplayedNumber> numbers = parse_displayed_numbers(text);
  CAPTURE(text, expected);
  CHECK(numbers.size() == expected.size());
  for (std::size_t index = 0; index < std::min(numbers.size(), expected.size()); ++index) {
    CAPTURE(index, numbers[index].text);
    CHECK(numbers[index].matches(expected[index]));
  }
}

void check_displayed_numbers_among(std::string_view text, const std::vector<double>& candidates) {
  for (const DisplayedNumber& number : parse_displayed_numbers(text)) {
    CAPTURE(text, number.text, candidates);
    CHECK(std::ranges::any_of(candidates, [&](double value) { return number.matches(value); }));
  }
}

double get_report_number(const Json& value) {
  if (value.is_null()) return INFINITY;
  REQUIRE(value.is_number());
  REQUIRE(!std::isnan(value.get<double>()));
  return value.get<double>();
}

std::vector<double> get_report_numbers(const Json& list) {
  REQUIRE(list.is_array());
  std::vector<double> numbers;
  for (const Json& value : list) numbers.push_back(get_report_number(value));
  return numbers;
}

bool is_near(double actual, double expected, double tolerance) {
  if (std::isinf(actual) || std::isinf(expected)) return actual == expected;
  return std::abs(actual - expected) <= tolerance;
}

std::vector<CsvColumn> parse_plot_csv(const Plot& plot) {
  const std::string csv = csv_of(plot);
  const std::size_t header_end = csv.find("\r\n");
  std::vector<CsvColumn> columns;
  // Every header is quoted, so the odd parts between quotation marks are the headers.
  const std::vector<std::string_view> parts = split(std::string_view(csv).substr(0, header_end), '"');
  for (std::size_t index = 1; index < parts.size(); index += 2)
    columns.push_back({.header = std::string(parts[index])});
  for (const std::string_view line : split(std::string_view(csv).substr(header_end + 2), '\n')) {
    if (line.empty()) continue;
    const std::vector<std::string_view> cells = split(line, ',');
    REQUIRE(cells.size() == columns.size());
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const std::string cell(cells[index].substr(0, cells[index].find('\r')));
      columns[index].values.push_back(cell.empty() ? NAN : std::stod(cell));
    }
  }
  return columns;
}

void check_csv_column(const CsvColumn& column, const std::vector<double>& expected, double tolerance) {
  CAPTURE(column.header);
  CHECK(column.values.size() >= expected.size());
  for (std::size_t row = 0; row < column.values.size(); ++row) {
    const double actual_value = column.values[row];
    const double expected_value = row < expected.size() ? expected[row] : NAN;
    if (std::isnan(actual_value) && std::isnan(expected_value)) continue;
    if (is_near(actual_value, expected_value, 1e-6 * std::abs(expected_value) + tolerance)) continue;
    FAIL_CHECK("row " << row << " holds " << actual_value << ", expected " << expected_value);
    return;
  }
}

double NpyArray::at(int i, int j, int k) const {
  const std::size_t row_count = shape.empty() ? 1 : shape[0];
  const std::size_t column_count = shape.size() < 2 ? 1 : shape[1];
  return values.at(i + row_count * (j + column_count * k));
}

NpyArray parse_npy(const File& file) {
  constexpr std::size_t kPreambleSize = 10;
  const std::span<const std::uint8_t> bytes = file.content;
  REQUIRE(bytes.size() >= kPreambleSize);
  const std::size_t data_offset = kPreambleSize + bytes[8] + (std::size_t{bytes[9]} << 8);
  REQUIRE(bytes.size() >= data_offset);
  const std::string header(bytes.begin() + kPreambleSize, bytes.begin() + data_offset);
  CAPTURE(file.name, header);
  REQUIRE(header.contains("'fortran_order': True"));
  REQUIRE((header.contains("'<f4'") || header.contains("'<f8'")));

  NpyArray array;
  const std::size_t shape_start = header.find('(') + 1;
  const std::string shape_text = header.substr(shape_start, header.find(')') - shape_start);
  std::size_t value_count = 1;
  for (const std::string_view extent : split(shape_text, ',')) {
    if (trimmed(extent).empty()) continue;
    array.shape.push_back(std::stoi(std::string(extent)));
    value_count *= array.shape.back();
  }
  array.values = header.contains("'<f4'") ? read_values<float>(bytes.subspan(data_offset))
                                          : read_values<double>(bytes.subspan(data_offset));
  REQUIRE(array.values.size() == value_count);
  return array;
}

std::map<std::string, NpyArray> export_arrays(Rig& rig) {
  const auto files = std::make_shared<std::optional<std::vector<File>>>();
  rig.session.request_arrays([files](const std::vector<File>& delivered) { *files = delivered; });
  rig.update();
  rig.finish();
  REQUIRE(files->has_value());
  std::map<std::string, NpyArray> arrays;
  for (const File& file : files->value_or(std::vector<File>()))
    arrays[file.name.substr(0, file.name.rfind(".npy"))] = parse_npy(file);
  return arrays;
}

}  // namespace svdlab
