// A lab's part of the window.
#pragma once

#include "web/widgets/ui.hpp"

namespace svdlab {

class Panels {
 public:
  virtual ~Panels() = default;

  // Called before any drawing. A lab may leave out of `stage` what the teacher has hidden.
  virtual void begin_frame(Ui& ui, Stage& stage) = 0;

  // The side bar of a wide screen, or on any screen the strip of a pared-down lab.
  virtual void controls(Ui& ui, Rect& column) = 0;
  // On a wide screen. It fits the column's height if it can, and returns what it would take if it had the
  // room.
  virtual float stage(Ui& ui, const Stage& stage, Rect& column) = 0;

  // On a narrow one: a bar chooses one sheet. The first is the stage, with the main controls unless they are
  // in the strip. The application adds its own controls to one called "more".
  virtual std::vector<Choice> sheets(const Ui& ui) const = 0;
  // What stays in view while the sheet scrolls.
  virtual void sheet_top(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) = 0;
  virtual void sheet(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) = 0;
};

}  // namespace svdlab
