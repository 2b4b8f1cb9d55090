#include "tests/engine/image_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "core/bases/basis.hpp"
#include "core/image/rotate.hpp"

namespace svdlab::image {
namespace {

using Arrays = std::map<std::string, NpyArray>;

constexpr double kTolerance = 1e-5;

double square(double value) { return value * value; }

int count_channels(const NpyArray& image) { return image.shape.size() == 3 ? 3 : 1; }

double compute_squared_error(const NpyArray& a, const NpyArray& b) {
  double sum = 0;
  for (std::size_t index = 0; index < a.values.size(); ++index)
    sum += square(a.values[index] - b.values[index]);
  return sum;
}

// Rec. 601, in place, between RGB and YCbCr with chroma centered on 0.
NpyArray convert_color(NpyArray image, bool to_ycbcr) {
  const std::size_t pixel_count = image.values.size() / 3;
  for (std::size_t index = 0; index < pixel_count; ++index) {
    double& first = image.values[index];
    double& second = image.values[pixel_count + index];
    double& third = image.values[2 * pixel_count + index];
    const double luma = to_ycbcr ? 0.299 * first + 0.587 * second + 0.114 * third : first;
    const double red = to_ycbcr ? first : luma + 1.402 * third;
    const double blue = to_ycbcr ? third : luma + 1.772 * second;
    first = to_ycbcr ? luma : red;
    second = to_ycbcr ? (blue - luma) / 1.772 : (luma - 0.299 * red - 0.114 * blue) / 0.587;
    third = to_ycbcr ? (red - luma) / 1.402 : blue;
  }
  return image;
}

Matrix extract_channel(const NpyArray& image, int channel) {
  Matrix matrix(image.shape[0], image.shape[1]);
  for (Index index = 0; index < matrix.size(); ++index)
    matrix(index) = static_cast<float>(image.values[channel * matrix.size() + index]);
  return matrix;
}

// The exported u, s and vt, which have a leading channel axis only in color.
class Factors {
 public:
  explicit Factors(const Arrays& arrays) : u_(arrays.at("u")), s_(arrays.at("s")), vt_(arrays.at("vt")) {}

  double get_value(int channel, int layer) const { return is_color() ? s_.at(channel, layer) : s_.at(layer); }
  double get_u(int channel, int y, int layer) const {
    return is_color() ? u_.at(channel, y, layer) : u_.at(y, layer);
  }
  double get_vt(int channel, int layer, int x) const {
    return is_color() ? vt_.at(channel, layer, x) : vt_.at(layer, x);
  }
  double sum_layers(int channel, const std::vector<int>& layers, int y, int x) const {
    double sum = 0;
    for (const int layer : layers)
      sum += get_u(channel, y, layer) * get_value(channel, layer) * get_vt(channel, layer, x);
    return sum;
  }

 private:
  bool is_color() const { return s_.shape.size() == 2; }

  const NpyArray& u_;
  const NpyArray& s_;
  const NpyArray& vt_;
};

// Wang et al. 2004, one 11 × 11 window at a time.
double compute_ssim(const Matrix& a, const Matrix& b) {
  double sum = 0;
  for (Index top = 0; top + 11 <= a.rows(); ++top) {
    for (Index left = 0; left + 11 <= a.cols(); ++left) {
      std::array<double, 6> sums{};
      for (int offset = 0; offset < 121; ++offset) {
        const int row = offset % 11;
        const int column = offset / 11;
        const double weight = std::exp(-(square(row - 5) + square(column - 5)) / 4.5);
        const double p = a(top + row, left + column);
        const double q = b(top + row, left + column);
        const std::array terms{1.0, p, q, p * p, q * q, p * q};
        for (std::size_t term = 0; term < terms.size(); ++term) sums[term] += weight * terms[term];
      }
      const double mean_a = sums[1] / sums[0];
      const double mean_b = sums[2] / sums[0];
      const double variances = (sums[3] + sums[4]) / sums[0] - square(mean_a) - square(mean_b);
      const double covariance = sums[5] / sums[0] - mean_a * mean_b;
      sum += (2 * mean_a * mean_b + 1e-4) * (2 * covariance + 9e-4) /
             ((square(mean_a) + square(mean_b) + 1e-4) * (variances + 9e-4));
    }
  }
  return sum / static_cast<double>((a.rows() - 10) * (a.cols() - 10));
}

double compute_generic_psnr(const NpyArray& result, const Arrays& arrays) {
  double energy = 0;
  for (const double value : arrays.at("s").values) energy += square(value);
  const double error = compute_squared_error(result, arrays.at("clean"));
  if (error <= square(kTolerance) * energy) return INFINITY;
  return 10 * std::log10(static_cast<double>(result.values.size()) / error);
}

// Returns the input with the `count` largest coefficients of each channel, or nothing if the choice is a tie.
std::optional<NpyArray> approximate_in_basis(NpyArray image, Basis basis, int count) {
  for (int channel = 0; channel < count_channels(image); ++channel) {
    Matrix coefficients = analyse(basis, extract_channel(image, channel));
    std::vector<float> magnitudes(coefficients.size());
    for (Index index = 0; index < coefficients.size(); ++index)
      magnitudes[index] = std::abs(coefficients(index));
    std::ranges::sort(magnitudes, std::greater());
    const float first_dropped = count < std::ssize(magnitudes) ? magnitudes[count] : 0;
    if (count > 0 && first_dropped > 1e-5F && magnitudes[count - 1] - first_dropped < 1e-5F)
      return std::nullopt;
    for (float& value : coefficients.reshaped()) value = std::abs(value) > first_dropped ? value : 0;
    const Matrix result = synthesise(basis, coefficients);
    std::copy_n(result.data(), result.size(), image.values.begin() + channel * result.size());
  }
  return image;
}

class ReportChecker {
 public:
  ReportChecker(const Scene& scene, const Json& report, const Arrays& arrays)
      : scene_(scene), report_(report), arrays_(arrays), settings_(scene, report), factors_(arrays) {}

