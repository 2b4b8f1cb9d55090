#include "core/image/shrink.hpp"

#include <algorithm>
#include <cstdint>

namespace svdlab {
namespace {

// Calls `add(source, weight)` for the source cells under cell `target`. Integers keep the weights exact.
template <class Add>
void for_each_overlap(int target, int from, int to, Add add) {
  const std::int64_t start = std::int64_t{target} * from, end = start + from;
  for (std::int64_t source = start / to; source * to < end; ++source) {
    const std::int64_t overlap = std::min(end, (source + 1) * to) - std::max(start, source * to);
    add(static_cast<int>(source), static_cast<float>(overlap) / static_cast<float>(from));
  }
}

struct Overlap {
  Index target, source;
  float weight;
};

}  // namespace

void shrink_rows(Size from, Size to, int channels, const std::function<void(int, Vector&)>& read,
                 const std::function<void(int, const Vector&)>& write) {
  std::vector<Overlap> across;
  for (int x = 0; x < to.width; ++x) {
    for_each_overlap(x, from.width, to.width, [&](int source, float weight) {
      across.push_back({Index{x} * channels, Index{source} * channels, weight});
    });
  }
  Vector row(Index{from.width} * channels), sum(row.size()), out(Index{to.width} * channels);
  int held = -1;
  for (int y = 0; y < to.height; ++y) {
    sum.setZero();
    for_each_overlap(y, from.height, to.height, [&](int source, float weight) {
      if (source != held) read(source, row);
      held = source;
      sum += weight * row;
    });
    if (from.width != to.width) {
      out.setZero();
      for (const auto& [target, source, weight] : across) {
        for (int c = 0; c < channels; ++c) out[target + c] += weight * sum[source + c];
      }
    }
    write(y, from.width == to.width ? sum : out);
  }
}

Matrix shrink(Matrix picture, int cap) {
  const Size from = size_of(picture), to = capped(from, cap);
  if (from == to) return picture;
  Matrix result(to.height, to.width);
  // Columns are contiguous, so they play the part of rows.
  shrink_rows(
      {from.height, from.width}, {to.height, to.width}, 1,
      [&](int x, Vector& line) { line = picture.col(x); },
      [&](int x, const Vector& line) { result.col(x) = line; });
  return result;
}

}  // namespace svdlab
