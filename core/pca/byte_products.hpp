// Σ (xᵢ − 128)(xⱼ − 128) over samples of bytes, exactly, in integers.
//
// One instruction multiplies eight pairs of 16-bit numbers and adds neighbours, which is twice the work of a
// float instruction. The blocking is that of core/linalg/product.cpp, with two samples in each 32-bit lane.
#pragma once

#include "core/pca/samples.hpp"

namespace svdlab {

inline constexpr int kByteMiddle = 128;

// Adds the products over `rows` to `sums`, whose entry (i, j) is for features columns.first + i and
// columns.first + j. Only the entries with i ≥ j are complete.
void add_byte_products(const Samples& samples, Range rows, Range columns, Eigen::MatrixXd& sums);

}  // namespace svdlab
