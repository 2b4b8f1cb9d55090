// The PCA lab's jobs. Their first data is the dataset, and where two workers share the scatter matrix, the
// second is the helper's share. Any job first does whatever its worker has yet to do of the fit.
#pragma once

#include <cmath>

#include "core/dense/dense.hpp"
#include "web/labs/pca/model/params.hpp"
#include "web/session/files.hpp"
#include "web/stage/picture.hpp"

namespace svdlab::pca {

inline constexpr int kMainLane = 0, kHelperLane = 1;
// A long fit sums the scatter matrix in the first steps, and reduces it in the others.
inline constexpr int kSumSteps = 12, kSteps = 18;
// These follow if the scatter matrix turns out to be too inaccurate.
inline constexpr int kRefinementSteps = 48;
inline constexpr int kShownPictures = 8, kMostShownFeatures = 128, kMostLoadings = 6;

struct Spec {
  std::string data;
  bool center = true, scale = false;
  int lanes = 1;
  bool operator==(const Spec&) const = default;
};

struct StepJob {
  static constexpr std::string_view kName = "pca-step";
  using Result = bool;  // whether the fit needs a refinement, which step kSteps decides
  Spec spec;
  int lane, step;
  int run;  // keeps an earlier fit's steps from passing for this one's
};

struct ShareJob {
  static constexpr std::string_view kName = "pca-share";
  using Result = std::vector<float>;
  Spec spec;
};

struct Fit {
  std::vector<double> variances, shares;
  // Entry k − 1 is the share of the first k components. It is 1 only if the others have no variance.
  std::vector<double> cumulative_shares;
  int rank = 0;             // the components after this many have no variance
  bool is_refined = false;  // if so, scores and components are exported in double
  double low = 0, high = 0;
  // The rest is for points and tables, and only for the first kMostShownFeatures.
  std::vector<double> mean, deviation;
  Dense moments;                 // the covariance, or correlation, or their like about the origin
  Dense loadings;                // a component in each column
  double max_first_loading = 0;  // in absolute value, over all features
};

struct FitJob {
  static constexpr std::string_view kName = "pca-fit";
  using Result = Fit;
  Spec spec;
};

// Computes all components ahead of the slider.
struct PrepareJob {
  static constexpr std::string_view kName = "pca-prepare";
  using Result = bool;
  Spec spec;
  int run;
};

struct PictureRow {
  std::vector<std::vector<Plane>> pictures;
  double psnr = NAN;  // against the originals, with the data's range as the peak; NaN for other rows
};

struct PicturesJob {
  static constexpr std::string_view kName = "pca-pictures";
  using Result = std::vector<PictureRow>;
  Spec spec;
  View view;
  int components = 0, first = 0;
  double noise = 0;
  std::uint32_t seed = 0;
  std::vector<double> weights;
};

// Three for each sample, with zeros for components that the data lacks.
struct ScoresJob {
  static constexpr std::string_view kName = "pca-scores";
  using Result = std::vector<float>;
  Spec spec;
};

struct ClustersJob {
  static constexpr std::string_view kName = "pca-clusters";
  using Result = std::vector<int>;
  Spec spec;
  int components, clusters;
  std::uint32_t seed;
};

enum class Export { kArrays, kScores, kComponents };

// .npy files, or one CSV file.
struct ExportJob {
  static constexpr std::string_view kName = "pca-export";
  using Result = std::vector<File>;
  Spec spec;
  Export what;
  int components;
};

// One sample's values as planes, with `low` black and `high` white.
std::vector<Plane> planes_of(const DatasetShape& shape, std::span<const double> values, double low,
                             double high);

}  // namespace svdlab::pca
