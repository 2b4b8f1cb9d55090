// Y ≈ D · X, with signals Y n×N, a dictionary D n×K of atoms, and sparse codes X K×N.
#pragma once

#include <vector>

#include "core/linalg/matrix.hpp"

namespace svdlab::sparse {

struct Signals {
  Matrix values;  // zero where not known
  Matrix known;   // ones and zeros, or empty if every entry is known

  Index count() const { return values.cols(); }
  bool has_gaps() const { return known.size() > 0; }
  Signals columns(const std::vector<int>& chosen) const;
};

// X by columns: signal i has the entries from starts[i] up to starts[i + 1], in the order of their choice.
struct Codes {
  std::vector<int> starts{0};
  std::vector<int> atoms;
  std::vector<float> weights;

  Index count() const { return std::ssize(starts) - 1; }
  void append(const Codes& more);
};

// out = base + factor · D · xᵢ. `out` may be `base`.
void add_signal(float* out, const float* base, float factor, const Matrix& dictionary, const Codes& codes,
                Index i);

// Y − D · X, and zero where Y is not known.
Matrix residual_of(const Signals& signals, const Matrix& dictionary, const Codes& codes);

// The squared norm of each column.
Vector column_energies(const MatrixView& matrix);

double energy_of(const MatrixView& matrix);

// Scales every column to length 1, except those of length 0.
Matrix with_unit_columns(Matrix matrix);

}  // namespace svdlab::sparse
