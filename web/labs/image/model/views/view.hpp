// A view adds its own results to the main ones, and only the one on screen is asked.
#pragma once

#include "web/labs/image/model/details.hpp"
#include "web/session/lab.hpp"

namespace svdlab::image {

class ViewModel {
 public:
  virtual ~ViewModel() = default;
  virtual void refine(const Outcome& /*outcome*/, Jobs& /*jobs*/) {}
  // `stage` arrives as the side-by-side view has it.
  virtual void arrange(const Outcome& /*outcome*/, const Details& /*details*/, Stage& /*stage*/) const {}
  virtual void write_report(const Outcome& /*outcome*/, Report& /*report*/) const {}
};

std::unique_ptr<ViewModel> make_wipe_view();
std::unique_ptr<ViewModel> make_layers_view();
std::unique_ptr<ViewModel> make_factors_view();
std::unique_ptr<ViewModel> make_bases_view();
std::unique_ptr<ViewModel> make_rotations_view();

// The most layers that the strip holds at once.
inline constexpr int kStripLayers = 10;

// The index of the channel whose layers or factors are shown.
inline int shown_channel(const Outcome& outcome) {
  return std::min<int>(outcome.scene.integer(kChannel), outcome.spectra.size()) - 1;
}

}  // namespace svdlab::image
