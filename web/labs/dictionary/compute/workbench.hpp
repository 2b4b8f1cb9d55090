// What a worker rebuilds from a job's fields and data, and remembers: the picture and the training signals.
#pragma once

#include <functional>

#include "core/sparse/patches.hpp"
#include "web/jobs/memo.hpp"
#include "web/labs/dictionary/model/jobs.hpp"

namespace svdlab::dictionary {

struct Pictures {
  std::vector<Shared<Matrix>> clean, input;
  Shared<Matrix> known;  // null unless inpainting

  sparse::Channels channels() const;
  // The input as the student sees it, with its gaps black.
  Shared<Matrix> damaged(std::size_t channel) const;
};

Pictures pictures_of(const Material& material, Memo& memo);

// Planted signals or points.
Matrix made_signals(const Material& material, Index count);

struct Training : sparse::TrainingSet {
  std::size_t bytes() const { return bytes_held(signals.values) + bytes_held(signals.known); }
};

Shared<Training> training_of(const Setup& setup, Memo& memo);

// Only some starts need the signals.
Matrix first_dictionary(const Setup& setup, const std::function<const Matrix&()>& signals);
// The first is made here, so that no job need wait for it. Later ones are the job's data.
Matrix dictionary_at(const Setup& setup, Position position, Memo& memo);
sparse::Codes given_codes(int shards, const Memo& memo);

// Columns as tiles side by side, each stretched to its own range.
Planes mosaic_of(const Matrix& columns, const Material& material);
// One column, in the range that is given.
Planes tile_of(const Vector& column, const Material& material, float low, float high);
Planes tile_of(const Vector& column, const Material& material);

inline std::vector<float> values_of(const MatrixView& matrix) {
  return {matrix.data(), matrix.data() + matrix.size()};
}

}  // namespace svdlab::dictionary
