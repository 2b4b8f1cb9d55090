#include "core/bases/sinusoids.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <numbers>

#include "core/bases/dft.hpp"

namespace svdlab {
namespace {

using Complex = std::complex<float>;

constexpr float kRootHalf = std::numbers::sqrt2_v<float> / 2;

// An orthogonal transform of one line: c(k) = 2·Re(weight(k) · Z(k)), where Z is the DFT of x(order(j)).
struct Waves {
  Eigen::VectorXi order;
  Eigen::VectorXcf weight;
};

Waves cosines(Index n) {
  Waves waves{Eigen::VectorXi(n), Eigen::VectorXcf(n)};
  for (Index k = 0; k < n; ++k) {
    waves.order[k] = static_cast<int>(2 * k < n ? 2 * k : 2 * (n - k) - 1);
    const double norm = std::sqrt((k == 0 ? 0.25 : 0.5) / n);
    waves.weight[k] = Complex(std::polar(norm, -std::numbers::pi * k / (2.0 * n)));
  }
  return waves;
}

// √2·Re Z(k) at k and √2·Im Z(k) at n − k.
Waves cosines_and_sines(Index n) {
  Waves waves{Eigen::VectorXi(n), Eigen::VectorXcf(n)};
  for (Index k = 0; k < n; ++k) {
    waves.order[k] = static_cast<int>(k);
    const auto norm = static_cast<float>(std::sqrt((k == 0 || 2 * k == n ? 0.25 : 0.5) / n));
    waves.weight[k] = 2 * k <= n ? Complex(norm, 0) : Complex(0, norm);
  }
  return waves;
}

// w·a + conj(v)·b, without the checks for infinities that std::complex makes in a product.
Complex combine(Complex w, Complex a, Complex v, Complex b) {
  return {w.real() * a.real() - w.imag() * a.imag() + v.real() * b.real() + v.imag() * b.imag(),
          w.real() * a.imag() + w.imag() * a.real() + v.real() * b.imag() - v.imag() * b.real()};
}

// Written as w·Z(k) + conj(w)·Z(−k), the transform is linear over complex numbers, so two columns share one
// DFT as its real and imaginary parts. The result is transposed: a second call does the other axis.
Matrix analyse_columns(const MatrixView& a, const Waves& waves) {
  const Index n = a.rows();
  Dft dft(n);
  Eigen::VectorXcf x(n), z(n);
  Matrix result(a.cols(), n);
  for (Index left = 0; left < a.cols(); left += 2) {
    const Index right = std::min(left + 1, a.cols() - 1);
    for (Index j = 0; j < n; ++j) x[j] = {a(waves.order[j], left), a(waves.order[j], right)};
    dft.transform(x, z);
    for (Index k = 0; k < n; ++k) {
      const Complex c = combine(waves.weight[k], z[k], waves.weight[k], z[k == 0 ? 0 : n - k]);
      result(right, k) = c.imag();
      result(left, k) = c.real();
    }
  }
  return result;
}

// The transpose of the above, and so its inverse. The DFT is symmetric, and runs forwards here too.
Matrix synthesise_columns(const MatrixView& c, const Waves& waves) {
  const Index n = c.rows();
  Dft dft(n);
  Eigen::VectorXcf z(n), x(n);
  Matrix result(c.cols(), n);
  for (Index left = 0; left < c.cols(); left += 2) {
    const Index right = std::min(left + 1, c.cols() - 1);
    for (Index k = 0; k < n; ++k) {
      const Index m = k == 0 ? 0 : n - k;
      z[k] = combine(waves.weight[k], {c(k, left), c(k, right)}, waves.weight[m], {c(m, left), c(m, right)});
    }
    dft.transform(z, x);
    for (Index j = 0; j < n; ++j) {
      result(right, waves.order[j]) = x[j].imag();
      result(left, waves.order[j]) = x[j].real();
    }
  }
  return result;
}

// Calls visit with the entries at (p, q), (p, −q), (−p, q) and (−p, −q), wherever those are four.
template <typename Visit>
void for_each_quartet(Matrix& c, Visit visit) {
  const Index h = c.rows();
  const Index w = c.cols();
  for (Index q = 1; 2 * q < w; ++q) {
    for (Index p = 1; 2 * p < h; ++p) visit(c(p, q), c(p, w - q), c(h - p, q), c(h - p, w - q));
  }
}

}  // namespace

Matrix dct(const MatrixView& picture) {
  return analyse_columns(analyse_columns(picture, cosines(picture.rows())), cosines(picture.cols()));
}

Matrix inverse_dct(const MatrixView& coefficients) {
  const Matrix half = synthesise_columns(coefficients, cosines(coefficients.rows()));
  return synthesise_columns(half, cosines(coefficients.cols()));
}

// Transforming each axis gives products such as cos y · cos x. The angle-sum identities turn each four of
// those into the plane waves of y + x and y − x.
Matrix real_fourier(const MatrixView& picture) {
  Matrix c = analyse_columns(picture, cosines_and_sines(picture.rows()));
  c = analyse_columns(c, cosines_and_sines(picture.cols()));
  for_each_quartet(c, [](float& cc, float& cs, float& sc, float& ss) {
    const Complex sum = kRootHalf * Complex(cc - ss, sc + cs);
    const Complex difference = kRootHalf * Complex(cc + ss, sc - cs);
    cc = sum.real();
    ss = sum.imag();
    cs = difference.real();
    sc = difference.imag();
  });
  return c;
}

Matrix inverse_real_fourier(const MatrixView& coefficients) {
  Matrix c = coefficients;
  for_each_quartet(c, [](float& cc, float& cs, float& sc, float& ss) {
    const Complex sum = kRootHalf * Complex(cc, ss);
    const Complex difference = kRootHalf * Complex(cs, sc);
    cc = difference.real() + sum.real();
    ss = difference.real() - sum.real();
    sc = sum.imag() + difference.imag();
    cs = sum.imag() - difference.imag();
  });
  c = synthesise_columns(c, cosines_and_sines(coefficients.rows()));
  return synthesise_columns(c, cosines_and_sines(coefficients.cols()));
}

}  // namespace svdlab
