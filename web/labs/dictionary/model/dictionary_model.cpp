#include "web/labs/dictionary/model/dictionary_model.hpp"

#include <algorithm>

namespace svdlab::dictionary {
namespace {

// A preview takes every fourth patch each way, and follows every fifth iteration.
constexpr int kPreviewStride = 4, kPreviewEvery = 5;
// A first preview that takes longer does not hold up its scene.
constexpr double kLongestSketch = 2.5 * kSlice;
constexpr int kSweepSignals = 2000;
// Each worker holds the picture twice over in floats, so a larger one gets only one.
constexpr int kMostSharedValues = 9'000'000;

image::Target target_of(const Material& material) {
  return {material.spec, material.colour ? image::Color::kRgb : image::Color::kGrey, 0, false};
}

std::optional<Crew> crew_for(Jobs& jobs, const Scene& scene, const Material& material, Priority priority) {
  Crew crew{jobs, nullptr, scene.integer(kWorkers), priority};
  if (!material.is_picture() || material.spec.source.origin != image::Origin::kData) return crew;
  crew.source = jobs.data(material.spec.source.data);
  return crew.source ? std::optional(crew) : std::nullopt;
}

Sweep sweep_for(const Setup& setup) {
  Sweep sweep{{16, 32, 64, 128, 256, 512}, {1, 2, 4, 8}};
  if (setup.material.task == Task::kRecover) sweep = {{20, 30, 40, 50, 70, 100}, {1, 2, 3, 5}};
  if (setup.material.task == Task::kPoints) sweep = {{1, 2, 3, 4, 6, 8}, {1, 2}};
  if (setup.method == Method::kKmeans) sweep.sparsities = {1};
  return sweep;
}

}  // namespace

bool DictionaryModel::show(const Scene& scene, Jobs& jobs) {
  const Material material = material_of(scene);
  const std::optional<Crew> crew = crew_for(jobs, scene, material, Priority::kNow);
  const auto survey = crew ? jobs.get(SurveyJob{material, scene.flag(kEstimate)}, crew->place(0)) : nullptr;
  if (!survey) return false;
  // Old pictures may stand in, faded, only for the same source.
  const auto origin = [](const Material& m) { return encode(m.task, m.spec.source, m.colour); };
  if (origin(material) != origin(found_.material)) found_ = {};
  if (encode(material) != encode(found_.material)) found_.svd.psnr = NAN;
  found_.scene = scene, found_.material = material, found_.survey = survey;
  found_.reached = false;
  found_.result.psnr = found_.dct.psnr = found_.filled_psnr = NAN;
  found_.atom.stale = found_.patch.stale = found_.mosaic.stale = true;

  const auto method = scene.choice<Method>(kMethod);
  found_.course.follow(setup_of(scene, method, survey->noise));
  found_.rival.follow(setup_of(scene, get_comparison_method(scene), survey->noise));
  cosines_ = setup_of(scene, Method::kFixed, survey->noise);
  found_.sweep = sweep_for(found_.course.setup());
  preview_position_.reset();
  return true;
}

bool DictionaryModel::sketch(Jobs& jobs) {
  const std::optional<Crew> now = crew(jobs, Priority::kNow);
  if (!now || !found_.material.is_picture() || !found_.can_learn() || found_.course.position() != Position())
    return true;
  const Setup setup = preview_setup();
  const double patches = 1.0 * found_.size().width * found_.size().height / (setup.stride * setup.stride);
  if (patches * coding_cost(setup) > kLongestSketch) return true;
  const bool has_atoms = found_.course.advance(*now, {});
  return preview(*now) && has_atoms;
}

std::optional<Crew> DictionaryModel::crew(Jobs& jobs, Priority priority) const {
  if (findings() == nullptr) return std::nullopt;
  std::optional<Crew> crew = crew_for(jobs, found_.scene, found_.material, priority);
  if (crew && found_.material.is_picture() &&
      found_.size().width * found_.size().height * found_.material.channels() > kMostSharedValues)
    crew->workers = 1;
  return crew;
}

Shared<Restoration> DictionaryModel::restore(const Crew& crew, Restorer& restorer, bool with_values) const {
  const Course& course = found_.course;
  return restorer.ask(crew, {course.setup(), course.position(), {}, found_.size(), with_values},
                      course.current());
}

void DictionaryModel::refine(Jobs& jobs) {
  const std::optional<Crew> now = crew(jobs, Priority::kNow);
  if (!now || !found_.can_learn()) return;
  found_.reached = found_.course.advance(*now, get_training_goal(found_.scene, found_.course.setup().method));
  if (const Shared<Step>& step = found_.course.current())
    found_.mosaic.update(picture_of(part_of(step, step->mosaic)));
  if (found_.reached) inspect(*now);
  if (!found_.material.is_picture()) {
    found_.reached &= found_.rival.advance(*now, get_comparison_goal(found_.scene));
  } else if (found_.reached) {
    const Shared<Restoration> result = restore(*now, result_, false);
    found_.restored_share = result_.progress();
    if (!result) return;
    found_.result = {picture_of(result->planes), found_.psnr(result->error)};
    found_.filled_psnr = found_.compute_filled_psnr(result->filled_error);
    found_.unreached = result->unreached;
    compare({jobs, now->source, now->workers, Priority::kNext});
  }
  if (found_.reached && found_.view() == View::kSweep)
    ask_sweep({jobs, now->source, now->workers, Priority::kNext});
}

void DictionaryModel::inspect(const Crew& crew) {
  Course& course = found_.course;
  if (found_.view() == View::kAtom)
    found_.atom.update(course.inspect(crew, found_.inspected_iteration(), found_.picked_atom()));
  if (found_.view() == View::kPatch) {
    found_.patch.update(crew.jobs.get(PatchJob{course.setup(), course.position(), found_.picked_patch()},
                                      crew.place(0, course.current())));
  }
}

void DictionaryModel::compare(const Crew& crew) {
  if (found_.course.setup().method == Method::kFixed) {
    found_.dct = found_.result;
  } else if (const auto dct = dct_.ask(crew, {cosines_, {}, {}, found_.size()}, nullptr)) {
    found_.dct = {picture_of(dct->planes), found_.psnr(dct->error)};
  }
  if (found_.material.task == Task::kDenoise && std::isnan(found_.svd.psnr)) ask_svd(crew.jobs);
}

void DictionaryModel::ask_svd(Jobs& jobs) {
  const image::Target target = target_of(found_.material);
  const std::optional<image::Decomposition> decomposition =
      image::request_decomposition(jobs, target, Priority::kNext);
  const std::vector<double> curve = image::ask_curve(jobs, target, Priority::kNext);
  if (!decomposition || curve.empty()) return;
  const int rank = decomposition->compute_truncation_curve(curve).best_rank;
  found_.svd_rank = rank;
  if (found_.material.spec.source.ratings.missing > 0) {
    if (const auto result = jobs.get(TruncationJob{found_.material, rank}, {.priority = Priority::kNext}))
      found_.svd = {picture_of(part_of(result, result->planes)), found_.psnr(result->error)};
    return;
  }
  image::PerBand<image::Rendering> renderings;
  for (const auto& result : image::ask_all(jobs, target, Priority::kNext, [&](const image::Subject& subject) {
         return image::ResultJob{subject, {rank}};
       })) {
    renderings.push_back(part_of(result, result->rendering));
  }
  if (renderings.empty()) return;
  found_.svd = {image::picture_of(renderings, target),
                decomposition->compute_result_psnr(image::total_error(renderings), {rank})};
}

void DictionaryModel::ask_sweep(const Crew& crew) {
  auto& [sizes, sparsities, cells] = found_.sweep;
  Setup setup = found_.course.setup();
  setup.sample = setup.material.is_picture() ? kSweepSignals : setup.material.signals;
  if (setup.coding.coder == Coder::kBp || setup.coding.coder == Coder::kFocuss)
    setup.coding.coder = Coder::kOmp;
  cells.clear();
  for (const int sparsity : sparsities) {
    for (const int size : sizes) {
      setup.atoms = size, setup.coding = {setup.coding.coder, sparsity};
      cells.push_back(
          crew.jobs.get(SweepJob{setup}, crew.place(static_cast<int>(cells.size()) % crew.workers)));
    }
  }
}

Setup DictionaryModel::preview_setup() const {
  Setup setup = found_.course.setup();
  setup.stride = std::min(sparse::kPatchSide, setup.stride * kPreviewStride);
  return setup;
}

bool DictionaryModel::preview(const Crew& crew) {
  const Course& course = found_.course;
  const bool due =
      !found_.reached && course.position().iteration % kPreviewEvery == 0 && preview_.progress() == 1;
  if (!preview_position_ || due) previewed_ = course.current(), preview_position_ = course.position();
  const auto picture =
      preview_.ask(crew, {preview_setup(), *preview_position_, {}, found_.size()}, previewed_);
  if (picture) found_.result.picture = picture_of(picture->planes);
  return picture != nullptr;
}

void DictionaryModel::decorate(Jobs& jobs) {
  thumbnails_.ask(jobs, Priority::kNow);
  const std::optional<Crew> now = crew(jobs, Priority::kNow);
  if (now && found_.material.is_picture() && found_.can_learn() && std::isnan(found_.result.psnr))
    preview(*now);
}

std::optional<std::vector<File>> DictionaryModel::arrays(Jobs& jobs) {
  const Material& material = found_.material;
  const std::optional<Crew> next = crew(jobs, Priority::kNext);
  if (!next) return std::nullopt;
  const auto given = jobs.get(ArraysJob{material}, next->place(0));
  if (!given) return std::nullopt;
  std::vector<File> files;
  const auto add_matrix = [&](const char* name, const std::vector<float>& values) {
    const int shape[]{material.length(), static_cast<int>(values.size()) / material.length()};
    if (!values.empty()) files.push_back(npy_file(name, shape, values));
  };
  if (found_.can_learn())
    add_matrix("dictionary", decode<std::vector<float>>(found_.course.current()->dictionary));
  if (!material.is_picture()) {
    add_matrix("planted", given->clean);
    add_matrix("input", given->input);
    return files;
  }
  const Shared<Restoration> result = found_.can_learn() ? restore(*next, values_, true) : nullptr;
  if (found_.can_learn() && !result) return std::nullopt;
  const int sides[]{found_.size().height, found_.size().width, 3};
  const auto shape = std::span(sides).first(material.colour ? 3 : 2);
  files.push_back(npy_file("clean", shape, given->clean));
  files.push_back(npy_file("input", shape, given->input));
  files.push_back(npy_file("reconstruction", shape, result ? result->values : given->input));
  if (!given->known.empty()) files.push_back(npy_file("known", shape.first(2), given->known));
  values_ = {};
  return files;
}

void DictionaryModel::write_report(Report& report) const { write_results_report(found_, report); }

}  // namespace svdlab::dictionary
