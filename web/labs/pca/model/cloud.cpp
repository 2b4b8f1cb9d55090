#include "web/labs/pca/model/cloud.hpp"

#include <cmath>

#include "core/random.hpp"
#include "web/tables/notation.hpp"

namespace svdlab::pca {

Checked<std::string> check_points(std::string_view text) {
  if (text.empty()) return "";
  const auto refusal = std::unexpected(printed(
      "points must be 2 to %d pairs such as 1,2;3,4, with no number above 1e9 in size.", kMostPoints));
  if (text.size() > 200UL * kMostPoints) return refusal;
  const Checked<Entries> entries = read_notation(text);
  if (!entries) return std::unexpected(entries.error());
  if (entries->size() < 2 || entries->size() > kMostPoints || entries->front().size() != 2 ||
      largest_entry(evaluate_all(*entries)) > 1e9)
    return refusal;
  return notation_of(*entries);
}

bool shows_cloud(const Scene& scene) {
  return !scene.text(kPoints).empty() || (scene.choice(kSource) == 0 && scene.text(kUrl).empty());
}

Dense cloud_of(const Scene& scene) {
  if (const Checked<Entries> entries = read_notation(scene.text(kPoints))) return evaluate_all(*entries);
  // All are drawn, so that asking for more points keeps those already there.
  const Matrix draws =
      Random(static_cast<std::uint32_t>(scene.number(kSeed)), Stream::kCloud).gaussian_matrix(2, kMostPoints);
  const double rho = scene.number(kCorrelation);
  Dense cloud = zeros(scene.integer(kCount), 2);
  double sums[2]{};
  for (int i = 0; i < cloud.rows; ++i) {
    sums[0] += cloud(i, 0) = 1.5 * draws(0, i);
    sums[1] += cloud(i, 1) = rho * draws(0, i) + std::sqrt(1 - rho * rho) * draws(1, i);
  }
  // Centred, so that PCA and the plain SVD agree until the cloud is moved. Rounded, so that links are short.
  for (int i = 0; i < cloud.rows; ++i) {
    for (const int j : {0, 1}) cloud(i, j) = std::round(1000 * (cloud(i, j) - sums[j] / cloud.rows)) / 1000;
  }
  return cloud;
}

Bytes cloud_dataset(const Scene& scene) {
  Dense points = transposed(cloud_of(scene));
  const double x = scene.number(kShiftX), y = scene.number(kShiftY), unit = scene.number(kUnit);
  for (int i = 0; i < points.columns; ++i) points(0, i) += x, points(1, i) = (points(1, i) + y) * unit;
  const std::string texts[]{"", "x", "y"};
  return encode_dataset({.rows = points.columns, .columns = 2, .names = 2},
                        std::array{bytes_of(points.values)}, {}, texts);
}

std::string points_text(const Dense& cloud) {
  Entries entries;
  for (int i = 0; i < cloud.rows; ++i)
    entries.push_back({number_text(cloud(i, 0)), number_text(cloud(i, 1))});
  return notation_of(entries);
}

}  // namespace svdlab::pca
