#include "core/sparse/cholesky.hpp"

#include <cassert>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/linalg/simd.hpp"

namespace svdlab::sparse {
namespace {

std::size_t triangle(std::size_t size) { return size * (size + 1) / 2; }

}  // namespace

// Four rows at a time, so that their sums need not wait for each other.
[[gnu::noinline]] double Cholesky::substitute(double* b) const {
  double norm = 0;
  const auto settle = [&](std::size_t i, std::size_t first, double sum) {
    const double* row = &rows_[triangle(i)];
    b[i] = (b[i] - std::inner_product(row + first, row + i, b + first, sum)) * row[i];
    norm += b[i] * b[i];
  };
  std::size_t i = 0;
  for (; i + 4 <= size_; i += 4) {
    simd::Double2 sums[4]{};
    for (std::size_t j = 0; j < i; j += 2) {
#pragma GCC unroll 4
      for (std::size_t r = 0; r < 4; ++r)
        sums[r] += simd::load(&rows_[triangle(i + r)] + j) * simd::load(b + j);
    }
#pragma GCC unroll 4
    for (std::size_t r = 0; r < 4; ++r) settle(i + r, i, sums[r][0] + sums[r][1]);
  }
  for (; i < size_; ++i) settle(i, 0, 0);
  return norm;
}

bool Cholesky::grow(std::span<const double> row, double least_share) {
  assert(row.size() == size_ + 1);
  rows_.insert(rows_.end(), row.begin(), row.end());
  const double pivot = row.back() - substitute(&rows_[triangle(size_)]);
  const bool independent = pivot > least_share * row.back();
  if (independent) rows_.back() = 1 / std::sqrt(pivot), ++size_;
  rows_.resize(triangle(size_));
  return independent;
}

// Each later row is then one entry too long. Rotating pairs of columns clears it, and keeps L · Lᵀ.
void Cholesky::remove(std::size_t place) {
  std::vector<std::pair<double, double>> turns;
  for (std::size_t i = place + 1; i < size_; ++i) {
    const double* from = &rows_[triangle(i)];
    double* to = &rows_[triangle(i - 1)];
    to = std::copy_n(from, place, to), from += place;
    double carried = *from++;
    for (const auto [cosine, sine] : turns) {
      const double next = *from++;
      *to++ = cosine * carried + sine * next;
      carried = cosine * next - sine * carried;
    }
    const double diagonal = 1 / *from;
    *to = 1 / std::sqrt(carried * carried + diagonal * diagonal);
    turns.emplace_back(carried * *to, diagonal * *to);
  }
  rows_.resize(triangle(--size_));
}

[[gnu::noinline]] double Cholesky::solve(std::span<double> b) const {
  assert(b.size() == size_);
  const double form = substitute(b.data());
  for (std::size_t i = size_; i-- > 0;) {
    const double* row = &rows_[triangle(i)];
    const double solved = b[i] *= row[i];
    for (std::size_t j = 0; j < i; ++j) b[j] -= solved * row[j];
  }
  return form;
}

}  // namespace svdlab::sparse
