// Disturbing the picture and approximating it.
#include "web/labs/image/panels/sections.hpp"

#include <algorithm>

namespace svdlab::image {
namespace {

bool shows_turn(const Scene& scene) {
  return scene.choice<View>(kView) == View::kRotations || scene.number(kTurn) != 0;
}

void angle_sliders(Ui& ui, Rect& column) {
  if (is_ratings(spec_of(ui.scene()))) return;
  control(ui, column, kRotate);
  if (shows_turn(ui.scene())) control(ui, column, kTurn);
}

void rank_slider(Ui& ui, Rect& column, const ImageModel& model, const Param& param) {
  const Outcome* outcome = model.outcome();
  const bool by_hand = ui.scene().choice(param) == std::ssize(param.choices);
  const double wanted = by_hand ? ui.scene().number(param) : outcome != nullptr ? outcome->rank : 1;
  const double most = outcome != nullptr ? outcome->full_rank() : std::max(wanted, kSize.max);
  slider(ui, column, param, {most, std::min(wanted, most)});
}

void rule_row(Ui& ui, Rect& column, const ImageModel& model) {
  if (!ui.offers("rule")) return;
  const Choice choices[]{{"hand", "By hand"}, kRules[0], kRules[1], kRules[2]};
  const bool by_hand = ui.scene().choice<Rule>(kRank) == Rule::kByHand;
  const auto clicked =
      segmented(ui, ui.control_room(column, kControlHeight, 10, choices_width(ui, choices)), "rule",
                "Rule for the rank", choices, by_hand ? "hand" : ui.scene().text(kRank), ui.locks(kRank));
  if (clicked && *clicked > 0) ui.set({edit(kRank, choices[*clicked].value)});
  if (clicked == 0 && !by_hand)
    ui.set({edit(kRank, model.outcome() != nullptr ? std::max(1, model.outcome()->rank) : 1)});
}

void threshold_controls(Ui& ui, Rect& column) {
  control(ui, column, kThreshold);
  if (ui.scene().flag(kThreshold)) control(ui, column, kThresholdLevel);
}

// The threshold is part of the dot grid's experiment, and an extra elsewhere.
bool threshold_in_front(const Scene& scene) { return is_pattern(spec_of(scene).source, Pattern::kDots); }

}  // namespace

void noise_slider(Ui& ui, Rect& column) {
  const auto noise = ui.scene().choice<Noise>(kNoise);
  if (noise != Noise::kNone) return control(ui, column, noise == Noise::kGaussian ? kNoiseLevel : kSpecks);
  // Without noise the slider rests at zero, and moving it brings some.
  if (!ui.locks(kNoise)) slider(ui, column, kNoiseLevel, {kNoiseLevel.max, 0, {edit(kNoise, "gaussian")}});
}

void disturb_section(Ui& ui, Rect& column) {
  if (!offers_any(ui, {&kNoise, &kNoiseLevel, &kSpecks, &kSeed, &kRotate, &kTurn})) return;
  heading(ui, column, "Disturb");
  control(ui, column, kNoise);
  noise_slider(ui, column);
  const Spec spec = spec_of(ui.scene());
  if (is_disturbed(spec) || is_ratings(spec) || spec.turn != 0 || is_pattern(spec.source, Pattern::kNoise))
    seed_row(ui, column);
  angle_sliders(ui, column);
  section_gap(ui, column);
}

void approximate_section(Ui& ui, Rect& column, const ImageModel& model) {
  if (!offers_any(ui, {&kRank, &kEnergy, &kChromaRank, &kNoiseKnown, &kThreshold}) && !ui.offers("rule"))
    return;
  heading(ui, column, "Approximate");
  rank_slider(ui, column, model, kRank);
  rule_row(ui, column, model);
  const auto rule = ui.scene().choice<Rule>(kRank);
  if (rule == Rule::kEnergy) control(ui, column, kEnergy);
  if (rule == Rule::kNoise && is_disturbed(spec_of(ui.scene()))) control(ui, column, kNoiseKnown);
  if (color_of(ui.scene()) == Color::kYcbcr) rank_slider(ui, column, model, kChromaRank);
  if (threshold_in_front(ui.scene())) threshold_controls(ui, column);
  if (!ui.scene().text(kLayersOff).empty() && ui.allows(kLayersOff) &&
      button(ui, ui.control_room(column, 30, 8), {.id = "layers-on", .text = "Switch all layers back on"})) {
    ui.set({edit(kLayersOff, "")});
  }
}

bool has_more_options(const Ui& ui) {
  return offers_any(ui, {&kSize, &kSide, &kShowClean, &kPins, &kTheme}) ||
         (ui.offers(kTurn.key) && !shows_turn(ui.scene())) ||
         (ui.offers(kThreshold.key) && !threshold_in_front(ui.scene()));
}

void more_options(Ui& ui, Rect& column) {
  picture_options(ui, column);
  if (!is_ratings(spec_of(ui.scene()))) {
    if (!shows_turn(ui.scene())) control(ui, column, kTurn);
    if (!threshold_in_front(ui.scene())) threshold_controls(ui, column);
  }
  control(ui, column, kShowClean);
  if (!ui.scene().text(kPins).empty() && ui.allows(kPins) &&
      button(ui, ui.control_room(column, 30, 8), {.id = "clear-pins", .text = "Remove all pins"})) {
    ui.set({edit(kPins, "")});
  }
  labelled_control(ui, column, kTheme);
}

void main_sliders(Ui& ui, Rect& column, const ImageModel& model) {
  rank_slider(ui, column, model, kRank);
  noise_slider(ui, column);
  angle_sliders(ui, column);
}

}  // namespace svdlab::image
