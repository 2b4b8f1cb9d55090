// The PCA lab's sentences and plots.
#include <algorithm>
#include <cmath>

#include "web/labs/pca/model/captions.hpp"
#include "web/view_model/psnr.hpp"

namespace svdlab::pca {
namespace {

// In dB. A smaller gain would be displayed as 0.0.
constexpr double kMinDisplayedGain = 0.05;

// Without centring, the shares are of Σσ².
const char* measure_of(const Outcome& outcome) {
  return outcome.fitting->spec().center ? "variance" : "energy";
}

std::string kept_clause(const Outcome& outcome) {
  return printed("*%d* of %s components %s *%s* of the %s", outcome.kept,
                 grouped(outcome.components()).c_str(), outcome.kept == 1 ? "keeps" : "keep",
                 percent(outcome.share_of(outcome.kept)).c_str(), measure_of(outcome));
}

std::string cloud_sentence(const Outcome& outcome) {
  std::string share_sentence = printed("The first axis holds *%s* of the %s. ",
                                       percent(outcome.share_of(1)).c_str(), measure_of(outcome));
  const double angle = outcome.compute_axis_angle_degrees();
  if (angle > 0.5) {
    return share_sentence +
           printed("The plain SVD's axis must pass through the origin, and is *%.0f°* away from PCA's.",
                   angle);
  }
  if (std::isnan(angle) || !outcome.scene.lists(kControls, kShiftX.key)) return share_sentence;
  return share_sentence +
         "PCA is the SVD of centred data, and here the two agree. Move the cloud to part them.";
}

// With many components most of the mean can be made, and the two rows look alike.
std::string cost_of_mistake(double right, double wrong, int kept_count) {
  const double cost = compute_psnr_gain(right, wrong);
  if (std::isinf(cost)) return "";
  if (cost <= -kMinDisplayedGain) return "These pictures happen to gain *" + format_psnr(-cost) + "* by it.";
  if (cost >= 1) return "Here that costs *" + format_psnr(cost) + "*.";
  return kept_count > 1 ? "With this many that is little: *keep fewer* to see it." : "Here that is little.";
}

std::string format_denoising_sentence(const Outcome& outcome, double noisy_psnr, double projected_psnr) {
  if (std::isinf(noisy_psnr)) return "There is no noise to remove.";
  const double gain = compute_psnr_gain(projected_psnr, noisy_psnr);
  const std::string result = std::isinf(gain) ? "*exact*"
                             : std::abs(gain) < kMinDisplayedGain
                                 ? "*no closer* to the originals"
                                 : "*" + format_psnr(std::abs(gain)) +
                                       (gain > 0 ? "* closer to" : "* further from") + " the originals";
  return printed("Noise spreads over all %s directions, and projecting keeps *%d*. The result is %s.",
                 grouped(outcome.data.columns).c_str(), outcome.kept, result.c_str());
}

std::string format_composition_sentence(const Outcome& outcome) {
  const auto has_weight = [&](int component_count) {
    return std::ranges::any_of(std::span(kWeights).first(std::min<int>(std::size(kWeights), component_count)),
                               [&](const Param& weight) { return outcome.scene.number(weight) != 0; });
  };
  if (has_weight(outcome.fit->rank))
    return "The sliders add eigen-pictures to the mean, and make a picture that is *not in the data*.";
  if (has_weight(outcome.components()))
    return "The pictures do not vary along those components, so this is still their *mean*.";
  return "With every slider at zero, this is the *mean* of all the pictures.";
}

std::string picture_sentence(const Outcome& outcome) {
  const auto psnr = [&](int row) { return (*outcome.pictures)[row].psnr; };
  switch (outcome.view()) {
    case View::kComponents:
      return "Every picture is " + std::string(outcome.fitting->spec().center ? "the mean plus " : "") +
             "a weighted sum of eigen-pictures" +
             (outcome.fitting->spec().scale ? ", times each pixel's standard deviation. " : ". ") +
             kept_clause(outcome) + ".";
    case View::kCompose:
      return format_composition_sentence(outcome);
    case View::kDenoise:
      return format_denoising_sentence(outcome, psnr(1), psnr(2));
    case View::kMistake:
      if (!outcome.fitting->spec().center)
        return "The mean is not subtracted, so there is nothing to forget. Subtract it to see the mistake.";
      return "The components describe differences from the mean. Projecting the raw pictures onto them "
             "*drops the part of the mean* that they cannot make. " +
             cost_of_mistake(psnr(1), psnr(2), outcome.kept);
    default:
      return kept_clause(outcome) + ", in *" + percent(outcome.storage()) + "* of the numbers.";
  }
}

std::string note_of(const Outcome& outcome) {
  const Dataset& data = outcome.data;
  if (outcome.subject == Subject::kCloud) return "";
  std::string note =
      grouped(data.rows) + (data.channels > 0 ? printed(" pictures of %d × %d%s.", data.height, data.width,
                                                        data.channels == 3 ? " × 3" : "")
                                              : " samples of " + grouped(data.columns) + " features.");
  const bool shows_components = outcome.view() == View::kComponents || outcome.view() == View::kCompose;
  if (data.channels == 1 && shows_components)
    note += " Adding an eigen-picture darkens its blue parts, and brightens the others.";
  if (data.channels > 0 && outcome.view() != View::kCompose && outcome.fit->rank > 0)
    note += printed(" For 90, 95 and 99%%, keep %d, %d and %d components.", outcome.needed_for(0.9),
                    outcome.needed_for(0.95), outcome.needed_for(0.99));
  if (data.rows_left_out > 0)
    note += " Left out for gaps: *" + grouped(data.rows_left_out) +
            (data.rows_left_out == 1 ? "* row." : "* rows.");
  if (!data.matches_file_rows()) {
    note +=
        " Sample numbers count complete rows only. Open the original file again to number them as it does.";
  } else if (!data.sample_numbers.empty()) {
    note += " Samples keep their row numbers from the file.";
  }
  return data.note.empty() ? note : note + " " + std::string(data.note);
}

Plot share_plot(const Outcome& outcome, bool cumulative) {
  const int count = outcome.components();
  const std::string measure = measure_of(outcome);
  Plot plot{.id = cumulative ? "cumulative" : "scree",
            .title = cumulative ? "Cumulative " + measure : "Scree plot",
            .x_axis = {cumulative ? "components k" : "component", count > 32 ? Scale::kLog : Scale::kLinear,
                       1, 1.0 * count, true},
            .y_axis = {"% of the " + measure, Scale::kLinear, 0,
                       cumulative ? 109 : std::max(1.0, 110 * outcome.fit->shares[0])},
            .x = counting(count),
            .series = {{.ink = cumulative ? Ink::kSecond : Ink::kFirst}},
            .cursor = outcome.kept,
            .shade_to_cursor = true,
            .dragged = &kComponents};
  std::vector<double>& y = plot.series[0].y;
  for (const double share : cumulative ? outcome.fit->cumulative_shares : outcome.fit->shares)
    y.push_back(100 * share);
  for (const int level : kVarianceLevels) {
    const int needed = outcome.needed_for(level / 100.0);
    if (cumulative && y[0] > 0) plot.marks.push_back({printed("%d%%", level), 1.0 * needed, y[needed - 1]});
  }
  return plot;
}

}  // namespace

Stage stage_of(const Outcome& outcome) {
  Stage stage{.note = note_of(outcome), .plots = {share_plot(outcome, true), share_plot(outcome, false)}};
  if (outcome.fit->shares[0] == 0) {
    stage.sentence = "All samples are the same, so there is *no variance* to explain.";
  } else if (outcome.subject == Subject::kTable) {
    const bool swamped =
        !outcome.fitting->spec().scale && outcome.data.columns > 2 && outcome.fit->max_first_loading > 0.97;
    stage.sentence =
        kept_clause(outcome) +
        (swamped ? ". The first is almost one column alone, whose numbers are the largest: try Standardise."
                 : ".");
  } else {
    stage.sentence = outcome.subject == Subject::kCloud ? cloud_sentence(outcome) : picture_sentence(outcome);
  }
  return stage;
}

}  // namespace svdlab::pca
