// The work behind each of the dictionary lab's jobs.
#pragma once

#include "web/jobs/worker.hpp"
#include "web/labs/dictionary/model/jobs.hpp"

namespace svdlab::dictionary {

// learning_jobs.cpp
SurveyJob::Result compute(const SurveyJob& job, Memo& memo);
Step compute(const StartJob& job, Memo& memo);
Bytes compute(const CodeJob& job, Memo& memo);
Step compute(const UpdateJob& job, Memo& memo);
RestoreJob::Result compute(const RestoreJob& job, Memo& memo);
TruncationJob::Result compute(const TruncationJob& job, Memo& memo);
ArraysJob::Result compute(const ArraysJob& job, Memo& memo);

// closer_jobs.cpp
AtomJob::Result compute(const AtomJob& job, Memo& memo);
PatchJob::Result compute(const PatchJob& job, Memo& memo);
// One iteration a slice.
std::optional<SweepJob::Result> compute(const SweepJob& job, Memo& memo);

}  // namespace svdlab::dictionary
