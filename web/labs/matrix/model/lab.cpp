// Describes the lab to the session.

#include "web/labs/labs.hpp"
#include "web/labs/matrix/model/matrix_model.hpp"

namespace svdlab::matrix {
namespace {

std::unique_ptr<Model> make_model() { return std::make_unique<MatrixModel>(); }

}  // namespace

Lab lab() {
  return {.key = "matrix",
          .title = "Matrix",
          .params = kParams,
          .source = &kSource,
          .data_names = get_data_names,
          .make_model = make_model,
          .reading = kAsMatrix,
          .typed = &kMatrix};
}

}  // namespace svdlab::matrix
