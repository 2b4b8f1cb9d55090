#include <algorithm>

#include "web/labs/image/panels/figures.hpp"

namespace svdlab::image {
namespace {

// A narrow factor still has room for its name and shape.
constexpr float kLeastSlot = 58, kSignWidth = 22, kLabelHeight = 38;

float row_width(std::span<const Figure> figures, float scale) {
  float width = 0;
  for (const Figure& figure : figures) width += std::max(kLeastSlot, figure.shape.width * scale) + kSignWidth;
  return width - kSignWidth;
}

}  // namespace

void factors_row(Ui& ui, Rect& column, std::span<const Figure> figures, float height) {
  // On a phone the product's picture would leave the factors too little room.
  if (ui.compact) figures = figures.subspan(1);
  int tallest = 1;
  for (const Figure& figure : figures) tallest = std::max(tallest, figure.shape.height);
  const Rect room = column.cut_top(height + kCaptionHeight, 10);
  float scale = (room.h - kLabelHeight) / tallest;
  for (int tries = 0; tries < 300 && row_width(figures, scale) > room.w; ++tries) scale *= 0.98F;

  Rect rest = room.centred(row_width(figures, scale), room.h);
  for (const Figure& figure : figures) {
    const float width = std::max(2.0F, std::round(figure.shape.width * scale)),
                tall = std::max(2.0F, std::round(figure.shape.height * scale));
    Rect slot = rest.cut_left(std::max(kLeastSlot, width));
    label(ui, slot.cut_top(18), figure.title, {ui.theme.text, kBody, true, Align::kCentre});
    label(ui, slot.cut_top(kLabelHeight - 18).inset(-8, 0), figure.detail,
          {ui.theme.muted, kTiny, false, Align::kCentre});
    const Rect frame{std::round(slot.x + (slot.w - width) / 2), slot.y, width, tall};
    draw_picture(ui, figure.picture, frame, frame, 0, figure.stale);
    ui.outline(frame.inset(-1, -1), faded(ui.theme.track, 0.6F));
    ui.twins.add({.id = "picture-" + figure.id + "-factor",
                  .role = "text",
                  .label = figure.title + ", " + figure.detail,
                  .rect = frame});
    if (&figure == &figures.back()) break;
    const Rect sign{rest.cut_left(kSignWidth).x, slot.y - 6, kSignWidth, 24};
    label(ui, sign, figure.id == "u" || figure.id == "sigma" ? "×" : "=",
          {ui.theme.muted, 17, false, Align::kCentre});
  }
}

}  // namespace svdlab::image