  void check_decomposition() const {
    const NpyArray channels = convert_to_channels(input_);
    REQUIRE(input_.shape[0] == settings_.height);
    REQUIRE(input_.shape[1] == settings_.width);
    REQUIRE(count_channels(input_) == settings_.channel_count);
    ExpectedSettings all_layers = settings_;
    all_layers.rank = full_rank_;
    all_layers.chroma_rank = full_rank_;
    all_layers.disabled_layers.clear();
    CHECK(std::sqrt(compute_squared_error(sum_layers(all_layers), channels)) <= 2e-5 * largest_value_);
    // With unit vectors that multiply to the input, Σσ² = ‖input‖² holds if the layers are orthogonal.
    double input_energy = 0;
    for (const double value : channels.values) input_energy += square(value);
    double total_energy = 0;
    double kept_energy = 0;
    long long layer_count = 0;
    int numerical_rank = 0;
    for (int channel = 0; channel < settings_.channel_count; ++channel) {
      std::vector<double> values(full_rank_);
      for (int layer = 0; layer < full_rank_; ++layer) values[layer] = factors_.get_value(channel, layer);
      CHECK(get_report_numbers(report_.at("singular_values").at(channel)) == values);
      const auto rank = std::ranges::count_if(values, [&](double value) { return is_significant(value); });
      if (settings_.channel_count > 1) CHECK(report_.at("channel_ranks").at(channel) == rank);
      numerical_rank = std::max(numerical_rank, static_cast<int>(rank));
      for (const double value : values) total_energy += square(value);
      for (const int layer : settings_.list_layers(channel)) kept_energy += square(values[layer]);
      layer_count += std::ssize(settings_.list_layers(channel));
    }
    CHECK(is_near(total_energy, input_energy, 1e-5 * input_energy));
    CHECK(report_.at("numerical_rank") == numerical_rank);
    CHECK(is_near(get_number("energy_kept"), total_energy > 0 ? kept_energy / total_energy : 1, 1e-8));
    CHECK(report_.at("numbers_stored") == layer_count * (settings_.height + settings_.width + 1));
  }

  void check_result() const {
    CHECK(is_same_psnr(get_number("psnr_input"), compute_generic_psnr(input_, arrays_)));
    const double psnr = settings_.is_thresholded ? compute_generic_psnr(result_, arrays_)
                                                 : compute_truncation_psnr(result_, settings_);
    CHECK(is_same_psnr(get_number("psnr"), psnr));
    if (settings_.has_gaps) return;
    NpyArray expected = sum_layers(settings_);
    if (settings_.is_thresholded && !apply_threshold(expected)) return;
    CHECK(std::sqrt(compute_squared_error(convert_to_rgb(expected), result_)) <= 3e-5 * (1 + largest_value_));
  }

