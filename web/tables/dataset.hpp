// A table or a set of pictures, as jobs, uploads and experiment files hold it: a header, the values row by
// row, optionally a label and then a sample number for each row, and texts that each end in a null.
#pragma once

#include <optional>
#include <string_view>

#include "web/jobs/bytes.hpp"
#include "web/scene/text.hpp"

namespace svdlab {

// What a lab reads files as. The name of such data ends in the word: see data_name().
inline constexpr std::string_view kAsMatrix = "matrix", kAsSamples = "samples";

// For a sample, an upload or an address. shell/page/tables.ts reads these names.
std::string data_name(std::string_view source, std::string_view reading);

// Accepts the uploads that were read in this way, and no others.
Checked<std::string> check_table_upload(std::string_view name, std::string_view reading);

inline constexpr std::string_view kDatasetMagic = "\x89SVDLAB1";

struct DatasetShape {
  std::int32_t rows = 0, columns = 0;
  std::int32_t width = 0, height = 0, channels = 0;  // of a row as a picture, or zeros
  std::int32_t in_bytes = 0;                         // otherwise in doubles
  std::int32_t names = 0, classes = 0;               // how many; without classes there are no labels
  std::int32_t rows_left_out = 0;
  std::int32_t has_sample_numbers = 0;  // set by encode_dataset()
};

// Points into the bytes that it was made from.
struct Dataset : DatasetShape {
  const std::uint8_t* bytes = nullptr;
  const double* reals = nullptr;
  std::span<const std::int32_t> labels;
  // The 1-based position of each row among the file's data rows, in ascending order. Empty for 1, 2, 3 …
  std::span<const std::int32_t> sample_numbers;
  std::string_view note;  // what the reader decided
  std::vector<std::string_view> column_names, class_names;

  double at(int row, int column) const;
  std::string column_name(int column) const;

  int get_sample_number(int row) const { return sample_numbers.empty() ? row + 1 : sample_numbers[row]; }
  // The first row whose sample number is at least `sample_number`, or `rows` if there is none.
  int find_row(int sample_number) const;
  // False if rows were left out and the dataset does not record which, as in version 0.2.0's experiment
  // files.
  bool matches_file_rows() const { return rows_left_out == 0 || !sample_numbers.empty(); }
};

// Nothing if the parts do not fit the header.
std::optional<Dataset> dataset_of(ByteView encoded);

// `values` are joined in order. `texts` are the note, the column names and the class names.
Bytes encode_dataset(const DatasetShape& shape, std::span<const ByteView> values,
                     std::span<const std::int32_t> labels, std::span<const std::string> texts,
                     std::span<const std::int32_t> sample_numbers = {});

template <class T>
ByteView bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const std::uint8_t*>(values.data()), values.size() * sizeof(T)};
}

}  // namespace svdlab
