// An orthogonal matrix Q = H₁ H₂ ⋯ held as its Householder reflectors Hᵢ = I − τᵢ vᵢ vᵢᵀ.
//
// One reflector at a time is slow to apply: two operations per number loaded. But a panel of them is
// I − V T Vᵀ, with the vᵢ as the columns of V and T a small triangle, and that is three matrix products.
// Schreiber and Van Loan, "A storage-efficient WY representation for products of Householder
// transformations" (1989).
#pragma once

#include <cstddef>
#include <vector>

#include "core/linalg/product.hpp"

namespace svdlab {

// (I − τ v vᵀ) x = β e₁, where v = (x − β e₁) · scale starts with 1. If x is β e₁ already, τ = 0.
struct Reflection {
  float beta, tau, scale;
};

// Overwrites x with v. Entries of x below `floor` in size count as zero.
Reflection reflect(float* x, Index count, float floor);

class Reflectors {
 public:
  static constexpr Index kPanelWidth = 32;

  // Q ← Q · H, where H acts on the `count` last coordinates. The count must not grow from call to call.
  void append(const float* v, Index count, float tau);

  // z ← op(Q) · z, where Q leaves out the panels before `first`. Later reflectors start a new panel.
  void apply(Eigen::Ref<Matrix> z, Op op, Index first = 0);

  Index panels() const { return std::ssize(panels_); }
  std::size_t bytes() const;

 private:
  struct Panel {
    Matrix v;
    Matrix t;  // Only its diagonal, the τᵢ, until the panel is closed.
    Index width = 0;
    bool closed = false;
  };

  static void close(Panel& panel);

  std::vector<Panel> panels_;
};

}  // namespace svdlab
