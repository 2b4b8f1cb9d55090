// The arrangement of a lab that has data on one side, settings beneath, and a column of results.
#pragma once

#include "web/app/panels.hpp"
#include "web/widgets/controls.hpp"

namespace svdlab {

class DataPanels : public Panels {
 public:
  void begin_frame(Ui&, Stage&) override {}

  void controls(Ui& ui, Rect& column) final;
  float stage(Ui& ui, const Stage& stage, Rect& column) final;
  std::vector<Choice> sheets(const Ui& ui) const final;
  void sheet_top(Ui&, const Stage&, Rect&, std::string_view) final {}
  void sheet(Ui& ui, const Stage& stage, Rect& column, std::string_view sheet) final;

 protected:
  virtual void data_controls(Ui& ui, Rect& column) = 0;
  // What a phone shows of the data beneath those controls.
  virtual void data_preview(Ui& ui, Rect& column) = 0;
  // Those that a phone shows with the results.
  virtual void main_controls(Ui& ui, Rect& column) = 0;
  // Beside the theme. They are all for exporting, and hidden with it.
  virtual void export_controls(Ui& ui, Rect& column) = 0;
  // Returns how much more height it would like.
  virtual float results(Ui& ui, const Stage& stage, Rect& column) = 0;
  // Draws the main controls among the results, if they have no other place.
  void inline_controls(Ui& ui, Rect& column);

 private:
  void more_controls(Ui& ui, Rect& column);

  bool more_options_ = false;
};

// The built-in sources, two abreast, then the buttons that open and paste.
void source_controls(Ui& ui, Rect& column, const std::string& open_help);

void view_tabs(Ui& ui, Rect& column, const Param& view);

// The height of a figure that a finger drags, which must leave some room beneath it to scroll by.
float narrow_plane_height(const Rect& column);

// Side by side in a row of this height, or on a phone one below the other.
std::array<Rect, 2> card_pair(const Ui& ui, Rect& column, float height);

}  // namespace svdlab
