#include "web/readers/table.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "web/tables/expression.hpp"

namespace svdlab {
namespace {

// `sample_numbers` is as in Table.
Checked<void> check_values(std::span<const double> values, int columns, std::string_view reading,
                           std::span<const std::int32_t> sample_numbers) {
  const double largest = reading == kAsMatrix ? kLargestEntry : kLargestSampleValue;
  const auto bad = std::ranges::find_if(values, [&](double x) { return !(std::abs(x) <= largest); });
  if (bad == values.end()) return {};
  const auto at = static_cast<int>(bad - values.begin());
  const int row_number = sample_numbers.empty() ? at / columns + 1 : sample_numbers[at / columns];
  return std::unexpected(printed("row %d, column %d ", row_number, at % columns + 1) +
                         (std::isnan(*bad) ? "has no value" : printed("is larger than %g in size", largest)));
}

void leave_out_gaps(Table& table) {
  const std::size_t width = table.shape.columns;
  std::vector<std::int32_t>& numbers = table.sample_numbers;
  if (numbers.empty() && std::ranges::any_of(table.reals, [](double x) { return std::isnan(x); })) {
    numbers.resize(table.shape.rows);
    std::iota(numbers.begin(), numbers.end(), 1);
  }
  if (numbers.empty()) return;
  std::size_t kept = 0;
  for (int i = 0; i < table.shape.rows; ++i) {
    const auto row = std::span(table.reals).subspan(i * width, width);
    if (std::ranges::any_of(row, [](double x) { return std::isnan(x); })) continue;
    std::memmove(&table.reals[kept * width], row.data(), row.size_bytes());
    if (!table.labels.empty()) table.labels[kept] = table.labels[i];
    numbers[kept] = numbers[i];
    ++kept;
  }
  table.shape.rows_left_out = table.shape.rows - static_cast<int>(kept);
  table.shape.rows = static_cast<int>(kept);
  table.reals.resize(kept * width);
  table.labels.resize(std::min(table.labels.size(), kept));
  numbers.resize(kept);
  if (table.shape.rows_left_out == 0 && numbers.back() == table.shape.rows) numbers.clear();
}

// Numbers come in their own order, and words in the order in which they first appear.
void order_classes(Table& table) {
  if (table.classes.size() > 100 || !std::ranges::all_of(table.classes, [](const std::string& name) {
        return whole_number(name).has_value();
      }))
    return;
  const std::vector<std::string> seen = table.classes;
  std::vector<int> place(seen.size());
  for (std::size_t i = 0; i < seen.size(); ++i) {
    for (std::size_t j = 0; j < seen.size(); ++j)
      place[i] += std::pair(whole_number(seen[j]), j) < std::pair(whole_number(seen[i]), i) ? 1 : 0;
    table.classes[place[i]] = seen[i];
  }
  for (std::int32_t& label : table.labels) label = place[label];
}

Checked<void> check_final_shape(const DatasetShape& shape, std::string_view reading) {
  if (reading == kAsSamples && shape.rows < 2) {
    return std::unexpected(printed(
        "PCA needs at least two complete samples, one in each row or picture, and this has %d", shape.rows));
  }
  return check_shape(shape.rows, shape.columns, shape.in_bytes != 0, reading);
}

}  // namespace

void Table::add_label(std::string_view name) {
  const auto [found, is_new] =
      class_numbers.try_emplace(std::string(name), static_cast<std::int32_t>(classes.size()));
  if (is_new) classes.emplace_back(name);
  labels.push_back(found->second);
}

Checked<void> check_shape(double rows, double columns, bool in_bytes, std::string_view reading) {
  const auto refuse = [&](const std::string& limit) {
    return std::unexpected(printed("it is %.0f × %.0f, and ", rows, columns) + limit);
  };
  if (rows < 1 || columns < 1) return refuse("so holds no numbers");
  if (reading == kAsMatrix && std::max(rows, columns) > kMostMatrixSide)
    return refuse(printed("a matrix may have up to %d rows and columns", kMostMatrixSide));
  if (std::min(rows, columns) > kMostComponents)
    return refuse(printed("the samples or the features must number at most %d", kMostComponents));
  if (columns > kMostFeatures) return refuse("a sample may have up to " + grouped(kMostFeatures) + " values");
  if (rows * columns > (in_bytes ? kMostByteValues : kMostReals)) {
    return refuse(printed("the limit is %.0f million values, or %.0f million bytes", kMostReals / 1e6,
                          kMostByteValues / 1e6));
  }
  return {};
}

Checked<Bytes> encode_table(Table table, std::string_view reading) {
  DatasetShape& shape = table.shape;
  if (table.bytes.empty()) {
    if (reading == kAsSamples) leave_out_gaps(table);
    if (Checked<void> fit = check_values(table.reals, shape.columns, reading, table.sample_numbers); !fit)
      return std::unexpected(fit.error());
    if (std::ranges::all_of(table.reals, [](double x) { return x >= 0 && x <= 255 && x == std::floor(x); })) {
      table.bytes.emplace_back(table.reals.begin(), table.reals.end());
      table.reals = std::vector<double>();
    }
  }
  order_classes(table);
  shape.in_bytes = table.bytes.empty() ? 0 : 1;
  shape.names = static_cast<int>(table.names.size()), shape.classes = static_cast<int>(table.classes.size());
  if (Checked<void> fit = check_final_shape(shape, reading); !fit) return std::unexpected(fit.error());
  std::vector<ByteView> values{bytes_of(table.reals)};
  values.insert(values.end(), table.bytes.begin(), table.bytes.end());
  std::vector<std::string> texts{join(table.notes, " ")};
  for (const auto* more : {&table.names, &table.classes})
    texts.insert(texts.end(), more->begin(), more->end());
  for (std::string& text : texts) std::ranges::replace_if(text, [](unsigned char c) { return c < ' '; }, ' ');
  return encode_dataset(shape, values, table.labels, texts, table.sample_numbers);
}

Checked<void> check_dataset(ByteView encoded, std::string_view reading) {
  const std::optional<Dataset> data = dataset_of(encoded);
  if (!data) return std::unexpected("it is damaged");
  const std::size_t reals = data->reals != nullptr ? static_cast<std::size_t>(data->rows) * data->columns : 0;
  return check_final_shape(*data, reading).and_then([&] {
    return check_values({data->reals, reals}, data->columns, reading, data->sample_numbers);
  });
}

}  // namespace svdlab
