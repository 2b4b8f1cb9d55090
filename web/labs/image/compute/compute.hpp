// The work behind each of the image lab's jobs. Those that return an optional work in slices.
#pragma once

#include "web/jobs/worker.hpp"
#include "web/labs/image/model/jobs.hpp"

namespace svdlab::image {

// main_jobs.cpp
Rendering compute(const InputJob& job, Memo& memo);
std::vector<float> compute(const SpectrumJob& job, Memo& memo);
std::optional<std::vector<float>> compute(const ValuesJob& job, Memo& memo);
ResultJob::Result compute(const ResultJob& job, Memo& memo);
std::optional<bool> compute(const VectorsJob& job, Memo& memo);
ProbeJob::Result compute(const ProbeJob& job, Memo& memo);
std::vector<float> compute(const ArraysJob& job, Memo& memo);

// score_jobs.cpp
std::optional<std::vector<double>> compute(const CurveJob& job, Memo& memo);
std::vector<float> compute(const ChromaErrorJob& job, Memo& memo);
double compute(const RgbErrorJob& job, Memo& memo);
double compute(const SsimJob& job, Memo& memo);
DotScore compute(const DotsJob& job, Memo& memo);
std::optional<CompletionJob::Result> compute(const CompletionJob& job, Memo& memo);

// view_jobs.cpp
TurnJob::Result compute(const TurnJob& job, Memo& memo);
std::optional<LayersJob::Result> compute(const LayersJob& job, Memo& memo);
std::optional<FactorsJob::Result> compute(const FactorsJob& job, Memo& memo);
Plane compute(const ProductJob& job, Memo& memo);
Rendering compute(const BasisJob& job, Memo& memo);
BasisCurveJob::Result compute(const BasisCurveJob& job, Memo& memo);

// thumbnails.cpp
std::vector<Plane> compute(const ThumbnailsJob& job, Memo& memo);

}  // namespace svdlab::image
