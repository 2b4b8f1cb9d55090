// Describes the lab to the session.
#include <array>

#include "web/labs/labs.hpp"
#include "web/labs/pca/model/pca_model.hpp"

namespace svdlab::pca {
namespace {

std::vector<const Param*> get_outdated_params(const Scene& before, const Scene& after) {
  if (!before.differs_in(after, std::array{&kSource, &kUrl})) return {};
  std::vector<const Param*> params{&kFirst};
  for (const Param& weight : kWeights) params.push_back(&weight);
  return params;
}

std::unique_ptr<Model> make_model() { return std::make_unique<PcaModel>(); }

}  // namespace

Lab lab() {
  return {.key = "pca",
          .title = "PCA",
          .params = kParams,
          .source = &kSource,
          .get_outdated_params = get_outdated_params,
          .data_names = get_data_names,
          .make_model = make_model,
          .reading = kAsSamples,
          .typed = &kPoints};
}

}  // namespace svdlab::pca
