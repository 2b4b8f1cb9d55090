#pragma once

#include "core/pca/pca.hpp"
#include "web/jobs/memo.hpp"
#include "web/labs/pca/model/jobs.hpp"

namespace svdlab::pca {

// Good for one job.
struct Fitted {
  Dataset data;
  Samples samples;
  std::shared_ptr<Pca> pca;
};

Fitted fitted(const Spec& spec, Memo& memo);

// The values that are drawn black and white. Bytes that use much of their range are shown as they are.
std::pair<double, double> shade_range(const Dataset& data, const Frame& frame);

bool compute(const StepJob& job, Memo& memo);
std::vector<float> compute(const ShareJob& job, Memo& memo);
Fit compute(const FitJob& job, Memo& memo);
std::optional<bool> compute(const PrepareJob& job, Memo& memo);
std::vector<float> compute(const ScoresJob& job, Memo& memo);
std::vector<int> compute(const ClustersJob& job, Memo& memo);
std::vector<PictureRow> compute(const PicturesJob& job, Memo& memo);
std::vector<File> compute(const ExportJob& job, Memo& memo);

}  // namespace svdlab::pca
