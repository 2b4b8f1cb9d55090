#pragma once

#include "core/linalg/matrix.hpp"

namespace svdlab {

enum class Op { kPlain, kTransposed };

// c += alpha · op(a) · op(b)
void add_product(Eigen::Ref<Matrix> c, float alpha, const MatrixView& a, Op op_a, const MatrixView& b,
                 Op op_b);

// op(a) · op(b)
Matrix product(const MatrixView& a, Op op_a, const MatrixView& b, Op op_b);

// op(a) · op(a)ᵀ, in half the time.
Matrix symmetric_product(const MatrixView& a, Op op);

// The same two in double precision.
using DoubleView = Eigen::Ref<const Eigen::MatrixXd>;
Eigen::MatrixXd product(const DoubleView& a, Op op_a, const DoubleView& b, Op op_b);
Eigen::MatrixXd symmetric_product(const DoubleView& a, Op op);

}  // namespace svdlab
