// The arrangement of pictures, sentence and plots, on a wide screen and on a narrow one.
#pragma once

#include "web/labs/dictionary/model/dictionary_model.hpp"
#include "web/labs/dictionary/panels/transport.hpp"
#include "web/labs/image/panels/pen.hpp"
#include "web/widgets/stage_view.hpp"

namespace svdlab::dictionary {

class StagePanel {
 public:
  explicit StagePanel(const DictionaryModel& model) : model_(model) {}

  void begin_frame(Ui& ui);
  // Returns the height that it would take if it had the room.
  float wide(Ui& ui, const Stage& stage, Rect& column);

  void narrow_top(Ui& ui, const Stage& stage, Rect& column);
  void narrow_rest(Ui& ui, const Stage& stage, Rect& column);
  // The first `count` pictures.
  void narrow_row(Ui& ui, const Stage& stage, Rect& column, std::size_t count);

 private:
  void toolbar(Ui& ui, Rect& column);
  void picture(Ui& ui, Rect room, const Figure& figure);
  void row(Ui& ui, Rect strip, std::span<const Figure> figures);
  void points(Ui& ui, Rect strip);
  Size shape() const;

  const DictionaryModel& model_;
  Transport transport_;
  Camera camera_;
  Size size_;
  image::Pen pen_;
};

}  // namespace svdlab::dictionary
