// The singular values and right singular vectors of a square matrix A, in double and in place.
//
// Reflectors reduce A to a bidiagonal B in steps, with one pass over the matrix for each, as in
// core/linalg/bidiagonal.hpp. The values of B come from core/linalg/dqds.hpp, and its vectors on demand from
// inverse iteration. The error of each singular value is a few times 2⁻⁵³·σ₁ at most.
#pragma once

#include <vector>

#include "core/linalg/matrix.hpp"

namespace svdlab {

class SquareSvd {
 public:
  explicit SquareSvd(Eigen::MatrixXd matrix);

  // Reduces until `fraction` of the arithmetic is done. With a fraction of 1, also computes the values.
  void advance_reduction(double fraction);

  // In descending order. Empty until the reduction is complete.
  const std::vector<double>& get_singular_values() const { return singular_values_; }

  // The `count` right singular vectors after those already returned. Requires a complete reduction.
  Eigen::MatrixXd compute_next_vectors(Index count);

  std::size_t get_size_bytes() const {
    return sizeof(double) * (matrix_.size() + bidiagonal_vectors_.size());
  }

 private:
  void reduce_column_and_row();
  void compute_singular_values();
  void compute_bidiagonal_vector(Index index);

  // After step k, column k holds the tail of the right reflector from row k + 2 down.
  Eigen::MatrixXd matrix_;
  std::vector<double> right_taus_;
  // The last right reflector's update, A ← A − x·vᵀ, is applied during the next step's pass.
  Eigen::VectorXd pending_x_;
  Eigen::VectorXd pending_v_;
  Index step_count_ = 0;

  std::vector<double> interleaved_diagonals_;  // d₀, e₀, d₁ … of B, divided by scale_ once complete
  double scale_ = 0;
  std::vector<double> singular_values_;
  Eigen::MatrixXd bidiagonal_vectors_;  // the right singular vectors of B computed so far
};

}  // namespace svdlab
