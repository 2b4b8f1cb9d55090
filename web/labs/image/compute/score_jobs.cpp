// How close a result comes to the clean picture.
#include <cmath>

#include "core/analysis/error_curve.hpp"
#include "core/analysis/ssim.hpp"
#include "core/completion/baseline.hpp"
#include "core/image/dot_repair.hpp"
#include "core/image/rotate.hpp"
#include "web/labs/image/compute/compute.hpp"
#include "web/labs/image/compute/pipeline.hpp"
#include "web/labs/image/compute/render.hpp"

namespace svdlab::image {
namespace {

// An error e in luma adds e to each of R, G and B, on top of what the chroma errors add. So the squared error
// in RGB is 3·‖e + shift‖² + rest, where `shift` is the mean of those three additions.
struct ChromaEffect {
  Matrix shift;
  double rest = 0;

  std::size_t bytes() const { return bytes_held(shift); }
};

ChromaEffect chroma_effect(const Memo& memo, const Matrix& like) {
  const auto cb = decode<std::vector<float>>(memo.data[1]), cr = decode<std::vector<float>>(memo.data[2]);
  ChromaEffect effect{Matrix(like.rows(), like.cols())};
  for (Index i = 0; i < like.size(); ++i) {
    const auto [r, g, b] = from_ycbcr(0, cb[i], cr[i]);
    const float mean = effect.shift(i) = (r + g + b) / 3;
    effect.rest += (r - mean) * (r - mean) + (g - mean) * (g - mean) + (b - mean) * (b - mean);
  }
  return effect;
}

struct CurveState {
  Matrix target;  // for luma, the clean picture less the shift
  Vector terms;
  Index done = 0;
  double rest = 0;

  std::size_t bytes() const { return bytes_held(target); }
};

// error_curve() subtracts terms of size ‖N‖², which is its last entry, so an entry far below that has few
// correct digits. Measures those entries directly: they decide whether a rank is exact.
void remeasure_small_errors(std::vector<double>& curve, const Matrix& input, const Matrix& target, Svd& svd) {
  const double min_reliable_error = 1e-3 * curve.back();
  for (Index rank = 0; rank < std::ssize(curve); ++rank) {
    if (curve[rank] >= min_reliable_error) continue;
    curve[rank] = 0;
    for_each_strip(input.cols(), [&](Range strip) {
      curve[rank] += squared_distance(truncate(input, svd, rank, strip), columns_of(target, strip));
    });
  }
}

}  // namespace

std::optional<std::vector<double>> compute(const CurveJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const std::shared_ptr<Svd> svd = pipeline.svd();
  const Shared<Matrix> clean = pipeline.clean();
  const Index count = svd->values().size();
  const bool mixes = job.subject.band == Band::kLuma;
  if (!mixes && !is_disturbed(job.subject.spec)) return error_curve(svd->values(), Vector(), 0);

  const auto state = pipeline.remember("curve", job, [] { return CurveState(); });
  if (state->done == 0) {
    state->terms.resize(count);
    if (mixes) {
      const ChromaEffect effect = chroma_effect(memo, *clean);
      state->target = *clean - effect.shift;
      state->rest = effect.rest;
    }
  }
  constexpr Index kTermsPerSlice = 64;
  const Shared<Matrix> input = pipeline.input();
  const Matrix& target = mixes ? state->target : *clean;
  const Vector terms = noise_terms(*input, target, *svd, state->done, kTermsPerSlice);
  state->terms.segment(state->done, terms.size()) = terms;
  state->done += terms.size();
  if (state->done < count) return std::nullopt;

  std::vector<double> curve = error_curve(svd->values(), state->terms, squared_distance(*input, target));
  remeasure_small_errors(curve, *input, target, *svd);
  for (double& error : curve) error = mixes ? 3 * error + state->rest : error;
  *state = {};
  return curve;
}

std::vector<float> compute(const ChromaErrorJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Shared<Matrix> clean = pipeline.clean();
  std::vector<float> error(clean->size());
  Eigen::Map<Matrix>(error.data(), clean->rows(), clean->cols()) = pipeline.result({job.rank}) - *clean;
  return error;
}

double compute(const RgbErrorJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Shared<Matrix> clean = pipeline.clean();
  const auto effect = pipeline.remember("chroma", encode(job.subject, job.chroma_rank),
                                        [&] { return chroma_effect(memo, *clean); });
  double error = effect->rest;
  for_each_strip(clean->cols(), [&](Range strip) {
    error += 3 * squared_distance(pipeline.result(job.selection, strip),
                                  columns_of(*clean, strip) - columns_of(effect->shift, strip));
  });
  return error;
}

double compute(const SsimJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Shared<Matrix> clean = pipeline.clean();
  const Index windows = clean->cols() - kSsimWindow + 1;
  const Spec& spec = job.subject.spec;
  const auto undo_turn = [&](Matrix values) -> Matrix {
    if (spec.turn == 0) return values;
    return turn(std::move(values), -spec.turn, spec.turn_seed);
  };
  double mean = windows > 0 ? 0 : NAN;
  for_each_strip(windows, [&](Range strip) {
    const Range covered{strip.first, strip.count + kSsimWindow - 1};
    const Matrix result = undo_turn(pipeline.result(job.selection, covered));
    const std::optional<double> value = spec.turn == 0 ? ssim(result, columns_of(*clean, covered))
                                                       : ssim(result, undo_turn(columns_of(*clean, covered)));
    mean += value.value_or(NAN) * strip.count / windows;
  });
  return mean;
}

DotScore compute(const DotsJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Spec& spec = job.subject.spec;
  return score_dots(pipeline.result(job.selection), *pipeline.clean(), job.selection.level,
                    spec.source.pattern, pipeline.source_size(), spec.rotate);
}

std::optional<CompletionJob::Result> compute(const CompletionJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Completion* state = pipeline.advance_completion(job.rank);
  if (state == nullptr) return std::nullopt;
  const auto error = [&](const Matrix& prediction) {
    return held_out_rmse(prediction, *pipeline.clean(), state->observed).value_or(NAN);
  };
  return CompletionJob::Result{error(state->estimate), error(*pipeline.input()), state->iterations,
                               state->status == CompletionStatus::kConverged};
}

}  // namespace svdlab::image
