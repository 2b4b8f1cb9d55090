// What the views beyond "side by side" need.
#include <algorithm>
#include <cmath>

#include "core/bases/basis.hpp"
#include "core/bases/largest.hpp"
#include "core/image/shrink.hpp"
#include "core/linalg/complete_basis.hpp"
#include "web/labs/image/compute/compute.hpp"
#include "web/labs/image/compute/pipeline.hpp"
#include "web/labs/image/compute/render.hpp"

namespace svdlab::image {
namespace {

constexpr Index kComparedVectors = 20, kBasisSamples = 4;
// Closer singular values leave their vectors at the mercy of rounding.
constexpr float kDistinctGap = 1e-3F;

std::vector<float> edge_values(const Matrix& vector) {
  const Matrix scaled = vector / std::max(vector.cwiseAbs().maxCoeff(), 1e-20F);
  return {scaled.data(), scaled.data() + scaled.size()};
}

// A unit vector's entries are about 1/√length.
Plane factor_plane(const Matrix& factor, Index length) {
  return signed_plane(factor, std::min(1.0, 2 / std::sqrt(length)));
}

Shared<Matrix> coefficients(Pipeline& pipeline, const Subject& subject, int basis) {
  return pipeline.remember(printed("basis%d-", basis), subject,
                           [&] { return analyse(static_cast<Basis>(basis), *pipeline.input()); });
}

Matrix approximate_in_basis(const Subject& subject, const BasisJob& job, Memo& memo) {
  Pipeline pipeline(subject, memo);
  const Matrix kept = keep_largest(*coefficients(pipeline, subject, job.basis), job.count);
  return synthesise(static_cast<Basis>(job.basis), kept);
}

Matrix approximate_luma_in_basis(const BasisJob& job, Memo& memo) {
  const auto approximate = [&](Band band) {
    return approximate_in_basis({job.subject.spec, band}, job, memo);
  };
  Matrix luma = kLumaWeights[0] * approximate(Band::kRed);
  luma += kLumaWeights[1] * approximate(Band::kGreen);
  luma += kLumaWeights[2] * approximate(Band::kBlue);
  return luma;
}

}  // namespace

TurnJob::Result compute(const TurnJob& job, Memo& memo) {
  const Subject unturned{with_angles(job.subject.spec, job.subject.spec.rotate, 0, 0), job.subject.band};
  Pipeline plain(unturned, memo);
  const auto before = plain.remember("unturned", unturned, [&] { return Svd(*plain.input()); });
  const std::shared_ptr<Svd> after = Pipeline(job.subject, memo).svd();
  const Vector& values = before->values();
  if (values[0] == 0) return {};
  TurnJob::Result change{.values = (after->values() - values).cwiseAbs().maxCoeff() / values[0]};
  const Index count = std::min(kComparedVectors, values.size());
  before->extend(count), after->extend(count);
  for (Index i = 0; i < count; ++i) {
    const float next = i + 1 < values.size() ? values[i + 1] : 0;
    if (values[i] - next < kDistinctGap * values[0]) break;
    const Vector v = before->v().col(i), turned = after->v().col(i);
    change.vectors = std::max<double>(change.vectors, std::min((v - turned).norm(), (v + turned).norm()));
    ++change.compared;
  }
  return change;
}

std::optional<LayersJob::Result> compute(const LayersJob& job, Memo& memo) {
  const std::shared_ptr<Svd> svd = Pipeline(job.subject, memo).svd();
  if (!advance_vectors(*svd, job.first + job.count)) return std::nullopt;
  const Size small = capped({static_cast<int>(svd->v().rows()), static_cast<int>(svd->u().rows())}, 160);
  LayersJob::Result result{.first = job.first};
  for (int i = job.first; i < job.first + job.count; ++i) {
    const Matrix u = shrink(svd->u().col(i), small.height), v = shrink(svd->v().col(i), small.width);
    result.layers.push_back({sample_plane(u.col(0) * v.col(0).transpose()), edge_values(u), edge_values(v)});
  }
  return result;
}

std::optional<FactorsJob::Result> compute(const FactorsJob& job, Memo& memo) {
  const std::shared_ptr<Svd> svd = Pipeline(job.subject, memo).svd();
  const Index thin = std::min(job.u_columns, job.v_columns);
  if (!advance_vectors(*svd, thin + std::ssize(job.off))) return std::nullopt;
  const std::vector<int> layers = list_kept_layers(static_cast<int>(thin), job.off);
  const auto columns = [&](const MatrixView& known, Index count) -> Matrix {
    return count > thin ? complete_basis(known) : Matrix(known(Eigen::placeholders::all, layers));
  };
  return FactorsJob::Result{factor_plane(columns(svd->u(), job.u_columns), svd->u().rows()),
                            factor_plane(columns(svd->v(), job.v_columns).transpose(), svd->v().rows())};
}

Plane compute(const ProductJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const Matrix product = pipeline.sum_layers(job.selection, {0, pipeline.input()->cols()});
  return render(product, product, job.subject).plane;
}

Rendering compute(const BasisJob& job, Memo& memo) {
  Matrix result = approximate_in_basis(job.subject, job, memo);
  const auto apply_threshold = [&](float value) { return job.selection.apply_threshold(value); };
  if (job.thresholds_luma) {
    // A change in Y adds equally to R, G and B.
    const Matrix luma = approximate_luma_in_basis(job, memo);
    result += luma.unaryExpr(apply_threshold) - luma;
  } else if (job.selection.threshold) {
    result = result.unaryExpr(apply_threshold);
  }
  return render(result, *Pipeline(job.subject, memo).clean(), job.subject);
}

BasisCurveJob::Result compute(const BasisCurveJob& job, Memo& memo) {
  Pipeline pipeline(job.subject, memo);
  const auto basis = static_cast<Basis>(job.basis);
  const Shared<Matrix> noisy = coefficients(pipeline, job.subject, job.basis);
  const std::vector<Index> counts(job.counts.begin(), job.counts.end());
  BasisCurveJob::Result result{largest_errors(
      *noisy, is_disturbed(job.subject.spec) ? analyse(basis, *pipeline.clean()) : *noisy, counts)};
  // Only the first channel's are shown.
  if (job.subject.band != Band::kGrey && job.subject.band != Band::kRed) return result;
  for (const Position position : largest_positions(*noisy, kBasisSamples)) {
    result.samples.push_back(sample_plane(basis_picture(basis, noisy->rows(), noisy->cols(), position)));
  }
  return result;
}

}  // namespace svdlab::image
