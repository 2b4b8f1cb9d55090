// The PCA lab's own figures.
#pragma once

#include "web/labs/pca/model/pca_model.hpp"
#include "web/widgets/plane_view.hpp"

namespace svdlab::pca {

// The points with their ellipse, axes and projections. A drag moves one point, or the whole cloud.
class CloudView {
 public:
  void draw(Ui& ui, Rect card, const Outcome& outcome);

 private:
  void follow_drag(Ui& ui, const PlaneView& plane, const Outcome& outcome);
  Point shown(const Outcome& outcome, int sample) const;

  // These two hold still during a drag.
  Window window_;
  Point units_{1, 1};
  bool dragging_ = false;
  int dragged_ = -1;  // or none, for the cloud
  Point grip_;        // from the pointer to what it holds
};

// The covariance matrix, and what the lines in the plane mean.
void cloud_key(Ui& ui, Rect& column, const Outcome& outcome);

// Each sample at its scores, in two dimensions or in three that a drag turns.
class ScoresView {
 public:
  void draw(Ui& ui, Rect card, const PcaModel& model);

 private:
  Point project(const float* scores, bool solid) const;

  double yaw_ = -0.5, pitch_ = 0.35;
  struct {
    double cos_yaw, sin_yaw, cos_pitch, sin_pitch;
  } turn_{};
};

// The rows of pictures of the current view, within about `height`.
void picture_rows(Ui& ui, Rect& column, const Outcome& outcome, float height);

}  // namespace svdlab::pca