  void check_curve() const {
    REQUIRE(report_.contains("psnr_by_rank") == !settings_.has_gaps);
    if (settings_.has_gaps) return;
    const std::vector<double> reported = get_report_numbers(report_.at("psnr_by_rank"));
    REQUIRE(std::ssize(reported) == full_rank_);
    ExpectedSettings plain = settings_;
    plain.disabled_layers.clear();
    std::vector<double> curve;
    for (plain.rank = 0; plain.rank <= full_rank_; ++plain.rank) {
      curve.push_back(compute_truncation_psnr(convert_to_rgb(sum_layers(plain)), plain));
      CAPTURE(plain.rank);
      if (plain.rank > 0) CHECK(is_same_psnr(reported[plain.rank - 1], curve.back()));
    }
    const int best_rank = report_.at("best_rank");
    const auto expected_best = std::ranges::max_element(curve);
    CHECK(is_same_psnr(curve.at(best_rank), *expected_best));
    if (std::isinf(*expected_best)) CHECK(best_rank == expected_best - curve.begin());
  }

  void check_rule() const {
    std::vector<double> pooled(full_rank_);
    const int pooled_count = settings_.is_ycbcr ? 1 : settings_.channel_count;
    double total_energy = 0;
    for (int layer = 0; layer < full_rank_; ++layer) {
      for (int channel = 0; channel < pooled_count; ++channel)
        pooled[layer] += square(factors_.get_value(channel, layer)) / pooled_count;
      total_energy += pooled[layer];
      pooled[layer] = std::sqrt(pooled[layer]);
    }
    check_noise_threshold(pooled);
    int expected_rank = 0;
    const auto rule = scene_.choice<Rule>(kRank);
    if (rule == Rule::kByHand) {
      expected_rank = std::min(scene_.integer(kRank), full_rank_);
    } else if (rule == Rule::kBest) {
      expected_rank = report_.value("best_rank", 1);
    } else if (rule == Rule::kNoise) {
      const double bound = std::max(get_number("noise_threshold"), kTolerance * pooled[0]);
      expected_rank =
          static_cast<int>(std::ranges::count_if(pooled, [&](double value) { return value > bound; }));
    } else {
      for (double kept = 0; kept < scene_.number(kEnergy) / 100 * total_energy; ++expected_rank)
        kept += square(pooled[expected_rank]);
    }
    CHECK(settings_.rank == expected_rank);
  }

  void check_ssim() const {
    REQUIRE(report_.contains("ssim") == (!settings_.is_ratings && full_rank_ >= 11));
    if (!report_.contains("ssim")) return;
    const auto extract_unturned = [&](const NpyArray& image, int channel) {
      return turn(extract_channel(convert_to_channels(image), channel), -scene_.number(kTurn),
                  static_cast<std::uint32_t>(scene_.number(kSeed)));
    };
    const int channel_count = settings_.is_ycbcr ? 1 : settings_.channel_count;
    double sum = 0;
    for (int channel = 0; channel < channel_count; ++channel)
      sum += compute_ssim(extract_unturned(result_, channel), extract_unturned(clean_, channel));
    CHECK(is_near(get_number("ssim"), sum / channel_count, 5e-4));
  }

  void check_ratings() const {
    REQUIRE(report_.contains("ratings") == settings_.has_gaps);
    if (!settings_.has_gaps) return;
    const std::vector<double>& observed = arrays_.at("observed").values;
    const auto held_out_count = std::ranges::count(observed, 0.0);
    for (const auto& [field, prediction] :
         {std::pair("rmse", &result_), std::pair("baseline_rmse", &input_)}) {
      REQUIRE(report_.at("ratings").contains(field) == (held_out_count > 0));
      if (held_out_count == 0) continue;
      double sum = 0;
      for (std::size_t index = 0; index < observed.size(); ++index)
        sum += (1 - observed[index]) * square(prediction->values[index] - clean_.values[index]);
      CHECK(is_near(report_.at("ratings").at(field), 4 * std::sqrt(sum / held_out_count), 1e-4));
    }
  }

  void check_dots() const {
    if (!report_.contains("dots")) return;
    const Matrix result = extract_channel(convert_to_channels(result_), 0);
    const Matrix clean = extract_channel(convert_to_channels(clean_), 0);
    const double level = get_threshold_level();
    int wrong_count = 0;
    int borderline_count = 0;
    for (Index index = 0; index < result.size(); ++index) {
      wrong_count += (result(index) > level) != (clean(index) > level);
      borderline_count += std::abs(clean(index) - level) < 1e-5;
    }
    CHECK(is_near(report_.at("dots").at("wrong_pixels"), wrong_count, borderline_count));
  }

