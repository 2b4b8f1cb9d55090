#include "web/widgets/texels.hpp"

#include <algorithm>

namespace svdlab {
namespace {

// Spelled out, since the page's module is built for size and its loops are not vectorised.
using Byte8 = std::uint8_t __attribute__((vector_size(8)));
using Byte16 = std::uint8_t __attribute__((vector_size(16)));
using Short8 = std::uint16_t __attribute__((vector_size(16)));

template <class Lanes>
[[gnu::always_inline]] inline Lanes load(const std::uint8_t* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

// `merge` makes one shade of four, for single ones and for eight at a time.
template <class Merge>
Plane halved_by(const Plane& plane, Merge merge) {
  const auto [width, height] = plane.size;
  const Size size{std::max(1, width / 2), std::max(1, height / 2)};
  Plane half{size, grown({}, static_cast<std::size_t>(size.width) * size.height)};
  std::uint8_t* out = half.shades.data();
  const int below = height > 1 ? 1 : 0;
  for (std::ptrdiff_t x = 0; x < size.width; ++x) {
    const std::uint8_t *left = &plane.shades[2 * x * height], *right = width > 1 ? left + height : left;
    int y = 0;
    for (; y + 16 <= height; y += 16, out += 8) {
      const auto a = load<Short8>(left + y), b = load<Short8>(right + y);
      const auto shades = __builtin_convertvector(merge(a & 255, a >> 8, b & 255, b >> 8), Byte8);
      std::memcpy(out, &shades, sizeof shades);
    }
    for (; y + below < height; y += 2) *out++ = merge(left[y], left[y + below], right[y], right[y + below]);
  }
  return half;
}

}  // namespace

Plane halved(const Plane& plane) {
  return halved_by(
      plane, [] [[gnu::always_inline]] (auto a, auto b, auto c, auto d) { return (a + b + c + d + 2) >> 2; });
}

Plane halved_to_peaks(const Plane& plane) {
  return halved_by(plane, [] [[gnu::always_inline]] (auto a, auto b, auto c, auto d) {
    const auto high = __builtin_elementwise_max(__builtin_elementwise_max(a, b),
                                                __builtin_elementwise_max(c, d)),
               low = __builtin_elementwise_min(__builtin_elementwise_min(a, b),
                                               __builtin_elementwise_min(c, d));
    return high + low >= 256 ? high : low;
  });
}

Bytes interleaved(const Plane& first, const Plane& second, const Plane& third) {
  const std::size_t count = first.shades.size();
  Bytes texels = grown({}, 4 * count);
  const std::uint8_t *r = first.shades.data(), *g = second.shades.data(), *b = third.shades.data();
  std::uint8_t* out = texels.data();
  std::size_t i = 0;
  for (; i + 16 <= count; i += 4, out += 16) {
    const Byte16 two = __builtin_shufflevector(load<Byte16>(r + i), load<Byte16>(g + i), 0, 16, 0, 0, 1, 17,
                                               0, 0, 2, 18, 0, 0, 3, 19, 0, 0);
    const Byte16 three = __builtin_shufflevector(two, load<Byte16>(b + i), 0, 1, 16, 0, 4, 5, 17, 0, 8, 9, 18,
                                                 0, 12, 13, 19, 0);
    std::memcpy(out, &three, sizeof three);
  }
  for (; i < count; ++i, out += 4) out[0] = r[i], out[1] = g[i], out[2] = b[i];
  return texels;
}

}  // namespace svdlab
