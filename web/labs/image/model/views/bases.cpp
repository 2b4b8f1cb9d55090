// The SVD beside three fixed bases, each allowed the same count of stored numbers.
#include <algorithm>
#include <cmath>

#include "web/labs/image/model/plots.hpp"
#include "web/labs/image/model/views/view.hpp"
#include "web/labs/image/model/wording.hpp"

namespace svdlab::image {
namespace {

struct Rival {
  const char *id, *title;
  Ink ink;
  Dash dash;
};

// In the order of Basis.
constexpr Rival kRivals[]{{"dct", "DCT", Ink::kSecond, Dash::kLong},
                          {"fourier", "Fourier", Ink::kThird, Dash::kDashed},
                          {"haar", "Haar", Ink::kFourth, Dash::kDotted}};
constexpr int kSamples = 4;

// For each channel, at most all that there are.
int allowance(const Outcome& outcome, long long numbers) {
  return static_cast<int>(std::min(numbers, outcome.numbers_in_picture()) / std::ssize(outcome.spectra));
}

// For ranks 1, 2, … as long as the SVD stores less than the picture.
std::vector<int> allowances(const Outcome& outcome) {
  const bool mixes = outcome.target.color == Color::kYcbcr;
  const long long per_layer = outcome.size.width + outcome.size.height + 1;
  std::vector<int> counts;
  for (int rank = 1; rank <= outcome.full_rank(); ++rank) {
    const long long numbers = per_layer * (mixes ? rank + 2 * outcome.layers_kept(Band::kBlueChroma)
                                                 : rank * std::ssize(outcome.spectra));
    if (rank > 1 && numbers > outcome.numbers_in_picture()) break;
    counts.push_back(allowance(outcome, numbers));
  }
  return counts;
}

std::string describe_storage(const Outcome& outcome) {
  const long long stored = outcome.numbers_stored();
  if (stored > outcome.numbers_in_picture()) {
    return "The SVD stores *" + grouped(stored) + "* numbers, and each fixed basis only the *" +
           grouped(outcome.numbers_in_picture()) + "* that it has.";
  }
  // The fixed bases give each channel the same count, which rounds down in YCbCr.
  const bool is_equal = stored % std::ssize(outcome.spectra) == 0;
  return (is_equal ? "Each keeps *" : "Each keeps at most *") + grouped(stored) + "* numbers" +
         (outcome.get_primary_selection().threshold ? " and is then thresholded." : ".");
}

class BasesView : public ViewModel {
 public:
  void refine(const Outcome& outcome, Jobs& jobs) override {
    // The fixed bases work on red, green and blue also when the SVD works on YCbCr.
    Target target = outcome.target.aside(outcome.target.spec);
    if (target.color == Color::kYcbcr) target.color = Color::kRgb;
    const int count = allowance(outcome, outcome.numbers_stored());
    const std::vector<int> counts = allowances(outcome);
    // The threshold applies to every basis, so that the scores are comparable.
    const Selection selection = outcome.get_primary_selection();
    const Selection threshold{
        .threshold = selection.threshold, .level = selection.level, .low = selection.low};
    const bool thresholds_luma = selection.threshold && outcome.target.color == Color::kYcbcr;
    const PsnrReference reference = outcome.make_psnr_reference();
    for (int basis = 0; basis < 3; ++basis) {
      Results& results = results_[basis];
      const auto renderings = ask_all(jobs, target, Priority::kNext, [&](Subject subject) {
        return BasisJob{.subject = std::move(subject),
                        .basis = basis,
                        .count = count,
                        .selection = threshold,
                        .thresholds_luma = thresholds_luma};
      });
      results.picture.update(picture_of(renderings, target));
      results.psnr = renderings.empty() ? NAN : compute_psnr(total_error(renderings), reference);
      const auto curves = ask_all(jobs, target, Priority::kNext, [&](Subject subject) {
        return BasisCurveJob{std::move(subject), basis, counts};
      });
      std::vector<double> errors(curves.empty() ? 0 : counts.size());
      for (const auto& curve : curves) {
        for (std::size_t i = 0; i < counts.size(); ++i) errors[i] += curve->errors[i];
      }
      std::vector<double> curve = compute_psnr_curve(errors, reference).values;
      // The curve's formula and the measured error differ by rounding; the screen shows one value.
      const int storage_rank = outcome.layers_kept(outcome.target.bands().front());
      if (!selection.threshold && !renderings.empty() && storage_rank > 0 &&
          storage_rank <= std::ssize(curve))
        curve[storage_rank - 1] = results.psnr;
      results.curve.update(std::move(curve));
      if (curves.empty()) continue;
      results.samples.clear();
      for (const Plane& plane : curves[0]->samples)
        results.samples.push_back({{part_of(curves[0], plane)}, Palette::kSigned});
    }
    const LayersJob leading{{outcome.target.spec, outcome.target.bands().front()},
                            0,
                            std::min(kSamples, outcome.numerical_rank())};
    layers_.update(ask(jobs, outcome.target, 0, Priority::kNext, leading));
  }

