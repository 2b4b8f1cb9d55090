// One iteration of dictionary learning is `encode` (encoder.hpp), then `improve`.
#pragma once

#include "core/sparse/options.hpp"
#include "core/sparse/update.hpp"

namespace svdlab::sparse {

struct Improvement {
  Matrix dictionary;
  double coded_error = 0, updated_error = 0;  // ‖Y − D·X‖² on the known entries, before and after
  std::vector<int> uses;                      // of each atom
  std::vector<int> replaced;
};

// Updates the first `atoms` atoms; MOD can only move them all. After the last, atoms that are hardly used
// or that repeat another are replaced by the worst-coded signals. `updated_error` comes before that.
Improvement improve(const Signals& signals, const Matrix& dictionary, const Codes& codes, Method method,
                    Index atoms);

// A whole iteration.
Improvement iterate(const Signals& signals, const Matrix& dictionary, Coding coding, Method method);

}  // namespace svdlab::sparse
