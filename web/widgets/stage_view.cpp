#include "web/widgets/stage_view.hpp"

#include <algorithm>

namespace svdlab {
namespace {

// The usual sentence and note take this many lines, and reserving them keeps the layout still.
int usual_lines(float width, float usual_length) { return static_cast<int>(std::ceil(usual_length / width)); }
constexpr float kSentenceLength = 680, kNoteLength = 360;

}  // namespace

float figure_gap(const Ui& ui) { return ui.compact ? 10 : kGap; }

float picture_height(const Ui& ui, Size size, int count, float width) {
  const float cell = Rect{.w = width}.cell(0, count, figure_gap(ui)).w;
  return std::round(cell * std::clamp(static_cast<float>(size.height) / size.width, 0.35F, 1.0F));
}

Rect picture_room(const Ui& ui, Rect row, Size size, int index, int count) {
  Rect cell = row.cell(index, count, figure_gap(ui));
  const Rect frame = fitted(size, cell);
  if (frame.h + 2 < cell.h) return cell;
  if (frame.w + 2 >= cell.w) return frame;
  const float width = frame.w >= 200 ? frame.w : std::min(cell.w, std::max(200.0F, cell.h));
  // A pair closes up, to be compared. More spread from edge to edge.
  const float share = count == 1 ? 0.5F : count == 2 ? 1.0F - index : static_cast<float>(index) / (count - 1);
  cell.x += std::round((cell.w - width) * share);
  cell.w = width;
  return cell;
}

void sentence_view(Ui& ui, Rect& column, const Stage& stage) {
  Rect room = column.cut_top(sentence_height(ui, column.w, stage));
  paragraph(ui, room, "sentence", stage.sentence, {ui.theme.text, ui.compact ? kBody : 15}, "status");
  room.cut_top(-6);
  if (!stage.note.empty()) paragraph(ui, room, "note", stage.note, {ui.theme.muted, kSmall});
}

float sentence_height(const Ui& ui, float width, const Stage& stage) {
  const bool lacks_note = stage.note.empty() && !stage.sentence.empty();
  return paragraph_height(ui, width, stage.sentence, {.size = ui.compact ? kBody : 15},
                          usual_lines(width, kSentenceLength)) +
         (lacks_note
              ? 0
              : paragraph_height(ui, width, stage.note, {.size = kSmall}, usual_lines(width, kNoteLength))) +
         10;
}

}  // namespace svdlab
