// Rotating the picture beside turning the matrix, and a sweep of what denoising gains at each angle.
#include <algorithm>
#include <cmath>

#include "web/labs/image/model/plots.hpp"
#include "web/labs/image/model/views/view.hpp"
#include "web/labs/image/model/wording.hpp"

namespace svdlab::image {
namespace {

// Dense near zero, where everything happens. The turn's line is flat, so it is tried at every fourth.
constexpr double kAngles[]{0, 0.25, 0.5, 1, 1.5, 2, 3, 5, 7.5, 10, 20, 30, 45};
constexpr std::size_t kTurnStride = 4;

struct Sweep {
  std::vector<double> gains, ranks;
};

// Goes one angle at a time, so that the plot fills from the left.
Sweep ask_sweep(const Outcome& outcome, Jobs& jobs, bool turning) {
  const auto seed = static_cast<std::uint32_t>(outcome.scene.number(kSeed));
  const PsnrReference reference = outcome.make_psnr_reference();
  Sweep sweep{std::vector<double>(std::size(kAngles), NAN), std::vector<double>(std::size(kAngles), NAN)};
  for (std::size_t i = 0; i < std::size(kAngles); i += turning ? kTurnStride : 1) {
    const Target target = outcome.target.aside(
        with_angles(outcome.target.spec, turning ? 0 : kAngles[i], turning ? kAngles[i] : 0, seed));
    const std::vector<double> squared_errors = ask_curve(jobs, target, Priority::kNext);
    // At full rank the result is the input, except in YCbCr, where chroma is still truncated.
    const bool is_ycbcr = target.color == Color::kYcbcr;
    std::optional<double> input_error;
    if (is_ycbcr) input_error = ask_rgb_error(jobs, target, Priority::kNext, {}, Selection::kAll);
    if (!is_ycbcr && !squared_errors.empty()) input_error = squared_errors.back();
    if (squared_errors.empty() || !input_error) break;
    const PsnrCurve curve = compute_psnr_curve(squared_errors, reference);
    const double gain =
        compute_psnr_gain(curve.values[curve.best_rank], compute_psnr(*input_error, reference));
    // Unavailable if the rotation moves all damage out of the frame and the truncation of chroma adds error.
    sweep.gains[i] = gain == -INFINITY ? NAN : gain;
    // Ranks whose errors tie differ by a few 1e-6 dB.
    if (std::abs(gain) < 1e-4) sweep.gains[i] = 0;
    sweep.ranks[i] = curve.best_rank;
  }
  return sweep;
}

class RotationsView : public ViewModel {
 public:
  void refine(const Outcome& outcome, Jobs& jobs) override {
    const Spec& spec = outcome.target.spec;
    if (is_ratings(spec)) {
      *this = {};
      return;
    }
    for (int i = 0; i < 3; ++i) {
      const Target target = outcome.target.aside(
          with_angles(spec, i == 1 ? spec.rotate : 0, i == 2 ? spec.turn : 0, spec.turn_seed));
      pictures_[i].update(picture_of(ask_input(jobs, target, Priority::kNext), target));
      spectra_[i].update(ruling_spectrum(ask_spectra(jobs, target, Priority::kNext), target.color));
    }
    const bool has_damage = !std::isinf(outcome.input_psnr);
    rotating_ = has_damage ? ask_sweep(outcome, jobs, false) : Sweep();
    turning_ = has_damage ? ask_sweep(outcome, jobs, true) : Sweep();
  }

