// A band is one matrix of a picture: a weighted sum of red, green and blue.
// Shrinking, painting and rotating are linear, so each band is worked out without the others.
#pragma once

#include <array>

namespace svdlab {

using Rgb = std::array<float, 3>;

// Grey and luma have the same weights. Grey is the whole picture, so it gets noise of its own.
enum class Band { kGrey, kRed, kGreen, kBlue, kLuma, kBlueChroma, kRedChroma };

// Rec. 601. Chroma is centred on 0, since an offset would cost a rank.
inline constexpr Rgb kLumaWeights{0.299F, 0.587F, 0.114F};
inline constexpr float kBlueSpan = 1.772F, kRedSpan = 1.402F;

constexpr Rgb weights(Band band) {
  const auto [r, g, b] = kLumaWeights;
  switch (band) {
    case Band::kRed:
      return {1, 0, 0};
    case Band::kGreen:
      return {0, 1, 0};
    case Band::kBlue:
      return {0, 0, 1};
    case Band::kBlueChroma:
      return {-r / kBlueSpan, -g / kBlueSpan, 0.5F};
    case Band::kRedChroma:
      return {0.5F, -g / kRedSpan, -b / kRedSpan};
    default:
      return kLumaWeights;
  }
}

constexpr bool is_chroma(Band band) { return band == Band::kBlueChroma || band == Band::kRedChroma; }

constexpr float in_band(Band band, float grey) { return is_chroma(band) ? 0 : grey; }

// Greys come through exactly, although the weights do not sum to 1 in floating point.
constexpr float in_band(Band band, const Rgb& colour) {
  if (colour[0] == colour[1] && colour[1] == colour[2]) return in_band(band, colour[0]);
  const Rgb w = weights(band);
  return w[0] * colour[0] + w[1] * colour[1] + w[2] * colour[2];
}

constexpr Rgb from_ycbcr(float y, float cb, float cr) {
  const auto [r, g, b] = kLumaWeights;
  return {y + kRedSpan * cr, y - (r * kRedSpan * cr + b * kBlueSpan * cb) / g, y + kBlueSpan * cb};
}

}  // namespace svdlab
