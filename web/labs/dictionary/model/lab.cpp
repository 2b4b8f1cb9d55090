// Describes the lab to the session.
#include <array>

#include "web/labs/dictionary/model/dictionary_model.hpp"
#include "web/labs/labs.hpp"

namespace svdlab::dictionary {
namespace {

std::vector<const Param*> get_outdated_params(const Scene& before, const Scene& after) {
  std::vector<const Param*> params;
  if (before.differs_in(after, std::array{&image::kSource, &kUrl}))
    params = {&image::kStrokes, &kScratches, &kPause, &kPauseAtom, &kAtom};
  if (before.text(kTask) == after.text(kTask)) return params;
  params.insert(params.end(), {&kPause, &kPauseAtom, &kAtom, &kAtoms, &kSparsity, &kIterations, &kSignals});
  // Inpainting starts without the noise that was added for denoising. Listing it again afterwards restores
  // it.
  const bool ends_noiseless_inpainting =
      before.choice<Task>(kTask) == Task::kInpaint && after.text(image::kNoise) == "none";
  if (after.choice<Task>(kTask) == Task::kInpaint || ends_noiseless_inpainting)
    params.insert(params.end(), {&image::kNoise, &kEstimate});
  return params;
}

std::vector<std::string> get_data_names(const Scene& scene) { return {image::spec_of(scene).source.data}; }

std::vector<const Param*> list_params() {
  using namespace image;
  std::vector<const Param*> params(std::begin(kOwnParams), std::end(kOwnParams));
  params.insert(
      params.end(),
      {&kSource,  &kSize,  &kColor, &kSide,   &kEnlarge, &kBackground, &kPitch,  &kMissing,    &kStrays,
       &kStrokes, &kUsers, &kItems, &kTastes, &kUnrated, &kTable,      &kNoise,  &kNoiseLevel, &kSpecks,
       &kRotate,  &kTool,  &kBrush, &kShade,  &kTint,    &kSoft,       &kOutline});
  return params;
}

std::unique_ptr<Model> make_model() { return std::make_unique<DictionaryModel>(); }

}  // namespace

Lab lab() {
  static const std::vector<const Param*> params = list_params();
  return {.key = "dictionary",
          .title = "Dictionary",
          .params = params,
          .source = &image::kSource,
          .get_outdated_params = get_outdated_params,
          .data_names = get_data_names,
          .make_model = make_model};
}

}  // namespace svdlab::dictionary
