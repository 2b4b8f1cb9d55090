#include "web/labs/dictionary/model/setup.hpp"

#include <algorithm>

namespace svdlab::dictionary {
namespace {

// In microseconds, for coding the training sample once. Beyond it the sample shrinks, and the result's
// patches move apart.
constexpr double kTrainingBudget = 400'000;

// Filling a gap needs a closer fit than removing noise does.
constexpr float kLeastInpaintingNoise = 5.0F / 255;

int number_or(const Scene& scene, const Param& param, int automatic) {
  return is_auto(scene, param) ? automatic : scene.integer(param);
}

// The DCT's atoms are fixed, so one iteration measures its error.
int get_iteration_count(const Scene& scene, Method method) {
  if (method == Method::kFixed) return 1;
  return number_or(scene, kIterations, scene.choice<Task>(kTask) == Task::kRecover ? 80 : 10);
}

}  // namespace

Size Material::tile() const {
  if (is_picture()) return {sparse::kPatchSide, sparse::kPatchSide};
  return task == Task::kRecover ? Size{4, 5} : Size{1, 2};
}

bool is_auto(const Scene& scene, const Param& param) { return scene.choice(param) == 0; }

int atoms_of(const Scene& scene) {
  const int automatic[]{256, 256, 50, scene.integer(kGroups)};
  return number_or(scene, kAtoms, automatic[scene.choice(kTask)]);
}

int iterations_of(const Scene& scene) { return get_iteration_count(scene, get_playback_method(scene)); }

int signals_of(const Scene& scene) {
  return number_or(scene, kSignals, scene.choice<Task>(kTask) == Task::kRecover ? 1500 : 300);
}

int sparsity_of(const Scene& scene) {
  constexpr int kAutomatic[]{sparse::kMostAtomsInCode, 10, 3, 1};
  return number_or(scene, kSparsity, kAutomatic[scene.choice(kTask)]);
}

Method get_comparison_method(const Scene& scene) {
  if (scene.choice<Method>(kMethod) != Method::kKsvd) return Method::kKsvd;
  return scene.choice<Task>(kTask) == Task::kPoints ? Method::kKmeans : Method::kMod;
}

Method get_playback_method(const Scene& scene) {
  const auto method = scene.choice<Method>(kMethod);
  const bool has_comparison_run = !Material{scene.choice<Task>(kTask)}.is_picture();
  return method == Method::kFixed && has_comparison_run ? get_comparison_method(scene) : method;
}

Position get_training_goal(const Scene& scene, Method method) {
  const int last = get_iteration_count(scene, method);
  const int iteration = std::min(last, number_or(scene, kPause, last));
  if (iteration == last) return {last};
  const int atom = scene.integer(kPauseAtom);
  // MOD moves all atoms at once.
  const bool completes = atom >= atoms_of(scene) || (atom > 0 && method == Method::kMod);
  return completes ? Position{iteration + 1} : Position{iteration, atom};
}

Position get_comparison_goal(const Scene& scene) {
  const Position goal = get_training_goal(scene, get_playback_method(scene));
  // MOD cannot stop inside an iteration, so it stays at the start of that iteration.
  return get_comparison_method(scene) == Method::kMod ? Position{goal.iteration} : goal;
}

Material material_of(const Scene& scene) {
  Material material{scene.choice<Task>(kTask), static_cast<std::uint32_t>(scene.number(kSeed))};
  if (material.is_picture()) {
    material.spec = image::spec_of(scene);
    material.colour = image::color_of(scene) != image::Color::kGrey;
  } else {
    material.signals = signals_of(scene);
  }
  if (material.task == Task::kInpaint)
    material.removed = scene.number(kRemoved) / 100, material.scratches = scene.text(kScratches);
  if (material.task == Task::kPoints)
    material.groups = scene.integer(kGroups), material.on_lines = scene.choice(kCloud) == 0;
  if (material.task == Task::kRecover && scene.choice(kSnr) > 0)
    material.noise = std::pow(10, -scene.number(kSnr) / 20);
  return material;
}

double coding_cost(const Setup& setup) {
  const auto [coder, sparsity, tolerance] = setup.coding;
  const double length = setup.material.length() / 64.0, atoms = std::max(setup.atoms, 32) / 256.0;
  // The tighter the bound, the more atoms a patch takes.
  const double steps =
      tolerance > 0 ? std::min<double>(sparsity, 0.7 + 0.15 / std::sqrt(tolerance)) : sparsity;
  const double per_step = setup.material.task == Task::kInpaint ? 0.2 + 1.2 * length : 0.1 + 0.015 * steps;
  const double greedy = atoms * (0.7 * length + steps * per_step);
  if (coder == Coder::kFocuss) return 30 + 500 * length * length * (0.5 + atoms / 2);
  if (coder == Coder::kBp)
    return tolerance > 0 ? 5 + 12 * greedy : 10 + 250 * length * length * (0.5 + atoms / 2);
  return 0.1 + greedy;
}

Setup setup_of(const Scene& scene, Method method, float noise) {
  Setup setup{
      material_of(scene), method, {scene.choice<Coder>(kCoder), sparsity_of(scene)}, atoms_of(scene), noise};
  const Material& material = setup.material;
  const bool inpaints = material.task == Task::kInpaint;
  if (material.is_picture() && is_auto(scene, kSparsity)) {
    const float level = inpaints ? std::max(noise, kLeastInpaintingNoise) : noise > 0 ? noise : kStandInNoise;
    setup.coding.tolerance = sparse::noise_tolerance(level, material.channels());
  }
  if (method == Method::kKmeans) setup.coding.coder = Coder::kNearest, setup.coding.sparsity = 1;
  setup.sample = material.signals;
  if (!material.is_picture()) return setup;
  const double affordable = kTrainingBudget / coding_cost(setup);
  const int most = sparse::kTrainingPatches / (inpaints || material.colour ? 3 : 1);
  setup.sample = affordable >= most ? most : std::max(500, static_cast<int>(affordable / 500) * 500);
  setup.stride = std::clamp(static_cast<int>(std::sqrt(sparse::kTrainingPatches / affordable) + 0.3), 1, 6);
  return setup;
}

}  // namespace svdlab::dictionary