  void check_bases() const {
    if (!report_.contains("bases")) return;
    const Json& bases = report_.at("bases");
    const int count = bases.at("coefficients");
    const long long stored = report_.at("numbers_stored");
    CHECK(count == std::min<long long>(stored, std::ssize(input_.values)) / settings_.channel_count);
    for (const auto& [field, basis] : {std::pair("dct", Basis::kDct), std::pair("fourier", Basis::kFourier),
                                       std::pair("haar", Basis::kHaar)}) {
      const std::optional<NpyArray> approximation = approximate_in_basis(input_, basis, count);
      if (!approximation) continue;
      NpyArray channels = convert_to_channels(*approximation);
      if (settings_.is_thresholded && !apply_threshold(channels)) continue;
      CAPTURE(field);
      CHECK(is_same_psnr(get_report_number(bases.at(field)),
                         compute_generic_psnr(convert_to_rgb(channels), arrays_)));
    }
  }

 private:
  double get_number(const char* field) const { return get_report_number(report_.at(field)); }
  bool is_significant(double value) const { return value > kTolerance * largest_value_; }
  NpyArray convert_to_channels(const NpyArray& image) const {
    return settings_.is_ycbcr ? convert_color(image, true) : image;
  }
  NpyArray convert_to_rgb(const NpyArray& image) const {
    return settings_.is_ycbcr ? convert_color(image, false) : image;
  }

  NpyArray sum_layers(const ExpectedSettings& settings) const {
    NpyArray image{.shape = input_.shape};
    for (int channel = 0; channel < settings.channel_count; ++channel) {
      const std::vector<int> layers = settings.list_layers(channel);
      for (int x = 0; x < settings.width; ++x) {
        for (int y = 0; y < settings.height; ++y)
          image.values.push_back(factors_.sum_layers(channel, layers, y, x));
      }
    }
    return image;
  }

  double compute_truncation_psnr(const NpyArray& result, const ExpectedSettings& settings) const {
    if (input_.values != clean_.values) return compute_generic_psnr(result, arrays_);
    bool is_exact = true;
    for (int channel = 0; channel < settings.channel_count; ++channel) {
      const std::vector<int> layers = settings.list_layers(channel);
      for (int layer = 0; layer < full_rank_; ++layer)
        is_exact &=
            std::ranges::contains(layers, layer) || !is_significant(factors_.get_value(channel, layer));
    }
    const auto value_count = static_cast<double>(result.values.size());
    return is_exact ? INFINITY : 10 * std::log10(value_count / compute_squared_error(result, clean_));
  }

  double get_threshold_background() const {
    const std::array<std::string_view, 4> sources{"blank", "dots", "disc", "diagonal"};
    return std::ranges::contains(sources, scene_.text(kSource)) ? scene_.number(kBackground) : 0;
  }
  double get_threshold_level() const {
    return std::lerp(get_threshold_background(), 1.0, scene_.number(kThresholdLevel) / 100);
  }

  // Returns false if a value is so near the level that rounding decides its side.
  bool apply_threshold(NpyArray& channels) const {
    const double level = get_threshold_level();
    const double background = get_threshold_background();
    bool is_decided = true;
    for (double& value :
         std::span(channels.values).first(channels.values.size() / (settings_.is_ycbcr ? 3 : 1))) {
      is_decided &= std::abs(value - level) > 1e-5;
      value = value > level ? 1 : background;
    }
    return is_decided;
  }

  // Gavish and Donoho 2014, with their cubic approximation of ω(β).
  void check_noise_threshold(const std::vector<double>& pooled) const {
    const int long_side = std::max(settings_.height, settings_.width);
    const double beta = 1.0 * full_rank_ / long_side;
    const bool has_damaged_source = scene_.text(kSource) == "dots" || settings_.has_gaps;
    const bool is_disturbed = scene_.text(kNoise) != "none" || has_damaged_source;
    if (!scene_.flag(kNoiseKnown) || !is_disturbed) {
      const double omega = ((0.56 * beta - 0.95) * beta + 1.82) * beta + 1.43;
      const double expected = omega * (pooled[(full_rank_ - 1) / 2] + pooled[full_rank_ / 2]) / 2;
      CHECK(is_near(get_number("noise_threshold"), expected, 0.02 * expected));
      return;
    }
    double deviation =
        std::sqrt(compute_squared_error(input_, clean_) / static_cast<double>(input_.values.size()));
    if (scene_.text(kNoise) == "gaussian" && !has_damaged_source)
      deviation =
          scene_.number(kNoiseLevel) / 255 * (settings_.is_ycbcr ? std::hypot(0.299, 0.587, 0.114) : 1);
    const double lambda =
        std::sqrt(2 * (beta + 1) + 8 * beta / (beta + 1 + std::sqrt(square(beta) + 14 * beta + 1)));
    CHECK(is_near(get_number("noise_threshold"), lambda * std::sqrt(long_side) * deviation, 1e-4));
  }

