#include "web/labs/image/model/plots.hpp"

#include <algorithm>
#include <cmath>

#include "web/labs/image/model/wording.hpp"

namespace svdlab::image {
namespace {

Scale scale_of(const Scene& scene) { return scene.text(kAxes) == "log" ? Scale::kLog : Scale::kLinear; }

std::size_t longest(const Outcome& outcome, const Details& details) {
  std::size_t count = outcome.full_rank();
  for (const Pin& pin : details.pins) count = std::max(count, pin.spectrum.size());
  return count;
}

template <class Values>
void add_pins(Plot& plot, const Details& details, Values values) {
  constexpr std::pair<Ink, Dash> kLooks[]{
      {Ink::kThird, Dash::kLong}, {Ink::kFourth, Dash::kDotted}, {Ink::kQuiet, Dash::kLong}};
  for (std::size_t i = 0; i < details.pins.size(); ++i) {
    std::vector<double> y = values(details.pins[i]);
    if (!y.empty())
      plot.series.push_back({details.pins[i].label, std::move(y), kLooks[i].first, kLooks[i].second});
  }
}

// Converts fractions for k = 0 … r to percentages for k = 1 … r.
std::vector<double> convert_to_percentages(const std::vector<double>& fractions) {
  std::vector<double> percentages;
  for (std::size_t rank = 1; rank < fractions.size(); ++rank) percentages.push_back(100 * fractions[rank]);
  return percentages;
}

Plot energy_plot(const Outcome& outcome, const Details& details) {
  const bool is_ycbcr = outcome.target.color == Color::kYcbcr;
  const bool has_layers_off = !outcome.get_primary_selection().off.empty();
  Plot plot = rank_plot(outcome, "energy", "Energy kept", longest(outcome, details));
  const char* name = has_layers_off ? "no layer off" : is_ycbcr ? "Y, Cb and Cr" : "";
  plot.series.push_back({name, convert_to_percentages(outcome.compute_energy_curve()), Ink::kSecond});
  if (is_ycbcr) {
    // The energy rule reads this curve.
    const std::vector<double> luma = energy_shares(ruling_spectra(outcome.spectra, outcome.target.color));
    plot.series.push_back({"Y alone", convert_to_percentages(luma), Ink::kFirst, Dash::kDashed});
  }
  add_pins(plot, details, [](const Pin& pin) { return convert_to_percentages(pin.energy_curve); });
  if (has_layers_off) mark_modified_result(plot, "layers off", 100 * outcome.energy_fraction);
  const double target_percentage = outcome.scene.number(kEnergy);
  plot.levels.push_back({printed(is_ycbcr ? "%g%% of Y" : "%g%%", target_percentage), target_percentage});
  plot.y_axis = fitted_axis("% of Σσ²", plot, 5);
  plot.y_axis.min = std::max(plot.y_axis.min, 0.0);
  plot.y_axis.max = 100;
  return plot;
}

Plot completion_plot(const Outcome& outcome, const Details& details) {
  Plot plot =
      rank_plot(outcome, "held-out", "Error on held-out ratings", completion_ranks(outcome.target.spec));
  plot.x_axis.scale = Scale::kLinear;
  if (details.completions.empty()) return plot;
  if (std::isnan(details.completions.front()->error)) {
    plot.placeholder = "No rating is held out.";
    return plot;
  }
  Series& series = plot.series.emplace_back(Series{.ink = Ink::kSecond});
  for (const auto& completion : details.completions) series.y.push_back(completion->error * kStarsPerUnit);
  plot.levels.push_back({"guessing from means", details.completions.front()->baseline_error * kStarsPerUnit});
  if (const std::optional<int> best = details.best_rank)
    plot.marks.push_back({printed("best: k = %d", *best), 1.0 * *best, series.y[*best - 1]});
  plot.y_axis = fitted_axis("RMS error (stars)", plot, 0.1);
  plot.y_axis.min = 0;
  return plot;
}

}  // namespace

Plot rank_plot(const Outcome& outcome, std::string id, std::string title, std::size_t count) {
  return {.id = std::move(id),
          .title = std::move(title),
          .x_axis = {"rank k", scale_of(outcome.scene), 1, static_cast<double>(count), true},
          .x = counting(count),
          .cursor = outcome.rank > 0 ? std::optional<double>(outcome.rank) : std::nullopt,
          .shade_to_cursor = true,
          .dragged = &kRank,
          .placeholder = "Working…"};
}

void add_cursor_column(Plot& plot, std::string name, double value) {
  if (!plot.cursor || *plot.cursor > plot.x_axis.max) return;
  Series series{.name = std::move(name), .plotted = false};
  series.y.resize(static_cast<std::size_t>(*plot.cursor), NAN);
  series.y.back() = value;
  plot.series.push_back(std::move(series));
}

void mark_modified_result(Plot& plot, const std::string& label, double value) {
  if (!plot.cursor || *plot.cursor > plot.x_axis.max) return;
  plot.cursor_y = value;
  plot.marks.push_back({label, *plot.cursor, value});
  add_cursor_column(plot, label, value);
}

void fit_spectrum_axis(Plot& plot, const Scene& scene) {
  double top = 0, bottom = INFINITY;
  bool has_zeros = false;
  for (const Series& series : plot.series) {
    if (!series.plotted || series.y.empty()) continue;
    top = std::max(top, series.y.front());
    // The last few values dive, and those at rounding level lie on the floor: neither sets the scale.
    const auto count = std::ranges::count_if(
        series.y, [&](double value) { return value > kRankTolerance * series.y.front(); });
    if (count > 0) bottom = std::min(bottom, series.y[(count - 1) * 95 / 100] / 1.5);
    has_zeros |= count < std::ssize(series.y) * 98 / 100;
  }
  for (const Level& level : plot.levels) top = std::max(top, level.y);
  if (top == 0) top = 1;
  // Whole decades, so that the axis holds still during a drag.
  const double floor = std::pow(10, std::floor(std::log10(std::clamp(bottom, top * 1e-4, top / 10))));
  plot.y_axis = scale_of(scene) == Scale::kLog
                    ? Axis{"σᵢ", Scale::kLog, has_zeros ? floor / 8 : floor, top * 1.6, false, has_zeros}
                    : Axis{"σᵢ", Scale::kLinear, 0, top * 1.06};
  plot.x_axis.label = "index i";
}

Plot spectrum_plot(const Outcome& outcome, const Details& details) {
  const Color color = outcome.target.color;
  Plot plot = rank_plot(outcome, "spectrum", "Singular values", longest(outcome, details));
  const bool compared = !details.clean_spectrum.value.empty();
  const char* name = color == Color::kRgb     ? "RMS of R, G, B"
                     : color == Color::kYcbcr ? "Y"
                     : compared               ? "input"
                                              : "";
  plot.series.push_back({name, ruling_spectrum(outcome.spectra, color)});
  for (std::size_t i = color == Color::kYcbcr ? 1 : 0; color != Color::kGrey && i < 3; ++i) {
    plot.series.push_back({.name = get_channel_name(color, static_cast<int>(i)),
                           .y = {outcome.spectra[i]->begin(), outcome.spectra[i]->end()},
                           .ink = i == 1 ? Ink::kFourth : Ink::kSecond,
                           .plotted = color == Color::kYcbcr});
  }
  if (compared)
    plot.series.push_back(
        {"clean", details.clean_spectrum.value, Ink::kQuiet, Dash::kDashed, details.clean_spectrum.stale});
  add_pins(plot, details, [](const Pin& pin) { return pin.spectrum; });
  if (outcome.scene.choice<Rule>(kRank) == Rule::kNoise) {
    const bool known = outcome.knows_noise();
    plot.levels.push_back(
        {known ? "noise threshold" : "estimated threshold", outcome.noise_threshold(known), Ink::kSecond});
  }
  fit_spectrum_axis(plot, outcome.scene);
  return plot;
}

Plot curve_plot(const Outcome& outcome, const Details& details) {
  if (outcome.scene.text(kCurve) == "energy") return energy_plot(outcome, details);
  if (outcome.has_missing_ratings()) return completion_plot(outcome, details);
  const bool disturbed = is_disturbed(outcome.target.spec);
  Plot plot =
      rank_plot(outcome, "psnr", disturbed ? "Closeness to the clean picture" : "Closeness to the picture",
                longest(outcome, details));
  if (details.psnr.value.empty()) return plot;
  const PsnrCurve& curve = details.psnr.value;
  plot.series.push_back({.name = outcome.is_plain_truncation() ? "" : "plain truncation",
                         .y = curve.get_values_from_rank_one(),
                         .ink = Ink::kSecond,
                         .stale = details.psnr.stale});
  add_pins(plot, details, [](const Pin& pin) { return pin.psnr.get_values_from_rank_one(); });
  if (!std::isinf(outcome.input_psnr)) {
    plot.levels.push_back(
        {outcome.target.spec.noise == Noise::kNone ? "damaged input" : "noisy input", outcome.input_psnr});
  }
  if (const std::optional<int> best = details.best_rank) {
    const double top = curve.values[*best];
    // With a damaged input, the ranks after an exact one bring the damage back.
    const char* format = !std::isinf(top)                  ? "best: k = %d"
                         : std::isinf(curve.values.back()) ? "exact from k = %d"
                                                           : "exact at k = %d";
    plot.marks.push_back({printed(format, *best), 1.0 * *best, top});
  }
  if (!outcome.is_plain_truncation())
    mark_modified_result(plot, describe_modification(outcome), outcome.psnr);
  plot.y_axis = fitted_axis("PSNR (dB)", plot, 5);
  return plot;
}

}  // namespace svdlab::image
