#include "core/dense/large.hpp"
#include "web/labs/labs.hpp"
#include "web/labs/matrix/model/analysis.hpp"

namespace svdlab::matrix {
namespace {

Shared<Analysis> analysis_of(const std::string& data, Memo& memo) {
  return memo.get("matrix", data, [&] {
    Analysis analysis{dense_of(dataset_of(memo.data[0]).value_or(Dataset())), {}, large_multiply, large_gram};
    analysis.svd = large_svd(analysis.a);
    return analysis;
  });
}

}  // namespace

static Summary compute(const SummaryJob& job, Memo& memo) { return analysis_of(job.data, memo)->summary(); }

static Grid compute(const GridJob& job, Memo& memo) {
  return analysis_of(job.data, memo)->grid(job.part, job.pairs);
}

static std::vector<File> compute(const ArraysJob& job, Memo& memo) {
  return analysis_of(job.data, memo)->arrays();
}

std::vector<Handler> handlers() { return handlers_for<SummaryJob, GridJob, ArraysJob>(); }

}  // namespace svdlab::matrix
