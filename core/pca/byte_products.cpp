#include "core/pca/byte_products.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <bit>

#include "core/linalg/simd.hpp"

namespace svdlab {
namespace {

using Int4 = std::int32_t __attribute__((vector_size(16)));
using Short8 = std::int16_t __attribute__((vector_size(16)));
using Byte8 = std::uint8_t __attribute__((vector_size(8)));

constexpr Index kStrip = 8, kTileColumns = 4;
// Pairs of samples in a packed block, and the strips of it that stay in the second-level cache together.
constexpr Index kBlockPairs = 256, kBlockStrips = 32;
// Rows are packed a few at a time, so that a line of the cache serves all its strips.
constexpr Index kPackedRows = 16;
// 128² times this fits 31 bits.
constexpr Index kExactRows = 1 << 16;

template <class Lanes>
Lanes load(const void* from) {
  Lanes lanes;
  std::memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

// Each lane holds two 16-bit numbers, and gets the sum of their two products.
Int4 pair_products(Int4 a, Int4 b) {
#ifdef __SSE2__
  return std::bit_cast<Int4>(_mm_madd_epi16(std::bit_cast<__m128i>(a), std::bit_cast<__m128i>(b)));
#else
  return (a >> 16) * (b >> 16) + (a << 16 >> 16) * (b << 16 >> 16);
#endif
}

// What lies past the edge of the table is zero once it is shifted.
Short8 shifted(const std::uint8_t* row, Index first, Index width) {
  if (row == nullptr) return Short8{};
  if (first + kStrip <= width) return __builtin_convertvector(load<Byte8>(row + first), Short8) - kByteMiddle;
  Short8 edge{};
  for (Index i = first; i < width; ++i) edge[i - first] = static_cast<std::int16_t>(row[i] - kByteMiddle);
  return edge;
}

// Interleaves rows two by two, for one strip of features.
[[gnu::noinline]] void pack_strip(const std::uint8_t* rows, Index stride, Index count, Index first,
                                  Index width, std::int32_t* strip) {
  for (Index i = 0; i < count; i += 2, strip += kStrip) {
    const Short8 x = shifted(rows + i * stride, first, width),
                 y = shifted(i + 1 < count ? rows + (i + 1) * stride : nullptr, first, width);
    const Short8 halves[]{__builtin_shufflevector(x, y, 0, 8, 1, 9, 2, 10, 3, 11),
                          __builtin_shufflevector(x, y, 4, 12, 5, 13, 6, 14, 7, 15)};
    std::memcpy(strip, halves, sizeof halves);
  }
}

// Adds the products of `strips` strips with half a strip, `b`, to four columns of c.
[[gnu::noinline]] void add_tiles(const std::int32_t* a, const std::int32_t* b, Index pairs, std::int32_t* c,
                                 Index stride, Index strips) {
  const std::int32_t* const b_end = b + pairs * kStrip;
  for (; strips > 0; --strips, c += kStrip) {
    Int4 sums[kTileColumns][2]{};
    for (const std::int32_t* row = b; row != b_end; row += kStrip, a += kStrip) {
      const auto upper = load<Int4>(a), lower = load<Int4>(a + 4);
#pragma GCC unroll 4
      for (Index j = 0; j < kTileColumns; ++j) {
        const Int4 factor = Int4{} + row[j];
        sums[j][0] += pair_products(upper, factor);
        sums[j][1] += pair_products(lower, factor);
      }
    }
#pragma GCC unroll 4
    for (Index j = 0; j < kTileColumns; ++j) {
      const Int4 column[]{sums[j][0] + load<Int4>(c + j * stride),
                          sums[j][1] + load<Int4>(c + j * stride + 4)};
      std::memcpy(c + j * stride, column, sizeof column);
    }
  }
}

void add_block(const std::int32_t* packed, Index pairs, Eigen::MatrixXi& c) {
  const Index strips = c.rows() / kStrip, length = pairs * kStrip;
  for (Index top = 0; top < strips; top += kBlockStrips) {
    const Index end = std::min(strips, top + kBlockStrips);
    for (Index j = 0; j < std::min(c.cols(), end * kStrip); j += kTileColumns) {
      const Index from = std::max(top, j / kStrip);
      add_tiles(packed + from * length, packed + j / kStrip * length + j % kStrip, pairs,
                &c(from * kStrip, j), c.rows(), end - from);
    }
  }
}

}  // namespace

void add_byte_products(const Samples& samples, Range rows, Range columns, Eigen::MatrixXd& sums) {
  const Index width = samples.features - columns.first, padded = simd::round_up(width, kStrip),
              end = rows.first + rows.count;
  std::vector<std::int32_t> packed(padded * kBlockPairs);
  for (Index start = rows.first; start < end; start += kExactRows) {
    Eigen::MatrixXi exact = Eigen::MatrixXi::Zero(padded, simd::round_up(columns.count, kTileColumns));
    for (Index first = start; first < std::min(end, start + kExactRows); first += 2 * kBlockPairs) {
      const Index count = std::min(2 * kBlockPairs, end - first), pairs = (count + 1) / 2;
      const std::uint8_t* block = samples.bytes + first * samples.features + columns.first;
      for (Index row = 0; row < count; row += kPackedRows) {
        for (Index i = 0; i < width; i += kStrip) {
          pack_strip(block + row * samples.features, samples.features, std::min(kPackedRows, count - row), i,
                     width, &packed[i * pairs + row / 2 * kStrip]);
        }
      }
      add_block(packed.data(), pairs, exact);
    }
    for (Index j = 0; j < columns.count; ++j) {
      for (Index i = j; i < width; ++i) sums(i, j) += exact(i, j);
    }
  }
}

}  // namespace svdlab
