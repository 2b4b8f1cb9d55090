// The peer: Eigen's divide-and-conquer SVD with thin U and V, and its matrix product.
#include <emscripten.h>

#include <Eigen/SVD>

namespace {

Eigen::MatrixXf a;

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE float* input(int rows, int columns) {
  return (a = Eigen::MatrixXf(rows, columns)).data();
}

EMSCRIPTEN_KEEPALIVE float all() {
  return Eigen::BDCSVD<Eigen::MatrixXf, Eigen::ComputeThinU | Eigen::ComputeThinV>(a).singularValues()[0];
}

EMSCRIPTEN_KEEPALIVE float square() { return Eigen::MatrixXf(a * a)(0, 0); }
}
