#include "web/labs/image/model/exports.hpp"

namespace svdlab::image {
namespace {

using Array = ArraysJob::Array;

// h × w, or h × w × 3 in RGB.
File picture_file(const std::string& name, const PerBand<std::vector<float>>& bands, const Outcome& outcome) {
  std::vector<float> values;
  for (const auto& band : bands) values.insert(values.end(), band->begin(), band->end());
  const std::size_t count = bands.front()->size();
  for (std::size_t i = 0; outcome.target.color == Color::kYcbcr && i < count; ++i) {
    const Rgb colour = from_ycbcr(values[i], values[count + i], values[2 * count + i]);
    for (std::size_t c = 0; c < 3; ++c) values[c * count + i] = colour[c];
  }
  const int shape[]{outcome.size.height, outcome.size.width, 3};
  return npy_file(name, std::span(shape).first(bands.size() == 1 ? 2 : 3), values);
}

// In colour a leading axis of 3 comes first, and so varies fastest.
File factor_file(const std::string& name, const PerBand<std::vector<float>>& bands, std::vector<int> shape) {
  std::vector<float> values(bands.size() * bands.front()->size());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = (*bands[i % bands.size()])[i / bands.size()];
  if (bands.size() > 1) shape.insert(shape.begin(), 3);
  return npy_file(name, shape, values);
}

}  // namespace

std::optional<std::vector<File>> ask_arrays(const Outcome& outcome, Jobs& jobs) {
  std::vector<PerBand<std::vector<float>>> arrays;
  for (const Array array :
       {Array::kClean, Array::kInput, Array::kResult, Array::kU, Array::kVt, Array::kObserved}) {
    if (array == Array::kObserved && !is_ratings(outcome.target.spec)) break;
    arrays.push_back(ask_all(jobs, outcome.target, Priority::kNext, [&](const Subject& subject) {
      return ArraysJob{subject, outcome.selection(subject.band), array};
    }));
    if (arrays.back().empty()) return std::nullopt;
  }
  const int rank = outcome.full_rank();
  std::vector<File> files;
  files.push_back(picture_file("clean", arrays[0], outcome));
  files.push_back(picture_file("input", arrays[1], outcome));
  files.push_back(picture_file("reconstruction", arrays[2], outcome));
  files.push_back(factor_file("u", arrays[3], {outcome.size.height, rank}));
  files.push_back(factor_file("s", outcome.spectra, {rank}));
  files.push_back(factor_file("vt", arrays[4], {rank, outcome.size.width}));
  if (arrays.size() > 5) files.push_back(picture_file("observed", arrays[5], outcome));
  return files;
}

}  // namespace svdlab::image
