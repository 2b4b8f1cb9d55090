// The drawing of a plot's axes, curves and labels.
#pragma once

#include "web/widgets/labels.hpp"

namespace svdlab {

class PlotCanvas {
 public:
  // `rect` holds the axes' labels too.
  PlotCanvas(const Ui& ui, Rect rect, const Plot& plot);

  void draw();

  Rect area() const { return area_; }
  ImVec2 at(double x, double y) const;
  // The index of the x that lies nearest to a place on screen.
  std::size_t nearest(float screen_x) const;

 private:
  void draw_axes();
  void draw_series(const Series& series);
  void draw_cursor(double x);
  // Puts a label at whichever of `anchors` is clearest of curves and other labels.
  void place_label(const std::string& text, Colour colour, std::span<const ImVec2> anchors,
                   bool names_curve = false);
  // The box that covers least of what is drawn, and a count of what it covers.
  std::pair<Rect, int> clearest_place(float width, std::span<const ImVec2> anchors,
                                      std::span<const ImVec2> offsets) const;
  void stroke(std::span<const ImVec2> points, Colour colour, float width, Dash dash);

  const Ui& ui_;
  const Plot& plot_;
  Rect rect_, area_;
  std::vector<ImVec2> inked_;
  std::vector<Rect> labels_;
};

std::string short_number(double value);

}  // namespace svdlab
