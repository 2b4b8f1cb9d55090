// What decides a course of learning, taken from a scene. A setting that has no effect is left at zero.
#pragma once

#include "core/image/geometry.hpp"
#include "core/sparse/options.hpp"
#include "web/labs/dictionary/model/params.hpp"
#include "web/labs/image/model/spec.hpp"

namespace svdlab::dictionary {

using sparse::Coder;
using sparse::Method;

// Where the signals come from.
struct Material {
  Task task = Task::kDenoise;
  std::uint32_t seed = 0;
  image::Spec spec;
  bool colour = false;
  float removed = 0;
  std::string scratches;
  int signals = 0, groups = 0;
  bool on_lines = false;
  float noise = 0;  // of planted signals, as a share of their amplitude

  bool is_picture() const { return task == Task::kDenoise || task == Task::kInpaint; }
  int channels() const { return colour ? 3 : 1; }
  // A signal as a small picture, in each channel.
  Size tile() const;
  int length() const { return tile().width * tile().height * channels(); }
};

struct Setup {
  Material material;
  Method method = Method::kKsvd;
  sparse::Coding coding;
  int atoms = 0;
  float noise = 0;  // that the picture is taken to have
  int sample = 0;   // the most signals to train on
  int stride = 1;   // between the patches of the result
};

// A moment of learning: after some whole iterations, and some atoms of the next.
struct Position {
  int iteration = 0, atom = 0;
  bool operator==(const Position&) const = default;
};

// Without noise there is no bound to code to, so patches are coded as if the noise had this level.
inline constexpr float kStandInNoise = 10.0F / 255;

// How long one job should take, in microseconds: a pause or an edit waits for two.
inline constexpr double kSlice = 30'000;

Material material_of(const Scene& scene);
Setup setup_of(const Scene& scene, Method method, float noise);

bool is_auto(const Scene& scene, const Param& param);
int atoms_of(const Scene& scene);
// The iteration count of the run of `get_playback_method`.
int iterations_of(const Scene& scene);
int signals_of(const Scene& scene);
// The most atoms in a code.
int sparsity_of(const Scene& scene);

// The method that runs beside the chosen one, where the signals are not patches.
Method get_comparison_method(const Scene& scene);
// The method whose run the playback controls and the status follow: the chosen one, unless that is the
// fixed DCT and a comparison run learns beside it.
Method get_playback_method(const Scene& scene);

// Where a run of `method` stops. It does not depend on the scene's own `method`.
Position get_training_goal(const Scene& scene, Method method);
// Where the run of `get_comparison_method` stops.
Position get_comparison_goal(const Scene& scene);

// A generous estimate of the microseconds that coding one signal takes. It decides the sample, so it is a
// formula: a clock would make results vary.
double coding_cost(const Setup& setup);

}  // namespace svdlab::dictionary