  void arrange(const Outcome& outcome, const Details& details, Stage& stage) const override {
    Figure svd = stage.figures[1];
    svd.title = "SVD";
    svd.detail = format_psnr(outcome.psnr);
    svd.short_detail = svd.detail;
    for (std::size_t i = 0; layers_.value && i < layers_.value->layers.size(); ++i) {
      svd.samples.push_back({{part_of(layers_.value, layers_.value->layers[i].plane)}, Palette::kSigned});
    }
    stage.figures = {svd};
    for (int basis = 0; basis < 3; ++basis) {
      const Results& results = results_[basis];
      const std::string score = format_psnr(results.psnr);
      stage.figures.push_back({.id = kRivals[basis].id,
                               .title = kRivals[basis].title,
                               .detail = score,
                               .short_detail = score,
                               .picture = results.picture.value,
                               .stale = results.picture.stale,
                               .samples = results.samples});
    }
    stage.plots.back() = make_storage_plot(outcome, details);
    stage.sentence = describe_storage(outcome) + " " + verdict(outcome);
    stage.note =
        "The fixed bases keep their largest coefficients, whose positions are not counted. The SVD must "
        "store its basis too. "
        "Under each result are its leading basis pictures.";
  }

  void write_report(const Outcome& outcome, Report& report) const override {
    Report section = report.get_section("bases");
    section.set_integer("coefficients", allowance(outcome, outcome.numbers_stored()));
    for (int basis = 0; basis < 3; ++basis)
      section.set_number_or_infinity(kRivals[basis].id, results_[basis].psnr);
  }

 private:
  struct Results {
    Latest<Picture> picture;
    double psnr = NAN;
    Latest<std::vector<double>> curve;
    std::vector<Picture> samples;
  };

  Plot make_storage_plot(const Outcome& outcome, const Details& details) const {
    const bool is_thresholded = outcome.get_primary_selection().threshold;
    const char* title = is_thresholded ? "Closeness before the threshold" : "Closeness at equal storage";
    Plot plot = rank_plot(outcome, "bases", title, allowances(outcome).size());
    plot.x_axis.label = "storage, as the SVD's rank k";
    // A layer that is off is not stored.
    const int storage_rank = outcome.layers_kept(outcome.target.bands().front());
    plot.cursor = storage_rank > 0 ? std::optional<double>(storage_rank) : std::nullopt;
    std::vector<double> svd_curve = details.psnr.value.get_values_from_rank_one();
    svd_curve.resize(std::min(svd_curve.size(), plot.x.size()));
    plot.series.push_back({.name = "SVD", .y = std::move(svd_curve), .stale = details.psnr.stale});
    for (int basis = 0; basis < 3; ++basis) {
      const Latest<std::vector<double>>& curve = results_[basis].curve;
      plot.series.push_back({.name = kRivals[basis].title,
                             .y = curve.value,
                             .ink = kRivals[basis].ink,
                             .dash = kRivals[basis].dash,
                             .stale = curve.stale});
    }
    if (outcome.has_missing_ratings()) {
      mark_modified_result(plot, "SVD, gaps refilled", outcome.psnr);
    } else if (!outcome.is_plain_truncation()) {
      mark_modified_result(plot, "SVD, " + describe_modification(outcome), outcome.psnr);
    }
    for (int basis = 0; is_thresholded && basis < 3; ++basis)
      add_cursor_column(plot, printed("%s, thresholded", kRivals[basis].title), results_[basis].psnr);
    plot.y_axis = fitted_axis("PSNR (dB)", plot, 5);
    return plot;
  }

  std::string verdict(const Outcome& outcome) const {
    if (outcome.has_missing_ratings())
      return "Only the SVD refills the gaps, so the scores are not comparable.";
    if (std::ranges::any_of(results_, [](const Results& results) { return results.picture.stale; }))
      return "";
    const auto best = std::ranges::max_element(results_, {}, &Results::psnr);
    const std::string rival = kRivals[best - results_.begin()].title;
    const double own = outcome.psnr;
    if (own == best->psnr || std::abs(own - best->psnr) < 0.05) return "The *SVD* and *" + rival + "* tie.";
    const std::string winner = own > best->psnr ? "The *SVD*" : "*" + rival + "*",
                      loser = own > best->psnr ? rival : "the SVD";
    if (std::isinf(own - best->psnr)) return winner + " is *exact*, and " + loser + " is not.";
    return winner + " comes closest, *" + format_psnr(std::abs(own - best->psnr)) + "* ahead of " + loser +
           ".";
  }

  std::array<Results, 3> results_;
  Latest<Shared<LayersJob::Result>> layers_;
};

}  // namespace

std::unique_ptr<ViewModel> make_bases_view() { return std::make_unique<BasesView>(); }

}  // namespace svdlab::image