  void arrange(const Outcome& outcome, const Details& details, Stage& stage) const override {
    const Spec& spec = outcome.target.spec;
    if (is_ratings(spec))
      return void(stage.note =
                      "A table cannot be rotated in its plane. Pick a picture to compare the two rotations.");
    const char* ids[]{"upright", "rotated", "turned"};
    const std::string titles[]{"A", printed("Rotated %g°", spec.rotate), printed("Turned %g°", spec.turn)};
    const char* meanings[]{"upright", "in its plane", "P·A"};
    Plot spectrum = rank_plot(outcome, "spectrum", "Singular values", outcome.full_rank());
    spectrum.cursor.reset(), spectrum.dragged = nullptr;
    for (int i = 0; i < 3; ++i) {
      stage.figures[i] = {.id = ids[i],
                          .title = titles[i],
                          .detail = meanings[i],
                          .picture = pictures_[i].value,
                          .stale = pictures_[i].stale};
    }
    spectrum.series = {{"turned", spectra_[2].value, Ink::kThird, Dash::kDashed, spectra_[2].stale},
                       {"rotated", spectra_[1].value, Ink::kSecond, Dash::kLong, spectra_[1].stale},
                       {"A", spectra_[0].value, Ink::kFirst, Dash::kSolid, spectra_[0].stale}};
    fit_spectrum_axis(spectrum, outcome.scene);
    stage.plots = {std::move(spectrum),
                   sweep_plot(spec, "gain", "Best gain", "PSNR gained (dB)", &Sweep::gains),
                   sweep_plot(spec, "best-rank", "Best rank", "rank k", &Sweep::ranks)};

    stage.sentence = spec.rotate == 0 ? "Move *Rotate* to swing the picture in its plane."
                                      : printed("Rotating by %g°", spec.rotate);
    if (spec.rotate != 0)
      stage.sentence +=
          rotation_change() ? " moves a σ by up to *" + percentage(*rotation_change()) + "* of σ₁." : "…";
    stage.sentence += spec.turn == 0 ? " Move *Turn* to multiply the matrix by an orthogonal P."
                      : details.turn ? " " + turn_sentence(outcome, *details.turn)
                                     : "";
    stage.note =
        "“Rotation invariance” is about P·A, which mixes rows. Rotating a picture is no matrix product.";
  }

  void write_report(const Outcome& /*outcome*/, Report& report) const override {
    report.set_number("rotation_change", rotation_change().value_or(NAN));
    Report section = report.get_section("sweep");
    section.set_numbers("angles", kAngles);
    if (rotating_.gains.empty()) return;
    section.set_numbers_or_infinities("gains", rotating_.gains);
    section.set_numbers("ranks", rotating_.ranks);
    section.set_sparse_numbers("turn_gains", turning_.gains);
    section.set_sparse_numbers("turn_ranks", turning_.ranks);
  }

 private:
  // The largest change of a singular value, as a share of σ₁.
  std::optional<double> rotation_change() const {
    if (spectra_[0].stale || spectra_[1].stale) return std::nullopt;
    const std::vector<double>&before = spectra_[0].value, &after = spectra_[1].value;
    double most = 0;
    for (std::size_t i = 0; i < before.size(); ++i) most = std::max(most, std::abs(after[i] - before[i]));
    return most > kRankTolerance * before.front() ? most / std::max(before.front(), 1e-30) : 0;
  }

  Plot sweep_plot(const Spec& spec, const char* id, const char* title, const char* quantity,
                  std::vector<double> Sweep::* values) const {
    const double last = kAngles[std::size(kAngles) - 1];
    Plot plot{.id = id,
              .title = title,
              .x_axis = {"angle (°)", Scale::kFineNearZero, 0, last},
              .x = {std::begin(kAngles), std::end(kAngles)},
              .dragged = &kRotate,
              .placeholder = "Add noise to sweep the angle."};
    if ((rotating_.*values).empty()) return plot;
    if (spec.rotate >= 0 && spec.rotate <= last) plot.cursor = spec.rotate;
    plot.series = {{"rotated", rotating_.*values, Ink::kSecond},
                   {"turned", turning_.*values, Ink::kThird, Dash::kDashed}};
    plot.y_axis = fitted_axis(quantity, plot, 2);
    // In YCbCr, truncating chroma can cost more than truncating luma gains.
    const auto is_negative = [](double value) { return value < 0; };
    if (std::ranges::none_of(rotating_.*values, is_negative)) plot.y_axis.min = 0;
    plot.y_axis.whole = values == &Sweep::ranks;
    return plot;
  }

  std::array<Latest<Picture>, 3> pictures_;
  std::array<Latest<std::vector<double>>, 3> spectra_;
  Sweep rotating_, turning_;
};

}  // namespace

std::unique_ptr<ViewModel> make_rotations_view() { return std::make_unique<RotationsView>(); }

}  // namespace svdlab::image
