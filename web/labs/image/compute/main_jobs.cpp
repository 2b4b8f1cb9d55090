// The pictures and factors themselves.
#include "core/image/shrink.hpp"
#include "web/labs/image/compute/compute.hpp"
#include "web/labs/image/compute/pipeline.hpp"
#include "web/labs/image/compute/render.hpp"

namespace svdlab::image {
namespace {

template <class Dense>
std::vector<float> values_of(const Dense& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

void blank_gaps(Plane& plane, const Mask& observed, std::uint8_t shade) {
  for (Index i = 0; i < observed.size(); ++i) {
    if (!observed(i)) plane.shades[i] = shade;
  }
}

}  // namespace

Rendering compute(const InputJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Shared<Matrix> clean = pipeline.clean();
  Rendering rendering = render(*pipeline.input(), *clean, job.subject);
  blank_gaps(rendering.plane, *pipeline.observed(), 0);
  return rendering;
}

std::vector<float> compute(const SpectrumJob& job, Memo& memo) {
  return values_of(Pipeline(job.subject, memo).svd()->values());
}

std::optional<std::vector<float>> compute(const ValuesJob& job, Memo& memo) {
  constexpr double kEntriesPerSlice = 30e6;
  Pipeline pipeline(job.subject, memo);
  const auto search = memo.get("values", job, [&] { return ChainSearch(*pipeline.input()); });
  const std::vector<double>* chain = search->advance(kEntriesPerSlice);
  if (chain == nullptr) return std::nullopt;
  memo.forget("values");
  return values_of(BidiagonalSvd(*chain).values());
}

ResultJob::Result compute(const ResultJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Shared<Matrix> clean = pipeline.clean(), input = pipeline.input();
  // Before the planes are made, so that they do not split the heap's room for it.
  pipeline.svd();
  const auto blank = [&] { return Plane{size_of(*input), Bytes(input->size())}; };
  ResultJob::Result result{{blank()}, blank()};
  for_each_strip(input->cols(), [&](Range strip) {
    const Matrix values = pipeline.result(job.selection, strip);
    const Rendering part = render(values, columns_of(*clean, strip), job.subject);
    const Index start = strip.first * values.rows();
    result.rendering.error += part.error;
    std::ranges::copy(part.plane.shades, &result.rendering.plane.shades[start]);
    std::ranges::copy(signed_plane(columns_of(*input, strip), kLeftOutRange, &values).shades,
                      &result.left_out.shades[start]);
  });
  blank_gaps(result.left_out, *pipeline.observed(), 128);
  return result;
}

std::optional<bool> compute(const VectorsJob& job, Memo& memo) {
  return advance_vectors(*Pipeline(job.subject, memo).svd(), kLargestSide) ? std::optional(true)
                                                                           : std::nullopt;
}

ProbeJob::Result compute(const ProbeJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const auto [x, y] = job.pixel;
  const Shared<Mask> observed = pipeline.observed();
  return {(*pipeline.clean())(y, x), (*pipeline.input())(y, x), pipeline.result(job.selection, {x, 1})(y),
          observed->size() == 0 || (*observed)(y, x)};
}

std::vector<float> compute(const ArraysJob& job, Memo& memo) {
  using enum ArraysJob::Array;
  Pipeline pipeline(job.subject, memo);
  const std::shared_ptr<Svd> svd = pipeline.svd();
  if (job.array == kClean) return values_of(*pipeline.clean());
  if (job.array == kInput) return values_of(*pipeline.input());
  if (job.array == kResult) return values_of(pipeline.result(job.selection));
  if (job.array == kObserved) return values_of(Matrix(pipeline.observed()->cast<float>()));
  svd->extend(svd->values().size());
  return values_of(job.array == kU ? Matrix(svd->u()) : Matrix(svd->v().transpose()));
}

}  // namespace svdlab::image
