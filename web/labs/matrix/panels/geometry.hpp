// What a 2×2 matrix does to the unit circle.
#pragma once

#include "web/labs/matrix/model/matrix_model.hpp"
#include "web/widgets/plane_view.hpp"

namespace svdlab::matrix {

class Geometry {
 public:
  // The circle after `applied` steps, with the columns of A to drag.
  void main_plane(Ui& ui, Rect card, const Outcome& outcome);
  // The circle, and what each of Vᵀ, Σ and U makes of it, as far as they are applied.
  void steps(Ui& ui, Rect& column, const Outcome& outcome, float height) const;

 private:
  void drag_columns(Ui& ui, const PlaneView& plane, const Outcome& outcome);

  double reach_ = 2;  // holds still during a drag
  int dragged_ = -1;
};

}  // namespace svdlab::matrix
