// The pictures of each view.
#pragma once

#include "web/labs/image/model/image_model.hpp"
#include "web/labs/image/panels/pen.hpp"
#include "web/widgets/stage_view.hpp"

namespace svdlab::image {

// Pictures that share a zoom, a pointed pixel and the pen.
class Figures {
 public:
  explicit Figures(ImageModel& model) : model_(model) {}

  void begin_frame();
  // Side by side under their captions, `height` high, with any samples beneath.
  void row(Ui& ui, Rect& column, std::span<const Figure> figures, float height);
  void wipe(Ui& ui, Rect& column, std::span<const Figure> figures, float height);
  void zoom_buttons(Ui& ui, Rect& bar);

 private:
  void point(Ui& ui, const PictureTouch& view, const std::string& value);

  ImageModel& model_;
  Camera camera_;
  Pen pen_;
  Size size_;
};

// The room that a row's samples take.
float samples_height(std::span<const Figure> figures);

// A = U Σ Vᵀ to one scale, within `height`.
void factors_row(Ui& ui, Rect& column, std::span<const Figure> figures, float height);

// The strip of layers with its buttons.
class LayerStrip {
 public:
  static float height(const Ui& ui) { return ui.compact ? 158 : 168; }
  void draw(Ui& ui, Rect& column, const Stage& stage, const Outcome& outcome);
  // Moves the sum on, if it is playing.
  void animate(Ui& ui);

 private:
  struct Playing {
    int rank, last;
    double next_at;
    Gesture gesture;
  };
  std::optional<Playing> playing_;
};

}  // namespace svdlab::image
