// A = Σ σᵢ uᵢ vᵢᵀ as a strip of rank-one pictures.
#include <algorithm>

#include "web/labs/image/model/views/view.hpp"

namespace svdlab::image {
namespace {

std::string subscript(int number) {
  constexpr const char* kDigits[]{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  return (number >= 10 ? subscript(number / 10) : "") + kDigits[number % 10];
}

class LayersView : public ViewModel {
 public:
  void refine(const Outcome& outcome, Jobs& jobs) override {
    const int channel = shown_channel(outcome), count = std::max(1, outcome.numerical_rank());
    const int first = std::min(outcome.scene.integer(kFirstLayer), count) - 1;
    const LayersJob job{
        {outcome.target.spec, outcome.target.bands()[channel]}, first, std::min(kStripLayers, count - first)};
    layers_.update(ask(jobs, outcome.target, channel, Priority::kNext, job));
    if (!layers_.stale) values_ = outcome.spectra[channel];
  }

  void arrange(const Outcome& outcome, const Details& /*details*/, Stage& stage) const override {
    if (!layers_.value || outcome.numerical_rank() == 0) return;
    const Selection selection = outcome.selection(outcome.target.bands()[shown_channel(outcome)]);
    int index = layers_.value->first;
    for (const LayersJob::Layer& layer : layers_.value->layers) {
      const float value = (*values_)[index];
      stage.tiles.push_back(
          {.number = index + 1,
           .title = "σ" + subscript(index + 1) + printed(value >= 1000 ? " = %.0f" : " = %.3g", value),
           .picture = {{part_of(layers_.value, layer.plane)}, Palette::kSigned},
           .left = layer.u,
           .top = layer.v,
           .on = index < selection.rank && !std::ranges::binary_search(selection.off, index),
           .stale = layers_.stale});
      ++index;
    }
  }

 private:
  Latest<Shared<LayersJob::Result>> layers_;
  Shared<Spectrum> values_;
};

}  // namespace

std::unique_ptr<ViewModel> make_layers_view() { return std::make_unique<LayersView>(); }

}  // namespace svdlab::image
