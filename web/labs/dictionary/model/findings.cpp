#include "web/labs/dictionary/model/findings.hpp"

#include <algorithm>

#include "web/view_model/psnr.hpp"

namespace svdlab::dictionary {

View Findings::view() const {
  const auto view = scene.choice<View>(kView);
  return !can_learn() || (view == View::kPatch && !material.is_picture()) ? View::kCompare : view;
}

bool Findings::can_learn() const {
  return !material.is_picture() || std::min(size().width, size().height) >= sparse::kPatchSide;
}

double Findings::psnr(double squared_error) const {
  const double value_count = static_cast<double>(size().width) * size().height * material.channels();
  return compute_psnr(squared_error, {value_count, survey->clean_squared_norm});
}

double Findings::compute_filled_psnr(double squared_error) const {
  if (survey->missing_pixel_count == 0) return NAN;
  const double value_count = static_cast<double>(survey->missing_pixel_count) * material.channels();
  // The bound for an exact result is that of the whole image, so the two PSNRs agree on exactness whenever
  // the known pixels are kept.
  return compute_psnr(squared_error, {value_count, survey->clean_squared_norm});
}

double Findings::get_missing_fraction() const {
  return survey->missing_pixel_count / (static_cast<double>(size().width) * size().height);
}

const Course& Findings::get_playback_run() const {
  return get_playback_method(scene) == course.setup().method ? course : rival;
}

int Findings::inspected_iteration() const {
  const auto [iteration, atoms] = course.position();
  return atoms > 0 ? iteration : std::max(iteration - 1, 0);
}

int Findings::picked_atom() const {
  if (!is_auto(scene, kAtom)) return std::min(scene.integer(kAtom), atoms_of(scene)) - 1;
  if (!course.current()) return 0;
  const std::vector<int>& uses = course.current()->uses;
  return static_cast<int>(std::ranges::max_element(uses) - uses.begin());
}

Pixel Findings::picked_patch() const {
  const auto along = [&](const Param& param, int length) {
    const int centre = static_cast<int>(scene.number(param) / 100 * length);
    return std::clamp(centre - sparse::kPatchSide / 2, 0, length - sparse::kPatchSide);
  };
  return {along(kPatchX, size().width), along(kPatchY, size().height)};
}

double Findings::get_patch_error_bound() const {
  const float tolerance = course.setup().coding.tolerance;
  return tolerance > 0 ? std::sqrt(tolerance) : NAN;
}

CoefficientSample sample_coefficients(const AtomJob::Result& atom) {
  CoefficientSample sample;
  for (int position = 1; position <= atom.signals; position += 1 + position / 20) {
    sample.positions.push_back(position);
    sample.restricted.push_back(position <= atom.users ? atom.row[position - 1] : 0);
    sample.unrestricted.push_back(atom.unrestricted_row[position - 1]);
  }
  return sample;
}

std::string method_name(Method method) { return std::string(kMethods[static_cast<int>(method)].label); }

}  // namespace svdlab::dictionary
