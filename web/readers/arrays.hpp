// Arrays of numbers in binary files: NumPy's .npy, and the IDX files of MNIST.
#pragma once

#include "web/readers/table.hpp"

namespace svdlab {

// In row-major order, in one of the three vectors.
struct Array {
  std::string name;
  std::vector<int> shape;
  Bytes bytes;
  std::vector<double> reals;
  std::vector<std::string> words;

  std::size_t size() const { return bytes.size() + reals.size() + words.size(); }
};

bool is_npy(ByteView file);
bool is_idx(ByteView file);

Checked<Array> read_array(ByteView file);

// Rows × columns, or N×H×W or N×H×W×3 for pictures. `labels` may be null.
Checked<Table> table_of_array(Array array, const Array* labels, std::string_view reading);

}  // namespace svdlab
