// All that the lab says of one matrix. A small one is analysed on the page, within the frame, and a large one
// by the same code in a worker, with faster routines.
#pragma once

#include "web/session/files.hpp"
#include "web/stage/grid.hpp"
#include "web/tables/dataset.hpp"

namespace svdlab::matrix {

struct Summary {
  int rows = 0, columns = 0;
  std::vector<double> sigma;
  int rank = 0;  // counts σ > max(m, n)·ε·σ₁, as NumPy and MATLAB do
  double norm_1 = 0, norm_infinity = 0;
  // The largest entries of UᵀU − I, VᵀV − I and (UΣVᵀ − A)/σ₁.
  double u_error = 0, v_error = 0, product_error = 0;

  // ‖A − Aₖ‖ in the Frobenius norm, by Eckart and Young.
  double error_at(int k) const;
  double condition() const;
};

enum class Part { kInput, kU, kSigma, kVt, kSum, kRest, kInverse };
// As a count of pairs: also the vectors that complete the bases.
inline constexpr int kFullForm = -1;

Dense dense_of(const Dataset& data);

struct Analysis {
  Dense a;
  FullSvd svd;
  Dense (*multiply)(const Dense&, const Dense&);
  Dense (*gram)(const Dense&);

  Summary summary() const;
  Dense part(Part which, int pairs) const;
  // With what is only rounding error shown as zero.
  Grid grid(Part which, int pairs) const;
  std::vector<File> arrays() const;
  std::size_t bytes() const;
};

// The jobs' first data is the dataset that `data` names.
struct SummaryJob {
  static constexpr std::string_view kName = "matrix-summary";
  using Result = Summary;
  std::string data;
};

struct GridJob {
  static constexpr std::string_view kName = "matrix-grid";
  using Result = Grid;
  std::string data;
  Part part;
  int pairs;
};

struct ArraysJob {
  static constexpr std::string_view kName = "matrix-arrays";
  using Result = std::vector<File>;
  std::string data;
};

}  // namespace svdlab::matrix
