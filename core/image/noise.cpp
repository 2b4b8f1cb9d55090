#include "core/image/noise.hpp"

#include "core/random.hpp"

namespace svdlab {

Matrix add_gaussian_noise(const Matrix& picture, float deviation, std::uint32_t seed, Band band) {
  const Rgb mix = band == Band::kGrey ? Rgb{1, 0, 0} : weights(band);
  Matrix result;
  for (std::uint32_t channel = 0; channel < 3; ++channel) {
    if (mix[channel] == 0) continue;
    Matrix noise = Random(seed, Stream::kGaussian, channel).gaussian_matrix(picture.rows(), picture.cols());
    noise = (result.size() == 0 ? picture : result) + deviation * mix[channel] * noise;
    result.swap(noise);
  }
  return result;
}

Matrix add_specks(Matrix picture, float share, std::uint32_t seed, Band band) {
  Random random(seed, Stream::kSpecks);
  const float white = in_band(band, 1.0F);
  const auto limit = static_cast<std::uint32_t>(share * 0x1p31);
  for (Index i = 0; i < picture.size(); ++i) {
    const std::uint32_t draw = random.bits();
    if (draw >> 1 < limit) picture(i) = draw % 2 == 0 ? 0 : white;
  }
  return picture;
}

}  // namespace svdlab
