#include "core/analysis/error_curve.hpp"

#include <algorithm>
#include <cassert>

#include "core/linalg/product.hpp"

namespace svdlab {
namespace {

[[gnu::noinline]] float column_distance(const MatrixView& a, const MatrixView& b, Index column) {
  return (a.col(column) - b.col(column)).squaredNorm();
}

}  // namespace

Vector noise_terms(const MatrixView& input, const MatrixView& clean, Svd& svd, Index first, Index count) {
  assert(first >= 0);
  count = std::min(count, svd.values().size() - first);
  if (count <= 0) return {};
  svd.extend(first + count);
  Matrix nv = Matrix::Zero(input.rows(), count);
  for_each_strip(input.cols(), [&](Range strip) {
    add_product(nv, 1, columns_of(input, strip) - columns_of(clean, strip), Op::kPlain,
                svd.v().block(strip.first, first, strip.count, count), Op::kPlain);
  });
  Vector terms(count);
  for (Index i = 0; i < count; ++i) terms[i] = svd.u().col(first + i).dot(nv.col(i));
  return terms;
}

double squared_distance(const MatrixView& a, const MatrixView& b) {
  double sum = 0;
  for (Index x = 0; x < a.cols(); ++x) sum += column_distance(a, b, x);
  return sum;
}

std::vector<double> error_curve(const Vector& values, const Vector& terms, double noise_energy) {
  assert(terms.size() == values.size() || (terms.size() == 0 && noise_energy == 0));
  std::vector<double> errors(values.size() + 1, noise_energy);
  double error = noise_energy;
  for (Index i = values.size() - 1; i >= 0; --i) {
    const double sigma = values[i];
    error += sigma * (sigma - (terms.size() == 0 ? 0.0 : 2.0 * terms[i]));
    errors[i] = std::max(error, 0.0);
  }
  return errors;
}

}  // namespace svdlab
