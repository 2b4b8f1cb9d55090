#include <cmath>

#include "core/linalg/product.hpp"
#include "core/pca/clusters.hpp"
#include "core/pca/scatter.hpp"
#include "web/labs/labs.hpp"
#include "web/labs/pca/compute/compute.hpp"

namespace svdlab::pca {
namespace {

// A fit on its way: first the sums, then the decomposition.
struct Work {
  Frame frame;
  std::optional<Scatter> scatter;
  std::optional<Pca> pca;

  std::size_t bytes() const { return (scatter ? scatter->bytes() : 0) + (pca ? pca->bytes() : 0); }
};

Dataset data_in(const Memo& memo) { return dataset_of(memo.data[0]).value_or(Dataset()); }

Samples samples_of(const Dataset& data) { return {data.rows, data.columns, data.bytes, data.reals}; }

std::shared_ptr<Work> work_of(const Spec& spec, const Samples& samples, Memo& memo) {
  return memo.get("pca", spec, [&] { return Work{frame_of(samples, spec.center, spec.scale)}; });
}

Scatter& scatter_of(Work& work, const Spec& spec, const Samples& samples, int lane) {
  return work.scatter ? *work.scatter
                      : work.scatter.emplace(samples, triangle_share(samples.components(), lane, spec.lanes));
}

std::vector<double> finish_sums(Work& work, const Spec& spec, const Samples& samples, int lane) {
  std::vector<double> share = scatter_of(work, spec, samples, lane).finish(samples, work.frame);
  work.scatter.reset();
  return share;
}

// From the features themselves, so that the shares do not rest on a sum of rounded eigenvalues.
double total_variance(const Frame& frame, Index count) {
  double total = 0;
  for (std::size_t j = 0; j < frame.mean.size(); ++j) {
    const double gain = frame.weight[j] * frame.unit, spread = frame.deviation[j] * gain,
                 away = (frame.mean[j] - frame.offset[j]) * gain;
    total += spread * spread + away * away * count / (count - 1);
  }
  return total;
}

// Fills in the shares of `fit` from its variances and its rank. A share is 1 only if it is the whole, even
// where the remainder is below the precision of a double.
void compute_shares(Fit& fit, double total) {
  const double below_one = std::nextafter(1.0, 0.0);
  double sum = 0;
  for (const double variance : fit.variances) {
    const double share = total > 0 ? std::min(fit.rank > 1 ? below_one : 1, variance / total) : 0;
    fit.shares.push_back(share);
    sum += share;
    const bool is_whole = fit.rank > 0 && std::ssize(fit.shares) >= fit.rank;
    fit.cumulative_shares.push_back(is_whole ? 1 : std::min(below_one, sum));
  }
  if (fit.rank == 1) fit.shares[0] = 1;
}

Dense moments_of(const Samples& samples, const Frame& frame, int features) {
  Eigen::MatrixXd sums = Eigen::MatrixXd::Zero(features, features), z;
  for_each_strip(samples.count, [&](Range rows) {
    z.resize(features, rows.count);
    write_framed(samples, frame, rows, {0, features}, z.data());
    sums += symmetric_product(z, Op::kPlain);
  });
  sums *= frame.unit * frame.unit / (samples.count - 1);
  return {features, features, {sums.data(), sums.data() + sums.size()}};
}

// k-means is invariant to a shift, but its float products are not. The scores of uncentered data can have a
// mean that is far larger than their spread.
Matrix compute_clustered_scores(Pca& pca, const Samples& samples, int count) {
  if (!pca.is_refined()) return pca.scores(samples, {0, samples.count}, count);
  const Eigen::MatrixXd scores = pca.compute_double_scores(samples, {0, samples.count}, count);
  const Eigen::VectorXd mean = scores.rowwise().mean();
  return (scores.colwise() - mean).cast<float>();
}

// The scatter matrix of the result is summed, but its decomposition may be incomplete.
Fitted start_decomposition(const Spec& spec, Memo& memo) {
  const Dataset data = data_in(memo);
  const Samples samples = samples_of(data);
  const std::shared_ptr<Work> work = work_of(spec, samples, memo);
  if (work->pca) return {data, samples, {work, &*work->pca}};
  std::vector<double> triangle = finish_sums(*work, spec, samples, kMainLane);
  if (spec.lanes > 1) {
    const auto share = decode<ShareJob::Result>(memo.data[1]);
    triangle.insert(triangle.end(), share.begin(), share.end());
  }
  return {data, samples, {work, &work->pca.emplace(samples, work->frame, triangle)}};
}

}  // namespace

Fitted fitted(const Spec& spec, Memo& memo) {
  Fitted result = start_decomposition(spec, memo);
  result.pca->advance_refinement(result.samples, 1);
  return result;
}

bool compute(const StepJob& job, Memo& memo) {
  if (job.step > kSumSteps) {
    const auto [data, samples, pca] = start_decomposition(job.spec, memo);
    if (job.step < kSteps) {
      pca->advance(1.0 * (job.step - kSumSteps) / (kSteps - kSumSteps));
    } else {
      pca->advance_refinement(samples, 1.0 * (job.step - kSteps) / kRefinementSteps);
    }
    return pca->is_refined();
  }
  const Samples samples = samples_of(data_in(memo));
  const std::shared_ptr<Work> work = work_of(job.spec, samples, memo);
  if (!work->pca)
    scatter_of(*work, job.spec, samples, job.lane).advance(samples, work->frame, 1.0 * job.step / kSumSteps);
  return false;
}

std::vector<float> compute(const ShareJob& job, Memo& memo) {
  const Samples samples = samples_of(data_in(memo));
  const std::vector<double> share =
      finish_sums(*work_of(job.spec, samples, memo), job.spec, samples, kHelperLane);
  return {share.begin(), share.end()};
}

Fit compute(const FitJob& job, Memo& memo) {
  const auto [data, samples, pca] = fitted(job.spec, memo);
  const Frame& frame = pca->frame();
  const auto [low, high] = shade_range(data, frame);
  Fit fit{.variances = pca->variances(),
          .rank = static_cast<int>(pca->count_nonzero_components(samples)),
          .is_refined = pca->is_refined(),
          .low = low,
          .high = high};
  compute_shares(fit, total_variance(frame, samples.count));
  if (data.channels > 0) return fit;

  const int features = std::min(data.columns, kMostShownFeatures);
  fit.mean.assign(frame.mean.begin(), frame.mean.begin() + features);
  fit.deviation.assign(frame.deviation.begin(), frame.deviation.begin() + features);
  fit.moments = moments_of(samples, frame, features);
  const Eigen::MatrixXd v =
      pca->compute_double_components(samples, std::min<Index>(kMostLoadings, samples.components()));
  fit.max_first_loading = v.col(0).cwiseAbs().maxCoeff();
  fit.loadings = zeros(features, static_cast<int>(v.cols()));
  for (int j = 0; j < v.cols(); ++j) std::copy_n(v.col(j).data(), features, &fit.loadings(0, j));
  return fit;
}

std::optional<bool> compute(const PrepareJob& job, Memo& memo) {
  const auto [data, samples, pca] = fitted(job.spec, memo);
  // Past this much memory, components wait until they are asked for.
  const Index most = std::min<Index>(samples.components(), 10'000'000 / samples.features);
  // A refined component can take so long that this job would delay the slider.
  if (pca->is_refined() || pca->known() >= most) return true;
  pca->components(samples, pca->known() + 1);
  return std::nullopt;
}

std::vector<float> compute(const ScoresJob& job, Memo& memo) {
  const auto [data, samples, pca] = fitted(job.spec, memo);
  const Matrix scores = pca->scores(samples, {0, samples.count}, std::min<Index>(3, samples.components()));
  std::vector<float> triples(3 * samples.count);
  for (Index i = 0; i < samples.count; ++i) std::copy_n(&scores(0, i), scores.rows(), &triples[3 * i]);
  return triples;
}

std::vector<int> compute(const ClustersJob& job, Memo& memo) {
  const auto [data, samples, pca] = fitted(job.spec, memo);
  const auto scores = memo.get("pca-scores", encode(job.spec, job.components),
                               [&] { return compute_clustered_scores(*pca, samples, job.components); });
  return k_means(*scores, job.clusters, job.seed);
}

std::vector<Handler> handlers() {
  return handlers_for<StepJob, ShareJob, FitJob, PrepareJob, ScoresJob, ClustersJob, PicturesJob,
                      ExportJob>();
}

}  // namespace svdlab::pca
