// A piece of the x–y plane, at one scale in both directions. Drawing is clipped to it while it lives.
#pragma once

#include "web/widgets/labels.hpp"

namespace svdlab {

// What must be in view.
struct Window {
  Point centre;
  double half_width = 1, half_height = 1;
};

// The keyboard's pointer reaches a plane that is pointed at or dragged. A finger on the last never scrolls.
enum class Handling { kNone, kPointed, kDragged };

class PlaneView {
 public:
  // `name` is what a screen reader says.
  PlaneView(Ui& ui, Rect rect, Window window, const std::string& id, const std::string& name,
            Handling handling);
  ~PlaneView();
  PlaneView(const PlaneView&) = delete;

  ImVec2 at(Point point) const;
  Point pointer() const;
  // The squared distance on screen.
  float from_pointer(Point point) const;

  // Grid lines with their values, and the two axes' names.
  void grid(std::string_view x_name = "", std::string_view y_name = "") const;
  void line(Point from, Point to, Colour colour, float width) const;
  void arrow(Point from, Point to, Colour colour, std::string_view name = "") const;
  // The points centre + a·cos t + b·sin t.
  void ellipse(Point centre, Point a, Point b, Colour colour) const;
  // A knob to drag, on a line from the origin.
  void handle(Point point, Colour colour, std::string_view name) const;

  Touch touch;

 private:
  // Beyond `tip` if there is room, and otherwise beside it.
  void name_tip(ImVec2 tip, ImVec2 along, Colour colour, std::string_view name) const;

  Ui& ui_;
  Rect rect_;
  Point centre_;
  double scale_;                     // pixels for a unit
  mutable std::vector<Rect> taken_;  // by names and knobs
};

}  // namespace svdlab
