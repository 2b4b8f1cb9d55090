// Rebuilt, denoised and composed pictures, and the eigen-pictures themselves.
#include "core/analysis/rank_rules.hpp"
#include "core/random.hpp"
#include "web/labs/pca/compute/compute.hpp"
#include "web/view_model/psnr.hpp"

namespace svdlab::pca {
namespace {

// Pictures in the data's own units, one in each column.
using Values = Dense;

std::span<const double> column_of(const Values& values, int j) {
  return {&values.values[static_cast<std::size_t>(j) * values.rows], static_cast<std::size_t>(values.rows)};
}

class Studio {
 public:
  Studio(const Spec& spec, Memo& memo)
      : from_(fitted(spec, memo)), frame_(from_.pca->frame()), shades_(shade_range(from_.data, frame_)) {}

  std::vector<PictureRow> comparison(const PicturesJob& job) const {
    const Values originals = samples_from(job.first);
    std::vector<PictureRow> rows{row_of(originals)};
    Values given = originals;
    if (job.view == View::kDenoise) {
      const Matrix noise = Random(job.seed, Stream::kPcaNoise).gaussian_matrix(given.rows, given.columns);
      for (Index i = 0; i < noise.size(); ++i) given.values[i] += job.noise * range() * noise(i);
      rows.push_back(make_scored_row(given, originals, true));
    }
    rows.push_back(make_scored_row(projected(given, job.components, true), originals, true));
    // Without noise, that row is part of a truncated SVD of the data.
    if (job.noise == 0 && job.components >= from_.pca->compute_rank(from_.samples, kRankTolerance))
      rows.back().psnr = INFINITY;
    if (job.view != View::kMistake) return rows;
    const bool is_centered = std::ranges::any_of(frame_.offset, [](double offset) { return offset != 0; });
    rows.push_back(is_centered ? make_scored_row(projected(given, job.components, false), originals, false)
                               : rows.back());
    return rows;
  }

  // The mean, then the leading components, each scaled to fill its range.
  std::vector<PictureRow> eigen_pictures(Index count) const {
    const MatrixView v = from_.pca->components(from_.samples, std::min(count, from_.samples.components()));
    PictureRow row;
    for (Index j = 0; j < v.cols(); ++j) {
      const Values values{from_.data.columns, 1, {v.col(j).data(), v.col(j).data() + v.rows()}};
      const double reach = largest_entry(values);
      row.pictures.push_back(planes_of(from_.data, values.values, -reach, reach));
    }
    return {row_of({from_.data.columns, 1, frame_.mean}), row};
  }

  PictureRow composed(const std::vector<double>& weights) const {
    const MatrixView v = from_.pca->components(
        from_.samples, std::min<Index>(std::ssize(weights), from_.samples.components()));
    const std::vector<double> variances = from_.pca->variances();
    Values picture{from_.data.columns, 1, frame_.mean};
    for (Index j = 0; j < v.cols(); ++j) {
      const double z = weights[j] * std::sqrt(variances[j]) / frame_.unit;
      for (int i = 0; i < picture.rows; ++i) picture(i, 0) += z * v(i, j) * frame_.stretch[i];
    }
    return row_of(picture);
  }

 private:
  double range() const { return shades_.second - shades_.first; }

  Values samples_from(int first) const {
    Values values = zeros(from_.data.columns, std::min(kShownPictures, from_.data.rows));
    for (int j = 0; j < values.columns; ++j) {
      for (int i = 0; i < values.rows; ++i) values(i, j) = from_.data.at(first + j, i);
    }
    return values;
  }

  // The mistake is to do this without taking the mean off and putting it back.
  Values projected(Values values, int count, bool minds_mean) const {
    const auto offset = [&](Index i) { return minds_mean ? frame_.offset[i] : 0; };
    Eigen::MatrixXd z(values.rows, values.columns);
    for (int j = 0; j < values.columns; ++j) {
      for (int i = 0; i < values.rows; ++i) z(i, j) = (values(i, j) - offset(i)) / frame_.stretch[i];
    }
    z = from_.pca->project(from_.samples, z, count);
    for (int j = 0; j < values.columns; ++j) {
      for (int i = 0; i < values.rows; ++i) values(i, j) = offset(i) + z(i, j) * frame_.stretch[i];
    }
    return values;
  }

  PictureRow row_of(const Values& values) const {
    PictureRow row;
    for (int j = 0; j < values.columns; ++j)
      row.pictures.push_back(planes_of(from_.data, column_of(values, j), shades_.first, shades_.second));
    return row;
  }

  // With `subtracts_offset`, exactness is relative to the centered originals. Otherwise a large mean would
  // make every reconstruction exact.
  PictureRow make_scored_row(const Values& values, const Values& originals, bool subtracts_offset) const {
    PsnrReference reference{.value_count = 1.0 * values.values.size(), .peak = range() > 0 ? range() : 1};
    double squared_error = 0;
    for (int j = 0; j < values.columns; ++j) {
      for (int i = 0; i < values.rows; ++i) {
        const double error = values(i, j) - originals(i, j);
        const double original = originals(i, j) - (subtracts_offset ? frame_.offset[i] : 0);
        squared_error += error * error;
        reference.squared_norm += original * original;
      }
    }
    PictureRow row = row_of(values);
    row.psnr = compute_psnr(squared_error, reference);
    return row;
  }

  Fitted from_;
  const Frame& frame_;
  std::pair<double, double> shades_;
};

}  // namespace

std::pair<double, double> shade_range(const Dataset& data, const Frame& frame) {
  return data.in_bytes != 0 && frame.high > 64 ? std::pair(0.0, 255.0) : std::pair(frame.low, frame.high);
}

std::vector<PictureRow> compute(const PicturesJob& job, Memo& memo) {
  const Studio studio(job.spec, memo);
  if (job.view == View::kComponents) return studio.eigen_pictures(2 * kShownPictures - 1);
  if (job.view != View::kCompose) return studio.comparison(job);
  return {studio.composed(job.weights), studio.eigen_pictures(std::ssize(job.weights)).back()};
}

}  // namespace svdlab::pca
