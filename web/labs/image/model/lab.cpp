// Describes the lab to the session.
#include <array>

#include "web/labs/image/model/image_model.hpp"
#include "web/labs/image/model/pins.hpp"
#include "web/labs/labs.hpp"

namespace svdlab::image {
namespace {

std::vector<const Param*> get_outdated_params(const Scene& before, const Scene& after) {
  if (!before.differs_in(after, std::array{&kSource, &kUrl})) return {};
  std::vector<const Param*> params{&kStrokes, &kLayersOff, &kThreshold, &kThresholdLevel, &kFirstLayer};
  // Choosing the ratings table sets the rank to its number of tastes.
  if (is_ratings(spec_of(before))) params.push_back(&kRank);
  return params;
}

std::vector<std::string> get_data_names(const Scene& scene) {
  std::vector<std::string> names{spec_of(scene).source.data};
  for (const Scene& pin : pins_of(scene)) names.push_back(spec_of(pin).source.data);
  return names;
}

std::unique_ptr<Model> make_model() { return std::make_unique<ImageModel>(); }

}  // namespace

Lab lab() {
  return {.key = "image",
          .title = "Image",
          .params = kParams,
          .source = &kSource,
          .get_outdated_params = get_outdated_params,
          .data_names = get_data_names,
          .make_model = make_model};
}

}  // namespace svdlab::image
