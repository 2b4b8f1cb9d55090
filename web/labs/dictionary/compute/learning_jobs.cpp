// From the input, through the iterations, to the restored picture.
#include "core/analysis/error_curve.hpp"
#include "core/image/shrink.hpp"
#include "core/linalg/svd.hpp"
#include "core/sparse/encoder.hpp"
#include "core/sparse/learn.hpp"
#include "core/sparse/restore.hpp"
#include "core/sparse/synthetic.hpp"
#include "web/labs/dictionary/compute/compute.hpp"
#include "web/labs/dictionary/compute/workbench.hpp"
#include "web/labs/image/compute/render.hpp"
#include "web/labs/labs.hpp"

namespace svdlab::dictionary {
namespace {

// Less than this is the rounding of 8-bit values.
constexpr float kLeastNoise = 0.3F / 255;

// About the largest entry of a planted atom.
constexpr float kPlantedReach = 0.5F;

void append(std::vector<float>& values, const Matrix& more) {
  values.insert(values.end(), more.data(), more.data() + more.size());
}

Step step_of(const Setup& setup, const Training& training, const Matrix& dictionary) {
  Step step{.dictionary = encode(values_of(dictionary)),
            .mosaic = mosaic_of(dictionary, setup.material),
            .sampled = static_cast<int>(training.sampled),
            .signals = static_cast<int>(training.signals.count())};
  if (setup.material.task != Task::kRecover) return step;
  Matrix closest = sparse::planted_dictionary(setup.material.seed);
  const std::vector<sparse::Match> matches = sparse::match_atoms(closest, dictionary);
  for (int k = 0; k < closest.cols(); ++k) {
    const sparse::Match match = matches[k];
    closest.col(k) =
        dictionary.col(match.atom).normalized() * (match.recovered() ? std::copysign(1.0F, match.cosine) : 0);
    step.recovered += match.recovered();
  }
  step.matches = {image::signed_plane(closest, kPlantedReach)};
  return step;
}

float noise_of(const SurveyJob& job, const Pictures& pictures) {
  const image::Spec& spec = job.material.spec;
  const Matrix& first = *pictures.input[0];
  if (job.estimates && std::min(first.rows(), first.cols()) >= sparse::kPatchSide) {
    const float estimate = sparse::estimate_noise(pictures.channels());
    return estimate < kLeastNoise ? 0 : estimate;
  }
  if (spec.noise == image::Noise::kGaussian) return spec.amount;
  // Other damage counts as noise of the same energy.
  double error = 0;
  for (std::size_t c = 0; c < pictures.input.size(); ++c)
    error += squared_distance(*pictures.input[c], *pictures.clean[c]);
  return static_cast<float>(std::sqrt(error / first.size() / pictures.input.size()));
}

// Returns ‖result − clean‖² over the entries at which `known` is 0.
double compute_filled_error(const MatrixView& result, const MatrixView& clean, const MatrixView& known) {
  return sparse::energy_of(Matrix((result - clean).array() * (1 - known.array())));
}

}  // namespace

SurveyJob::Result compute(const SurveyJob& job, Memo& memo) {
  const Material& material = job.material;
  if (material.task == Task::kPoints) return {.points = values_of(made_signals(material, material.signals))};
  if (material.task == Task::kRecover)
    return {{image::signed_plane(sparse::planted_dictionary(material.seed), kPlantedReach)}};
  const Pictures pictures = pictures_of(material, memo);
  SurveyJob::Result result{.noise = noise_of(job, pictures)};
  for (std::size_t c = 0; c < pictures.input.size(); ++c) {
    const Shared<Matrix> damaged = pictures.damaged(c);
    result.input.push_back(image::to_plane(*damaged, 0, 1));
    result.error += squared_distance(*damaged, *pictures.clean[c]);
    result.clean_squared_norm += sparse::energy_of(*pictures.clean[c]);
  }
  if (pictures.known) result.missing_pixel_count = static_cast<int>((pictures.known->array() == 0).count());
  return result;
}

Step compute(const StartJob& job, Memo& memo) {
  const Shared<Training> training = training_of(job.setup, memo);
  return step_of(job.setup, *training, dictionary_at(job.setup, {}, memo));
}

Bytes compute(const CodeJob& job, Memo& memo) {
  const Shared<Training> training = training_of(job.setup, memo);
  const sparse::Signals& signals = training->signals;
  const Index first = signals.count() * job.shard / job.shards,
              end = signals.count() * (job.shard + 1) / job.shards;
  const Matrix dictionary = dictionary_at(job.setup, {job.iteration}, memo);
  return encode(
      sparse::Encoder(dictionary, job.setup.coding, signals.has_gaps()).encode(signals, first, end - first));
}

Step compute(const UpdateJob& job, Memo& memo) {
  const Shared<Training> training = training_of(job.setup, memo);
  const sparse::Codes codes = given_codes(job.shards, memo);
  sparse::Improvement improved = sparse::improve(
      training->signals, dictionary_at(job.setup, {job.iteration}, memo), codes, job.setup.method, job.atoms);
  const auto root_mean = [&](double error) {
    return std::sqrt((error + training->quiet_error) / std::max(training->entries, 1.0));
  };
  Step step = step_of(job.setup, *training, improved.dictionary);
  step.coded_error = root_mean(improved.coded_error), step.updated_error = root_mean(improved.updated_error);
  step.atoms_per_signal = static_cast<double>(codes.atoms.size()) / training->sampled;
  step.uses = std::move(improved.uses);
  for (Index i = 0; job.setup.material.task == Task::kPoints && i < codes.count(); ++i) {
    step.owners.push_back(codes.starts[i + 1] > codes.starts[i] ? codes.atoms[codes.starts[i]] : 0);
  }
  return step;
}

RestoreJob::Result compute(const RestoreJob& job, Memo& memo) {
  const Setup& setup = job.setup;
  const Pictures pictures = pictures_of(setup.material, memo);
  // Without noise, inpainting keeps the known pixels, while denoising shows what the atoms alone can do.
  const float weight = pictures.known    ? (setup.noise > 0 ? 0 : INFINITY)
                       : setup.noise > 0 ? sparse::noisy_weight(setup.noise)
                                         : 0;
  const sparse::Restored restored =
      sparse::restore(pictures.channels(), dictionary_at(setup, job.position, memo),
                      {setup.coding, setup.stride, weight}, job.corner, job.size);
  RestoreJob::Result result{.unreached = restored.unreached};
  for (std::size_t c = 0; c < restored.channels.size(); ++c) {
    const Matrix& tile = restored.channels[c];
    result.planes.push_back(image::to_plane(tile, 0, 1));
    const auto get_block = [&](const Matrix& matrix) {
      return matrix.block(job.corner.y, job.corner.x, tile.rows(), tile.cols());
    };
    const MatrixView clean = get_block(*pictures.clean[c]);
    result.error += squared_distance(tile, clean);
    if (pictures.known) result.filled_error += compute_filled_error(tile, clean, get_block(*pictures.known));
    if (job.with_values) append(result.values, tile);
  }
  return result;
}

TruncationJob::Result compute(const TruncationJob& job, Memo& memo) {
  const Pictures pictures = pictures_of(job.material, memo);
  const Matrix& input = *pictures.input[0];
  Svd svd(input);
  const Matrix truncation = truncate(input, svd, job.rank, {0, input.cols()});
  return {{image::to_plane(truncation, 0, 1)}, squared_distance(truncation, *pictures.clean[0])};
}

ArraysJob::Result compute(const ArraysJob& job, Memo& memo) {
  const Material& material = job.material;
  ArraysJob::Result result;
  if (material.task == Task::kRecover) append(result.clean, sparse::planted_dictionary(material.seed));
  if (!material.is_picture()) {
    append(result.input, made_signals(material, material.signals));
    return result;
  }
  const Pictures pictures = pictures_of(material, memo);
  for (std::size_t c = 0; c < pictures.input.size(); ++c)
    append(result.clean, *pictures.clean[c]), append(result.input, *pictures.damaged(c));
  if (pictures.known) append(result.known, *pictures.known);
  return result;
}

std::vector<Handler> handlers() {
  return handlers_for<SurveyJob, StartJob, CodeJob, UpdateJob, RestoreJob, TruncationJob, ArraysJob, AtomJob,
                      PatchJob, SweepJob>();
}

}  // namespace svdlab::dictionary
