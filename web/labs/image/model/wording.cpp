#include "web/labs/image/model/wording.hpp"

#include <algorithm>
#include <cmath>

namespace svdlab::image {
namespace {

std::string bold(const std::string& text) { return "*" + text + "*"; }

std::string closeness(const Outcome& outcome) {
  const double psnr = outcome.psnr;
  const double before = outcome.input_psnr;
  const double gain = compute_psnr_gain(psnr, before);
  if (std::isinf(before)) return std::isinf(psnr) ? "is *exact*" : "has a PSNR of " + bold(format_psnr(psnr));
  if (std::isinf(psnr)) return "gives back the clean picture *exactly*";
  const std::string change =
      std::abs(gain) < 0.05 ? "*no closer* to"
                            : bold(format_psnr(std::abs(gain))) + (gain > 0 ? " closer to" : " further from");
  return "is " + change + " the clean picture, at " + bold(format_psnr(psnr));
}

const char* advice_for_blank(const Scene& scene) {
  if (!scene.lists(kControls, "draw")) return "";
  return scene.lists(kControls, kNoiseLevel.key) ? " Draw something, or add noise." : " Draw on the input.";
}

std::string ratings_sentence(const Outcome& outcome, const Details& details) {
  const std::string subject = printed("Rank *%d* ", outcome.rank);
  if (!details.completion) return subject + "fills in the missing ratings.";
  const auto& [error, baseline, iterations, converged] = *details.completion;
  if (std::isnan(error)) return subject + "has no missing rating to predict.";
  const char* verdict = error < 0.9 * baseline    ? "better than"
                        : error > 1.02 * baseline ? "worse than"
                                                  : "hardly different from";
  return subject +
         printed(
             "misses the held-out ratings by *%.2f* stars, which is *%s* the *%.2f* of guessing from means.",
             error * kStarsPerUnit, verdict, baseline * kStarsPerUnit);
}

std::string rule_note(const Outcome& outcome, const Details& details) {
  const auto rule = outcome.scene.choice<Rule>(kRank);
  if (rule == Rule::kByHand) return "";
  const std::string scope = outcome.is_plain_truncation() ? "" : " for a plain truncation";
  if (rule == Rule::kBest)
    return "The best rank" + scope + " is found in hindsight, by looking at the clean data.";
  std::string note = rule == Rule::kEnergy   ? "The energy rule"
                     : outcome.knows_noise() ? "The noise rule"
                                             : "The noise rule, estimating the noise,";
  note +=
      printed(outcome.target.color == Color::kYcbcr ? " picks %d from Y alone" : " picks %d", outcome.rank);
  if (!details.best_rank || !is_disturbed(outcome.target.spec)) return note + ".";
  if (details.best_rank == outcome.rank) return note + ", which is the best rank" + scope + ".";
  return note + "; the best rank" + scope + printed(" is %d.", *details.best_rank);
}

std::string format_numerical_rank(const Outcome& outcome) {
  const std::string text = printed("Numerical rank of the input: %d", outcome.numerical_rank());
  if (outcome.target.color != Color::kYcbcr) return text + ".";
  return text + printed(" (Y %d, Cb %d, Cr %d).", outcome.count_channel_rank(0),
                        outcome.count_channel_rank(1), outcome.count_channel_rank(2));
}

// The numerical rank of the channels that outcome.rank truncates. A completion is not limited by it.
int get_truncated_input_rank(const Outcome& outcome) {
  if (outcome.has_missing_ratings()) return outcome.full_rank();
  return outcome.target.color == Color::kYcbcr ? outcome.count_channel_rank(0) : outcome.numerical_rank();
}

// "Rank *20* with *1* layer off (*5* for colour)".
std::string format_sentence_subject(const Outcome& outcome) {
  const int rank = std::min(outcome.rank, get_truncated_input_rank(outcome));
  std::string text = printed("Rank *%d*", rank);
  const auto off_count = static_cast<int>(
      std::ranges::count_if(outcome.get_primary_selection().off, [&](int layer) { return layer < rank; }));
  if (off_count > 0) text += printed(" with *%d* %s off", off_count, off_count == 1 ? "layer" : "layers");
  if (outcome.target.color != Color::kYcbcr) return text;
  const int chroma_rank = outcome.layers_kept(Band::kBlueChroma);
  const bool exceeds_input =
      chroma_rank > std::max(outcome.count_channel_rank(1), outcome.count_channel_rank(2));
  return text + printed(" (%s*%d* for colour)", exceeds_input ? "k = " : "", chroma_rank);
}

}  // namespace

std::string percentage(double share) {
  const double percent = 100 * share;
  if (std::abs(share - 1) < 1e-9 || share == 0 || percent >= 100.5) return printed("%.0f%%", percent);
  if (percent >= 99.995 && percent < 100) return "over 99.99%";
  if (percent < 0.005) return "under 0.01%";
  return printed(percent > 99.9 || percent < 0.1 ? "%.2f%%" : "%.1f%%", percent);
}

const char* get_channel_name(Color color, int channel) {
  constexpr const char* kNames[2][3]{{"R", "G", "B"}, {"Y", "Cb", "Cr"}};
  return color == Color::kGrey ? "" : kNames[color == Color::kYcbcr][channel];
}

std::string format_truncation_title(const Selection& selection, int input_rank) {
  if (!selection.off.empty())
    return printed("%zu of %d layers", selection.rank - selection.off.size(), selection.rank);
  if (selection.rank > input_rank) return printed("Rank %d (k = %d)", input_rank, selection.rank);
  return printed("Rank %d", selection.rank);
}

std::string result_title(const Outcome& outcome) {
  return format_truncation_title(outcome.get_primary_selection(), get_truncated_input_rank(outcome));
}

std::string describe_modification(const Outcome& outcome) {
  const Selection selection = outcome.get_primary_selection();
  if (!selection.threshold) return "layers off";
  return selection.off.empty() ? "thresholded" : "layers off, thresholded";
}

std::string main_sentence(const Outcome& outcome, const Details& details) {
  if (outcome.has_missing_ratings()) return ratings_sentence(outcome, details);
  if (outcome.numerical_rank() == 0)
    return std::string("Every value is zero, so the rank is *0*.") + advice_for_blank(outcome.scene);
  const Selection selection = outcome.get_primary_selection();
  // percentage() displays a fraction within 1e-9 of 1 as 100%, which a lossy truncation must not claim.
  const double energy = outcome.is_lossless(selection) ? 1 : std::min(outcome.energy_fraction, 1 - 1e-6);
  const double stored = static_cast<double>(outcome.numbers_stored()) / outcome.numbers_in_picture();
  std::string text = format_sentence_subject(outcome) + " keeps " + bold(percentage(energy)) +
                     " of the energy in " + bold(percentage(stored)) + " of the numbers, and" +
                     (selection.threshold ? " once thresholded " : " ") + closeness(outcome) + ".";
  if (outcome.rank > get_truncated_input_rank(outcome))
    text += printed(" The other layers up to k = %d are stored, but are negligible.", outcome.rank);
  return text;
}

std::string turn_sentence(const Outcome& outcome, const TurnJob::Result& turn) {
  std::string text =
      printed("Turning by %g° moves no σ by more than *%.1g* of σ₁", outcome.target.spec.turn, turn.values);
  if (turn.compared > 0) text += printed(", and no leading vᵢ by more than *%.1g*", turn.vectors);
  return text + ": only rounding.";
}

std::string main_note(const Outcome& outcome, const Details& details) {
  std::vector<std::string> parts{format_numerical_rank(outcome), rule_note(outcome, details)};
  if (is_ratings(outcome.target.spec)) parts.front().clear();
  if (const auto& dots = details.dots) {
    parts.push_back(printed("Dots: *%zu* restored (○), *%zu* still missing (□), *%zu* still stray (×).",
                            dots->restored.size(), dots->missing.size(), dots->strays.size()));
  }
  if (const auto& completion = details.completion) {
    parts.push_back(printed("Gaps start at the means, and %s %d rounds of truncating and refilling.",
                            completion->converged ? "settle after" : "are still moving after",
                            completion->iterations));
  }
  if (details.turn && outcome.scene.choice<View>(kView) != View::kRotations)
    parts.push_back(turn_sentence(outcome, *details.turn));
  if (details.ssim) parts.push_back(printed("Similarity (SSIM): %.3f.", *details.ssim));
  for (std::size_t i = 0; i < details.pins.size(); ++i) {
    if (details.pins[i].unavailable)
      parts.push_back(printed("The picture of pin %zu is not on this device.", i + 1));
  }
  std::erase(parts, "");
  return join(parts, " ");
}

std::string probe_text(const Outcome& outcome, const Details& details, std::string_view figure) {
  if (details.probes.empty()) return "";
  const bool is_difference = figure == "left-out";
  if (!details.probes.front()->observed && (figure == "input" || is_difference)) return "not rated";
  Rgb values{};
  for (std::size_t i = 0; i < details.probes.size(); ++i) {
    const ProbeJob::Result& probe = *details.probes[i];
    values[i] = figure == "input"   ? probe.input
                : figure == "clean" ? probe.clean
                : is_difference     ? probe.input - probe.result
                                    : probe.result;
  }
  const auto text = [](double value) {
    return printed("%s%.3f", value <= -0.0005 ? "−" : "", std::abs(value));
  };
  if (is_ratings(outcome.target.spec))
    return text(values[0] * kStarsPerUnit + (is_difference ? 0 : 1)) + " stars";
  if (outcome.target.color == Color::kGrey) return text(values[0]);
  if (outcome.target.color == Color::kYcbcr) values = from_ycbcr(values[0], values[1], values[2]);
  return "R " + text(values[0]) + "  G " + text(values[1]) + "  B " + text(values[2]);
}

}  // namespace svdlab::image
