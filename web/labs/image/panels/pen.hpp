#pragma once

#include "core/image/stroke.hpp"
#include "web/labs/image/model/outcome.hpp"
#include "web/widgets/picture_view.hpp"

namespace svdlab::image {

bool holds_tool(const Ui& ui);

// Turns a drag on the input into a stroke, which is in the scene from its first point.
class Pen {
 public:
  // `degrees` is how far the picture has been rotated since the strokes were put on it.
  void follow(Ui& ui, const PictureTouch& view, double degrees, const Param& strokes = kStrokes);

 private:
  std::optional<Stroke> stroke_;
  std::string before_;
};

}  // namespace svdlab::image
