#include "web/app/panels.hpp"
#include "web/labs/labs.hpp"

namespace svdlab {

std::unique_ptr<Panels> make_panels(const Lab& lab, Model& model) {
#define SVDLAB_PANELS(name) name::make_panels,
  constexpr std::unique_ptr<Panels> (*kMakers[])(Model&){SVDLAB_EACH_LAB(SVDLAB_PANELS)};
  return kMakers[&lab - all_labs().data()](model);
}

}  // namespace svdlab