  const Scene& scene_;
  const Json& report_;
  const Arrays& arrays_;
  ExpectedSettings settings_;
  Factors factors_;
  const NpyArray& clean_ = arrays_.at("clean");
  const NpyArray& input_ = arrays_.at("input");
  const NpyArray& result_ = arrays_.at("reconstruction");
  int full_rank_ = std::min(settings_.height, settings_.width);
  double largest_value_ = std::ranges::max(arrays_.at("s").values);
};

}  // namespace

ExpectedSettings::ExpectedSettings(const Scene& scene, const Json& report)
    : height(report.at("height")),
      width(report.at("width")),
      rank(report.at("rank")),
      chroma_rank(std::min({scene.integer(kChromaRank), height, width})),
      channel_count(static_cast<int>(report.at("singular_values").size())),
      is_ycbcr(channel_count == 3 && scene.text(kColor) == "ycbcr"),
      is_ratings(scene.text(kSource) == "ratings"),
      has_gaps(is_ratings && scene.number(kUnrated) > 0),
      is_thresholded(!is_ratings && scene.flag(kThreshold)) {
  for (const std::string_view item : split(scene.text(kLayersOff), ',')) {
    const int layer = std::stoi(std::string(item)) - 1;
    if (!is_ratings && layer < rank) disabled_layers.push_back(layer);
  }
}

std::vector<int> ExpectedSettings::list_layers(int channel) const {
  std::vector<int> layers(get_channel_limit(channel));
  std::iota(layers.begin(), layers.end(), 0);
  if (!is_ycbcr || channel == 0)
    std::erase_if(layers, [&](int layer) { return std::ranges::contains(disabled_layers, layer); });
  return layers;
}

bool is_same_psnr(double actual, double expected) {
  UNSCOPED_INFO("PSNR " << actual << ", expected " << expected);
  if (std::isinf(actual) || std::isinf(expected)) return actual == expected;
  const double expected_rms = std::pow(10, -expected / 20);
  return is_near(std::pow(10, -actual / 20), expected_rms, 1e-3 * expected_rms + 1e-6);
}

void check_report_against_arrays(const Scene& scene, const Json& report, const Arrays& arrays) {
  const ReportChecker checker(scene, report, arrays);
  checker.check_decomposition();
  checker.check_result();
  checker.check_curve();
  checker.check_rule();
  checker.check_ssim();
  checker.check_ratings();
  checker.check_dots();
  checker.check_bases();
}

void check_factor_product(const Plane& plane, const Scene& scene, int channel, const std::vector<int>& layers,
                          const Arrays& arrays) {
  const bool is_ratings = scene.text(kSource) == "ratings";
  // The display spans the values that the turn can reach, and centers chroma on mid gray.
  const double angle = is_ratings ? 0 : scene.number(kTurn) * std::numbers::pi / 180;
  const double span = std::cos(angle) + 2 * std::sin(angle);
  const double zero_shade = scene.text(kColor) == "ycbcr" && channel > 0 ? 128 : 255 * std::sin(angle) / span;
  const Factors factors(arrays);
  double max_difference = 0;
  for (int x = 0; x < plane.size.width; ++x) {
    for (int y = 0; y < plane.size.height; ++y) {
      const int shade = plane.shades[x * plane.size.height + y];
      if (is_ratings && shade == 0) continue;
      const double expected = zero_shade + 255 * factors.sum_layers(channel, layers, y, x) / span;
      max_difference = std::max(max_difference, std::abs(shade - std::clamp(expected, 0.0, 255.0)));
    }
  }
  CHECK(max_difference <= 1.01);
}

std::vector<double> compute_basis_psnrs(const Arrays& arrays, int count) {
  std::vector<double> psnrs;
  for (const Basis basis : {Basis::kDct, Basis::kFourier, Basis::kHaar}) {
    const std::optional<NpyArray> approximation = approximate_in_basis(arrays.at("input"), basis, count);
    psnrs.push_back(approximation ? compute_generic_psnr(*approximation, arrays) : NAN);
  }
  return psnrs;
}

}  // namespace svdlab::image
