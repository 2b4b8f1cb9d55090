#include "core/dense/large.hpp"

#include <Eigen/SVD>

#include "core/linalg/product.hpp"

namespace svdlab {
namespace {

Eigen::Map<const Eigen::MatrixXd> view(const Dense& a) { return {a.values.data(), a.rows, a.columns}; }

Dense dense(const Eigen::MatrixXd& a) {
  return {static_cast<int>(a.rows()), static_cast<int>(a.cols()), {a.data(), a.data() + a.size()}};
}

}  // namespace

FullSvd large_svd(const Dense& a) {
  // A first QR step would speed up very tall matrices, at the price of much more code to download.
  constexpr int kOptions = Eigen::ComputeFullU | Eigen::ComputeFullV | int{Eigen::DisableQRDecomposition};
  const Eigen::BDCSVD<Eigen::MatrixXd, kOptions> found{Eigen::MatrixXd(view(a))};
  const Eigen::VectorXd& sigma = found.singularValues();
  FullSvd svd{dense(found.matrixU()), {sigma.begin(), sigma.end()}, dense(found.matrixV())};
  fix_signs(svd);
  return svd;
}

Dense large_multiply(const Dense& a, const Dense& b) {
  return dense(product(view(a), Op::kPlain, view(b), Op::kPlain));
}

Dense large_gram(const Dense& a) { return dense(symmetric_product(view(a), Op::kTransposed)); }

}  // namespace svdlab
