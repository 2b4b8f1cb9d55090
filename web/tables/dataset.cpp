#include "web/tables/dataset.hpp"

#include <algorithm>
#include <functional>

#include "web/scene/common_params.hpp"

namespace svdlab {
namespace {

constexpr std::size_t kValuesStart = kDatasetMagic.size() + sizeof(DatasetShape);
static_assert(kValuesStart % sizeof(double) == 0);

std::uint64_t labels_start(const DatasetShape& shape) {
  const std::uint64_t count = 1ULL * shape.rows * shape.columns;
  return kValuesStart + (shape.in_bytes != 0 ? (count + 7) / 8 : count) * 8;
}

bool is_plausible(const DatasetShape& shape, std::size_t size) {
  const auto within = [&](double count) { return count >= 1 && count <= size; };
  const bool pictured = shape.width > 0 && shape.height > 0 && (shape.channels == 1 || shape.channels == 3) &&
                        1.0 * shape.width * shape.height * shape.channels == shape.columns;
  return shape.rows > 0 && within(1.0 * shape.rows * shape.columns) && (shape.channels == 0 || pictured) &&
         (shape.names == 0 || shape.names == shape.columns) && within(shape.classes + 1.0) &&
         shape.rows_left_out >= 0;
}

}  // namespace

std::string data_name(std::string_view source, std::string_view reading) {
  // An address never holds a bare bar.
  return std::string(source).append(source.contains("://") ? "|" : "_").append(reading);
}

Checked<std::string> check_table_upload(std::string_view name, std::string_view reading) {
  const std::string_view stem = name.substr(0, name.find('_'));
  if (check_upload_name(stem) && name == data_name(stem, reading)) return std::string(name);
  return std::unexpected(in_quotes(name) + " is not the name of an upload for this lab.");
}

double Dataset::at(int row, int column) const {
  const std::size_t index = static_cast<std::size_t>(row) * columns + column;
  return bytes != nullptr ? bytes[index] : reals[index];
}

int Dataset::find_row(int sample_number) const {
  if (sample_numbers.empty()) return std::clamp(sample_number - 1, 0, rows);
  return static_cast<int>(std::ranges::lower_bound(sample_numbers, sample_number) - sample_numbers.begin());
}

std::string Dataset::column_name(int column) const {
  return names > 0 && !column_names[column].empty() ? std::string(column_names[column])
                                                    : printed("column %d", column + 1);
}

std::optional<Dataset> dataset_of(ByteView encoded) {
  const std::string_view all(reinterpret_cast<const char*>(encoded.data()), encoded.size());
  if (all.size() < kValuesStart || !all.starts_with(kDatasetMagic)) return std::nullopt;
  DatasetShape shape;
  std::memcpy(&shape, &encoded[kDatasetMagic.size()], sizeof shape);
  if (!is_plausible(shape, all.size())) return std::nullopt;
  const std::size_t labels = shape.classes > 0 ? shape.rows : 0;
  const std::size_t number_count = shape.has_sample_numbers != 0 ? shape.rows : 0;
  const std::uint64_t numbers_start = labels_start(shape) + 4ULL * labels;
  const std::uint64_t texts_start = numbers_start + 4ULL * number_count;
  if (texts_start >= all.size()) return std::nullopt;
  if (std::ranges::count(all.substr(texts_start), '\0') != 1LL + shape.names + shape.classes)
    return std::nullopt;
  const std::vector<std::string_view> texts = split(all.substr(texts_start), '\0');

  Dataset data{shape};
  const std::uint8_t* values = &encoded[kValuesStart];
  shape.in_bytes != 0 ? void(data.bytes = values)
                      : void(data.reals = reinterpret_cast<const double*>(values));
  data.labels = {reinterpret_cast<const std::int32_t*>(&encoded[labels_start(shape)]), labels};
  data.sample_numbers = {reinterpret_cast<const std::int32_t*>(&encoded[numbers_start]), number_count};
  data.note = texts.front();
  data.column_names.assign(texts.begin() + 1, texts.begin() + 1 + shape.names);
  data.class_names.assign(texts.begin() + 1 + shape.names, texts.end() - 1);
  if (std::ranges::any_of(data.labels, [&](int label) { return label < 0 || label >= shape.classes; }))
    return std::nullopt;
  if (data.get_sample_number(0) < 1 ||
      std::ranges::adjacent_find(data.sample_numbers, std::greater_equal{}) != data.sample_numbers.end())
    return std::nullopt;
  return data;
}

Bytes encode_dataset(const DatasetShape& shape, std::span<const ByteView> values,
                     std::span<const std::int32_t> labels, std::span<const std::string> texts,
                     std::span<const std::int32_t> sample_numbers) {
  const std::string text = join(texts, {"\0", 1});
  Bytes out =
      grown({}, labels_start(shape) + labels.size_bytes() + sample_numbers.size_bytes() + text.size() + 1);
  std::uint8_t* at = std::ranges::copy(kDatasetMagic, out.data()).out;
  DatasetShape header = shape;
  header.has_sample_numbers = sample_numbers.empty() ? 0 : 1;
  std::memcpy(at, &header, sizeof header);
  at += sizeof header;
  for (const ByteView part : values) at = std::ranges::copy(part, at).out;
  at = &out[labels_start(shape)];
  std::ranges::copy(labels, reinterpret_cast<std::int32_t*>(at));
  at += labels.size_bytes();
  std::ranges::copy(sample_numbers, reinterpret_cast<std::int32_t*>(at));
  std::ranges::copy(text, at + sample_numbers.size_bytes());
  return out;
}

}  // namespace svdlab
