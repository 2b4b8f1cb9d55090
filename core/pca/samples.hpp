// A table whose rows are samples, and the frame in which PCA looks at it.
#pragma once

#include <cstdint>
#include <vector>

#include "core/linalg/matrix.hpp"

namespace svdlab {

// Sample after sample, in one of the two arrays.
struct Samples {
  Index count = 0, features = 0;
  const std::uint8_t* bytes = nullptr;
  const double* reals = nullptr;

  // With more features than samples, the products of samples make the smaller matrix.
  bool wide() const { return features > count; }
  Index components() const { return wide() ? count : features; }
};

// z = (x − offset) · weight, and back x = offset + z · stretch. The subtraction is done in double, and z is
// of order 1, so float then holds it whatever the mean and the units were.
struct Frame {
  std::vector<double> mean, deviation;  // the deviation divides by n − 1
  std::vector<double> offset, weight, stretch;
  double unit = 1;           // z · unit is the centred, or standardised, value
  double low = 0, high = 0;  // of all values
};

// A constant feature keeps its unit when the others are standardised.
Frame frame_of(const Samples& samples, bool center, bool scale);

// Σz² of each feature, over the `sample_count` samples that `frame` was measured on.
std::vector<double> compute_squared_feature_norms(const Frame& frame, Index sample_count);

// Writes z for these features of each of these samples in turn.
template <class Real>
void write_framed(const Samples& samples, const Frame& frame, Range rows, Range features, Real* z);

// The same, with a sample in each column.
Matrix framed(const Samples& samples, const Frame& frame, Range rows, Range features);

}  // namespace svdlab
