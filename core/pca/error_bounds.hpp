// Decides whether the eigendecomposition of a scatter matrix S is accurate enough, from its eigenvalues λ.
//
// The computed eigenpairs are exact for some S + E. An eigenvalue is then within ‖E‖ of the true one (Weyl),
// and the sine of a component's angle to the true one is at most ‖E‖ over the gap to the next eigenvalue
// (Davis and Kahan, "The rotation of eigenvectors by a perturbation. III", 1970).
#pragma once

#include <span>

#include "core/pca/samples.hpp"

namespace svdlab {

// The variances of this many leading components have at most this relative error.
inline constexpr Index kGuaranteedComponentCount = 20;
inline constexpr double kVarianceTolerance = 1e-4;

// The rank of the framed table if it has no dependent features but the constant ones, and no dependent
// samples but by centering. All later eigenvalues are exactly zero.
Index compute_max_rank(const Samples& samples, const Frame& frame);

// ‖E‖, taken as 4u·‖S‖F for the unit roundoff u of the decomposition: 2⁻⁵³ for up to kMostDoubleComponents
// eigenvalues, and otherwise 2⁻²⁴.
double compute_eigenvalue_error_bound(std::span<const double> eigenvalues);

enum class ScatterAccuracy {
  kSufficient,
  // The bound holds for the leading components, but their variances must be checked against their scores.
  kComponentsOnly,
  kInsufficient
};

// `eigenvalues` are those of the scatter matrix, in descending order.
ScatterAccuracy classify_scatter_accuracy(const Samples& samples, const Frame& frame,
                                          std::span<const double> eigenvalues);

}  // namespace svdlab
