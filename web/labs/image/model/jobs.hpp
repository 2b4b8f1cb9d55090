// The image lab's jobs. Data at position 0 is the source's raster, where it has one.
#pragma once

#include "core/image/dot_score.hpp"
#include "web/labs/image/model/spec.hpp"
#include "web/stage/picture.hpp"

namespace svdlab::image {

// One matrix to work on.
struct Subject {
  Spec spec;
  Band band = Band::kGrey;
};

// The values shown as black and white in what is left out.
inline constexpr float kLeftOutRange = 0.3F;

struct Rendering {
  Plane plane;
  double error = 0;  // ‖this − clean‖²
};

struct InputJob {
  static constexpr std::string_view kName = "input";
  using Result = Rendering;
  Subject subject;
};

struct SpectrumJob {
  static constexpr std::string_view kName = "spectrum";
  using Result = std::vector<float>;
  Subject subject;
};

// The same values, in slices and without a decomposition that would push out the worker's own.
struct ValuesJob {
  static constexpr std::string_view kName = "values";
  using Result = std::vector<float>;
  Subject subject;
};

struct ResultJob {
  static constexpr std::string_view kName = "result";
  struct Result {
    Rendering rendering;
    Plane left_out;
  };
  Subject subject;
  Selection selection;
};

// Works out the remaining vectors, so that any rank is at hand.
struct VectorsJob {
  static constexpr std::string_view kName = "vectors";
  using Result = bool;
  Subject subject;
};

// ‖clean − Aₖ‖² for k = 0 … r. For luma it is the error in RGB, given the chroma at `chroma_rank`.
struct CurveJob {
  static constexpr std::string_view kName = "curve";
  using Result = std::vector<double>;
  Subject subject;
  int chroma_rank = 0;
};

// Result minus clean for Cb or Cr: data 1 and 2 of the jobs that measure luma's error in RGB.
struct ChromaErrorJob {
  static constexpr std::string_view kName = "chroma-error";
  using Result = std::vector<float>;
  Subject subject;
  int rank = 0;
};

struct RgbErrorJob {
  static constexpr std::string_view kName = "rgb-error";
  using Result = double;
  Subject subject;
  Selection selection;
  int chroma_rank = 0;
};

// SSIM compares neighboring pixels, so it is measured after undoing the turn, which mixes distant rows.
struct SsimJob {
  static constexpr std::string_view kName = "ssim";
  using Result = double;  // NaN for a picture smaller than the window
  Subject subject;
  Selection selection;
};

struct ProbeJob {
  static constexpr std::string_view kName = "probe";
  struct Result {
    float clean = 0, input = 0, result = 0;
    bool observed = true;
  };
  Subject subject;
  Selection selection;
  Pixel pixel;
};

struct DotsJob {
  static constexpr std::string_view kName = "dots";
  using Result = DotScore;
  Subject subject;
  Selection selection;
};

// How far the turn moves the singular values and V.
struct TurnJob {
  static constexpr std::string_view kName = "turn";
  struct Result {
    double values = 0;   // as a share of σ₁
    double vectors = 0;  // the largest ‖v − v′‖, up to sign
    int compared = 0;    // leading vectors whose singular values are distinct
  };
  Subject subject;
};

struct CompletionJob {
  static constexpr std::string_view kName = "completion";
  struct Result {
    double error = 0, baseline_error = 0;  // root mean square on the held-out cells; NaN without any
    int iterations = 0;
    bool converged = false;
  };
  Subject subject;
  int rank = 0;
};

struct LayersJob {
  static constexpr std::string_view kName = "layers";
  struct Layer {
    Plane plane;
    std::vector<float> u, v;
  };
  struct Result {
    int first = 0;
    std::vector<Layer> layers;
  };
  Subject subject;
  int first = 0, count = 0;
};

struct FactorsJob {
  static constexpr std::string_view kName = "factors";
  struct Result {
    Plane u, vt;
  };
  Subject subject;
  int u_columns = 0, v_columns = 0;
  std::vector<int> off;  // indices of the vectors to skip, which the column counts exclude
};

// The product of the selected factors. Unlike ResultJob, it applies no threshold and completes no ratings.
struct ProductJob {
  static constexpr std::string_view kName = "product";
  using Result = Plane;
  Subject subject;
  Selection selection;
};

// `basis` is a Basis.
struct BasisJob {
  static constexpr std::string_view kName = "basis";
  using Result = Rendering;
  Subject subject;
  int basis = 0, count = 0;
  Selection selection;           // only its threshold applies
  bool thresholds_luma = false;  // for a red, green or blue subject: threshold Y and keep Cb and Cr
};

struct BasisCurveJob {
  static constexpr std::string_view kName = "basis-curve";
  struct Result {
    std::vector<double> errors;
    std::vector<Plane> samples;  // the basis pictures with the largest coefficients
  };
  Subject subject;
  int basis = 0;
  std::vector<int> counts;
};

// Column after column.
struct ArraysJob {
  static constexpr std::string_view kName = "arrays";
  enum class Array { kClean, kInput, kResult, kU, kVt, kObserved };
  using Result = std::vector<float>;
  Subject subject;
  Selection selection;
  Array array = Array::kClean;
};

// Three planes for each of kSources, from the photographs' strip of thumbnails.
struct ThumbnailsJob {
  static constexpr std::string_view kName = "thumbnails";
  using Result = std::vector<Plane>;
  int count = std::size(kSources);
};

}  // namespace svdlab::image
