#include "web/labs/image/compute/compute.hpp"
#include "web/labs/labs.hpp"

namespace svdlab::image {

std::vector<Handler> handlers() {
  return handlers_for<InputJob, SpectrumJob, ValuesJob, ResultJob, VectorsJob, ProbeJob, ArraysJob, CurveJob,
                      ChromaErrorJob, RgbErrorJob, SsimJob, DotsJob, CompletionJob, TurnJob, LayersJob,
                      FactorsJob, ProductJob, BasisJob, BasisCurveJob, ThumbnailsJob>();
}

}  // namespace svdlab::image
