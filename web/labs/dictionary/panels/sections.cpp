#include "web/labs/dictionary/panels/sections.hpp"

#include "web/labs/image/panels/pen.hpp"
#include "web/labs/image/panels/sections.hpp"

namespace svdlab::dictionary {
namespace {

// Narrower than a patch, so that every pixel in it is within reach of a known one.
constexpr int kScratchWidth = 4;

constexpr const char* kCoderLabels[]{"Coder: orthogonal matching pursuit", "Coder: matching pursuit",
                                     "Coder: basis pursuit", "Coder: reweighted least squares"};
static_assert(std::size(kCoderLabels) == std::size(kCoders));

void automatic_slider(Ui& ui, Rect& column, const Param& param, int value) {
  slider(ui, column, param, {param.max, 1.0 * value});
}

// K-means gives each signal one atom. In the tasks without a picture, the K-SVD beside it still codes.
bool uses_coder(const Ui& ui) {
  return !has_picture(ui) || ui.scene().choice<Method>(kMethod) != Method::kKmeans;
}

void sparsity_controls(Ui& ui, Rect& column) {
  const Scene& scene = ui.scene();
  if (!ui.offers(kSparsity.key) || !uses_coder(ui)) return;
  const bool by_error = has_picture(ui) && is_auto(scene, kSparsity);
  if (has_picture(ui) && checkbox(ui, column, "by-error", "Code down to the noise",
                                  "A patch takes atoms until its error is as small as the noise. Otherwise "
                                  "each takes the same number.",
                                  by_error, ui.locks(kSparsity))) {
    ui.set({edit(kSparsity, by_error ? "4" : "auto")});
  }
  if (!by_error) automatic_slider(ui, column, kSparsity, sparsity_of(ui.scene()));
}

}  // namespace

bool has_picture(const Ui& ui) { return Material{ui.scene().choice<Task>(kTask)}.is_picture(); }

bool inpaints(const Ui& ui) { return ui.scene().choice<Task>(kTask) == Task::kInpaint; }

void signals_section(Ui& ui, Rect& column, const DictionaryModel& model, bool* expanded) {
  if (has_picture(ui)) {
    image::gallery(ui, column, model.thumbnails(), expanded);
    image::open_buttons(ui, column, expanded != nullptr && !inpaints(ui));
    if (image::holds_tool(ui) && !inpaints(ui)) image::drawing_tools(ui, column);
    return;
  }
  if (ui.scene().choice<Task>(kTask) == Task::kPoints) control(ui, column, kCloud);
  damage_slider(ui, column);
  automatic_slider(ui, column, kSignals, signals_of(ui.scene()));
  seed_row(ui, column);
}

void damage_slider(Ui& ui, Rect& column) {
  const auto task = ui.scene().choice<Task>(kTask);
  if (task == Task::kDenoise) return image::noise_slider(ui, column);
  task == Task::kRecover ? labelled_control(ui, column, kSnr)
                         : control(ui, column, task == Task::kInpaint ? kRemoved : kGroups);
}

void take_scratcher(Ui& ui, bool scratching) {
  image::take_tool(ui, scratching);
  if (scratching && !ui.locks(image::kBrush)) ui.set({edit(image::kBrush, kScratchWidth)});
}

void scratch_tools(Ui& ui, Rect& column) {
  if (!image::can_draw(ui)) return;
  const bool scratching = image::holds_tool(ui);
  const Button buttons[]{
      {.id = "scratch", .text = "Scratch", .help = "Drag on the input to remove pixels", .on = scratching},
      {.id = "clear-scratches",
       .text = "Clear",
       .disabled = ui.scene().text(kScratches).empty(),
       .help = "Remove all scratches"}};
  const std::optional<int> clicked = button_row(ui, ui.control_room(column, kControlHeight, 10), buttons);
  if (clicked == 0) take_scratcher(ui, !scratching);
  if (clicked == 1) ui.set({edit(kScratches, "")});
  if (scratching) control(ui, column, image::kBrush);
}

void damage_section(Ui& ui, Rect& column) {
  if (!has_picture(ui)) return;
  damage_slider(ui, column);
  inpaints(ui) ? scratch_tools(ui, column) : control(ui, column, image::kRotate);
}

void learning_section(Ui& ui, Rect& column) {
  if (!offers_any(ui, {&kMethod, &kCoder, &kAtoms, &kIterations, &kSparsity})) return;
  heading(ui, column, "Learn");
  control(ui, column, kMethod);
  if (uses_coder(ui)) labelled_control(ui, column, kCoder, kCoderLabels[ui.scene().choice(kCoder)]);
  automatic_slider(ui, column, kAtoms, atoms_of(ui.scene()));
  if (get_playback_method(ui.scene()) != Method::kFixed)
    automatic_slider(ui, column, kIterations, iterations_of(ui.scene()));
  sparsity_controls(ui, column);
}

void picking_sliders(Ui& ui, Rect& column, const DictionaryModel& model) {
  const Findings* findings = model.findings();
  if (findings == nullptr) return;
  if (findings->view() == View::kAtom)
    slider(ui, column, kAtom, {1.0 * atoms_of(findings->scene), findings->picked_atom() + 1.0});
  if (findings->view() == View::kPatch) control(ui, column, kPatchX), control(ui, column, kPatchY);
}

void more_options(Ui& ui, Rect& column) {
  if (has_picture(ui)) {
    // Atoms span all three channels, so the two colour spaces are one choice.
    const bool colour = ui.scene().choice<image::Color>(image::kColor) != image::Color::kGrey;
    if (ui.offers(image::kColor.key) &&
        checkbox(ui, column, "color", "In colour", "Learns atoms of 8 × 8 × 3.", colour,
                 ui.locks(image::kColor))) {
      ui.set({edit(image::kColor, colour ? "grey" : "rgb")});
    }
    labelled_control(ui, column, image::kNoise);
    if (inpaints(ui)) image::noise_slider(ui, column), control(ui, column, image::kRotate);
    control(ui, column, kEstimate);
    seed_row(ui, column);
    image::source_options(ui, column);
    image::picture_options(ui, column);
  }
  control(ui, column, kWorkers);
  labelled_control(ui, column, kTheme);
}

}  // namespace svdlab::dictionary
