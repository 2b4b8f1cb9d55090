#include "web/labs/matrix/model/analysis.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace svdlab::matrix {
namespace {

double rounding_of(const Dense& a) { return std::max(a.rows, a.columns) * DBL_EPSILON; }

int rank_of(const Analysis& analysis) {
  const std::vector<double>& sigma = analysis.svd.sigma;
  return static_cast<int>(
      std::ranges::count_if(sigma, [&](double x) { return x > rounding_of(analysis.a) * sigma[0]; }));
}

double largest_column_sum(const Dense& a) {
  double largest = 0;
  for (int j = 0; j < a.columns; ++j) {
    double sum = 0;
    for (int i = 0; i < a.rows; ++i) sum += std::abs(a(i, j));
    largest = std::max(largest, sum);
  }
  return largest;
}

File array_file(const std::string& name, const Dense& a) {
  return npy_file(name, std::array{a.rows, a.columns}, a.values);
}

}  // namespace

double Summary::error_at(int k) const {
  double error = 0;
  for (int i = k; i < rank; ++i) error = std::hypot(error, sigma[i]);
  return error;
}

double Summary::condition() const {
  return rank < std::ssize(sigma) ? INFINITY : sigma.front() / sigma.back();
}

Dense dense_of(const Dataset& data) {
  Dense a = zeros(data.rows, data.columns);
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < a.columns; ++j) a(i, j) = data.at(i, j);
  }
  return a;
}

Summary Analysis::summary() const {
  const auto obliqueness = [&](const Dense& q) {
    Dense products = gram(q);
    for (int i = 0; i < q.columns; ++i) products(i, i) -= 1;
    return largest_entry(products);
  };
  const double residual = largest_entry(part(Part::kRest, static_cast<int>(svd.sigma.size())));
  return {a.rows,
          a.columns,
          svd.sigma,
          rank_of(*this),
          largest_column_sum(a),
          largest_column_sum(transposed(a)),
          obliqueness(svd.u),
          obliqueness(svd.v),
          residual > 0 ? residual / svd.sigma[0] : 0};
}

Dense Analysis::part(Part which, int pairs) const {
  const bool full = pairs == kFullForm;
  if (which == Part::kInput) return a;
  if (which == Part::kU) return full ? svd.u : left_columns(svd.u, pairs);
  if (which == Part::kVt) return transposed(full ? svd.v : left_columns(svd.v, pairs));
  if (which == Part::kSigma) {
    Dense sigma = full ? zeros(a.rows, a.columns) : zeros(pairs, pairs);
    for (int i = 0; i < std::min(sigma.rows, sigma.columns); ++i) sigma(i, i) = svd.sigma[i];
    return sigma;
  }
  Dense scaled = left_columns(svd.u, pairs);
  for (int j = 0; j < pairs; ++j) {
    for (int i = 0; i < a.rows; ++i)
      scaled(i, j) *= which == Part::kInverse ? 1 / svd.sigma[j] : svd.sigma[j];
  }
  Dense sum = multiply(scaled, part(Part::kVt, pairs));
  for (std::size_t i = 0; which == Part::kRest && i < sum.values.size(); ++i)
    sum.values[i] = a.values[i] - sum.values[i];
  return which == Part::kInverse ? transposed(sum) : sum;
}

Grid Analysis::grid(Part which, int pairs) const {
  Dense entries = part(which, pairs);
  const double scale = which == Part::kInput ? 0
                       : which == Part::kSigma
                           ? svd.sigma[0]
                           : 4 * (which == Part::kRest ? svd.sigma[0] : largest_entry(entries));
  return grid_of(std::move(entries), rounding_of(a) * scale);
}

std::vector<File> Analysis::arrays() const {
  const int pairs = static_cast<int>(svd.sigma.size());
  std::vector<File> files;
  files.push_back(array_file("input", a));
  files.push_back(array_file("u", part(Part::kU, pairs)));
  files.push_back(npy_file("s", std::array{pairs}, svd.sigma));
  files.push_back(array_file("vt", part(Part::kVt, pairs)));
  return files;
}

std::size_t Analysis::bytes() const {
  return sizeof(double) * (a.values.size() + svd.u.values.size() + svd.v.values.size());
}

}  // namespace svdlab::matrix
