// Lays out the view on screen.
#pragma once

#include "web/labs/image/panels/figures.hpp"

namespace svdlab::image {

// The views that the teacher offers, if there is a choice.
std::vector<Choice> offered_views(const Ui& ui);

class StagePanel {
 public:
  explicit StagePanel(ImageModel& model) : model_(model), figures_(model) {}

  void begin_frame(Ui& ui, Stage& stage);

  // Returns the height that it would take if it had the room.
  float wide(Ui& ui, const Stage& stage, Rect& column);

  // The parts of a narrow screen.
  bool has_short_figures() const { return view() == View::kCompare || view() == View::kRotations; }
  void narrow_figures(Ui& ui, const Stage& stage, Rect& column);
  void narrow_pair(Ui& ui, const Stage& stage, Rect& column);
  void narrow_canvas(Ui& ui, const Stage& stage, Rect& column);
  void narrow_rest(Ui& ui, const Stage& stage, Rect& column);
  void view_options(Ui& ui, Rect& column);
  void plots(Ui& ui, std::span<const Plot> plots, Rect room, bool stacked);
  void sentence(Ui& ui, const Stage& stage, Rect& column);

 private:
  void toolbar(Ui& ui, Rect& column);
  void view_figures(Ui& ui, const Stage& stage, Rect& column, float height);
  int narrow_count(const Stage& stage, float width) const;
  // Of the results on screen, which may be behind the scene.
  View view() const;
  Size size() const;

  ImageModel& model_;
  Figures figures_;
  LayerStrip layers_;
};

}  // namespace svdlab::image
