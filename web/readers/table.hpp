// What every reader makes, before it is checked against a lab's limits and encoded.
#pragma once

#include <unordered_map>

#include "web/tables/dataset.hpp"

namespace svdlab {

// A worker's memory ends at 1 GB.
inline constexpr double kMostReals = 50e6, kMostByteValues = 200e6;
inline constexpr int kMostMatrixSide = 2048, kMostComponents = 4096, kMostFeatures = 200'000;
// Scores are kept in float, and k-means squares them.
inline constexpr double kLargestSampleValue = 1e15;

struct Table {
  DatasetShape shape;
  std::vector<double> reals;  // row by row, with NaN for a gap
  std::vector<Bytes> bytes;   // or whole rows of bytes, in pieces
  std::vector<std::string> names, classes;
  std::vector<std::int32_t> labels;
  std::vector<std::string> notes;
  std::vector<std::int32_t> sample_numbers;  // of each row in the file; empty for 1, 2, 3 …

  // For the next row.
  void add_label(std::string_view name);

  std::unordered_map<std::string, std::int32_t> class_numbers;
};

// Why a table of this shape cannot be read in this way, or nothing.
Checked<void> check_shape(double rows, double columns, bool in_bytes, std::string_view reading);

// Leaves out samples with gaps, and stores the row numbers of the others. Keeps whole numbers from 0 to 255
// as bytes.
Checked<Bytes> encode_table(Table table, std::string_view reading);

// For a dataset that comes back from an experiment file.
Checked<void> check_dataset(ByteView encoded, std::string_view reading);

}  // namespace svdlab
