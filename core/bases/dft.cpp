#include "core/bases/dft.hpp"

#include <cassert>
#include <cstdint>
#include <numbers>

namespace svdlab {
namespace {

// Eigen has butterflies for 2, 3 and 5. What remains costs up to that many products for each sample.
Index rough_part(Index n) {
  for (const Index radix : {2, 3, 5}) {
    while (n % radix == 0) n /= radix;
  }
  return n;
}

// Beyond this, two transforms of twice the length are cheaper.
constexpr Index kLargestRoughPart = 13;

// A multiple of 16 runs mostly on the fastest butterfly, of radix 4.
Index fast_length(Index at_least) {
  Index sixteens = (at_least + 15) / 16;
  while (rough_part(sixteens) != 1) ++sixteens;
  return 16 * sixteens;
}

}  // namespace

// jk = (j² + k² − (k − j)²) / 2, so X = c · ((c·x) ∗ c̄) with the chirp c(j) = exp(−πi·j²/n).
Dft::Dft(Index length) {
  assert(length > 0);
  if (rough_part(length) <= kLargestRoughPart) return;
  const Index size = fast_length(2 * length - 1);
  chirp_.resize(length);
  filter_ = padded_ = filtered_ = convolved_ = Eigen::VectorXcf::Zero(size);
  for (Index j = 0; j < length; ++j) {
    const auto phase = static_cast<double>(std::int64_t{j} * j % (std::int64_t{2} * length));
    chirp_[j] = std::complex<float>(std::polar(1.0, -std::numbers::pi * phase / length));
    convolved_[j] = convolved_[(size - j) % size] = std::conj(chirp_[j]) / static_cast<float>(size);
  }
  fft_.fwd(filter_.data(), convolved_.data(), size);
  fft_.SetFlag(Eigen::FFT<float>::Unscaled);
}

void Dft::transform(const Eigen::VectorXcf& signal, Eigen::VectorXcf& spectrum) {
  const Index n = signal.size();
  if (n == 1) {
    spectrum = signal;  // Eigen's FFT does not take this length.
  } else if (chirp_.size() == 0) {
    fft_.fwd(spectrum.data(), signal.data(), n);
  } else {
    padded_.head(n) = signal.cwiseProduct(chirp_);
    fft_.fwd(filtered_.data(), padded_.data(), padded_.size());
    filtered_.array() *= filter_.array();
    fft_.inv(convolved_.data(), filtered_.data(), filtered_.size());
    spectrum = convolved_.head(n).cwiseProduct(chirp_);
  }
}

}  // namespace svdlab
