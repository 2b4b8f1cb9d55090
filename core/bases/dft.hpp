// X(k) = Σⱼ x(j) · exp(−2πi·jk/n), in O(n log n) for every n. Eigen's FFT is quadratic in a large prime
// factor, so such lengths become a convolution of a length that suits it: Bluestein, "A linear filtering
// approach to the computation of discrete Fourier transform", 1970.
#pragma once

#include <complex>
#include <unsupported/Eigen/FFT>

#include "core/linalg/matrix.hpp"

namespace svdlab {

// The tables and scratch space for many transforms of one length.
class Dft {
 public:
  explicit Dft(Index length);

  // `spectrum` is another vector than `signal`, and both have the length given.
  void transform(const Eigen::VectorXcf& signal, Eigen::VectorXcf& spectrum);

 private:
  Eigen::FFT<float> fft_;
  // All empty unless the length needs the convolution.
  Eigen::VectorXcf chirp_, filter_, padded_, filtered_, convolved_;
};

}  // namespace svdlab
