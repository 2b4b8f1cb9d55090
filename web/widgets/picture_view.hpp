#pragma once

#include "web/widgets/labels.hpp"

namespace svdlab {

inline constexpr float kCaptionHeight = 26;

// The zoom and pan that a row of pictures shares.
struct Camera {
  static constexpr float kMostZoom = 128;

  float zoom = 1;
  ImVec2 centre{0.5F, 0.5F};  // as a fraction of the picture

  // Keeps `fixed`, a fraction of the frame, over the same place.
  void zoom_by(float factor, ImVec2 fixed = {0.5F, 0.5F});
  void pan_by(ImVec2 fraction_of_frame);
};

// Where a picture was drawn, and what the pointer did there.
struct PictureTouch {
  Rect frame, whole;
  Size size;
  Touch touch;

  Point to_picture(ImVec2 point) const;
  ImVec2 to_screen(Point point) const;
  std::optional<Pixel> pointed_pixel() const;
};

// The largest rectangle of the picture's proportions at the top of `room`.
Rect fitted(Size size, Rect room);

// Where picture_view puts it: in the middle.
Rect framed(Size size, Rect room);

void draw_picture(const Ui& ui, const Picture& picture, Rect frame, Rect whole, float radius,
                  bool stale = false);

void caption(Ui& ui, Rect rect, const Figure& figure);

// Draws a card with a caption, and returns the room beneath that.
Rect captioned_card(Ui& ui, Rect card, const Figure& figure);

// A picture that zooms, and pans by dragging unless the caller `takes_drags`.
PictureTouch picture_view(Ui& ui, Rect room, const Figure& figure, Camera& camera, bool takes_drags);

// Outlines one pixel and gives its value.
void show_pixel(const Ui& ui, const PictureTouch& view, Pixel pixel, const std::string& value);

}  // namespace svdlab
