#include "core/sparse/kernels.hpp"

#include <bit>
#include <cstdint>

namespace svdlab::sparse {
namespace {

using namespace simd;
using Int4 = std::int32_t __attribute__((vector_size(16)));

constexpr std::int32_t kWithoutSign = 0x7fffffff;

Int4 larger(Int4 a, Int4 b) { return a > b ? a : b; }

// Entries `first` onward, with each sum in a register of its own.
template <Index Registers>
void combine_block(float* out, std::span<const Multiple> terms, Index first) {
  Float4 sums[Registers]{};
  for (const auto& [vector, factor] : terms) {
    const float* from = vector + first;
#pragma GCC unroll 8
    for (Index j = 0; j < Registers; ++j) sums[j] += factor * load(from + 4 * j);
  }
#pragma GCC unroll 8
  for (Index j = 0; j < Registers; ++j) store(out + first + 4 * j, sums[j]);
}

}  // namespace

[[gnu::noinline]] void combine(float* out, std::span<const Multiple> terms, Index count, Index first) {
  for (; first + 32 <= count; first += 32) combine_block<8>(out, terms, first);
  for (; first + 16 <= count; first += 16) combine_block<4>(out, terms, first);
  for (; first + 4 <= count; first += 4) combine_block<1>(out, terms, first);
  for (; first < count; ++first) {
    float total = 0;
    for (const auto& [vector, factor] : terms) total += factor * vector[first];
    out[first] = total;
  }
}

// Magnitudes order as their bits do, and an integer maximum is one instruction where WebAssembly's float
// maximum is several. Sixteen running maxima leave only a sixteenth of the entries to search afterwards.
[[gnu::noinline]] int largest_magnitude(const float* x, Index padded) {
  Int4 most[4]{};
  for (Index i = 0; i < padded; i += kAtomBlock) {
#pragma GCC unroll 4
    for (Index j = 0; j < 4; ++j)
      most[j] = larger(most[j], std::bit_cast<Int4>(load(x + i + 4 * j)) & kWithoutSign);
  }
  const Int4 four = larger(larger(most[0], most[1]), larger(most[2], most[3]));
  const std::int32_t top = std::max(std::max(four[0], four[1]), std::max(four[2], four[3]));
  Int4 lanes{};
#pragma GCC unroll 4
  for (int j = 0; j < 4; ++j) lanes |= (most[j] == top) & (Int4{1, 2, 4, 8} << 4 * j);
  const int lane = std::countr_zero(static_cast<unsigned>(lanes[0] | lanes[1] | lanes[2] | lanes[3]));
  // No early exit: the branch would be mispredicted every time.
  int place = lane;
  for (int i = lane; i < padded; i += kAtomBlock)
    place = (std::bit_cast<std::int32_t>(x[i]) & kWithoutSign) == top ? i : place;
  return place;
}

}  // namespace svdlab::sparse
