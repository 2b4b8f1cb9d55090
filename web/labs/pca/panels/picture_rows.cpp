#include <algorithm>

#include "web/labs/pca/model/captions.hpp"
#include "web/labs/pca/panels/views.hpp"
#include "web/widgets/picture_view.hpp"

namespace svdlab::pca {
namespace {

constexpr float kNameHeight = 20;

void tile(Ui& ui, Rect room, const Outcome& outcome, int row, int index, bool is_signed) {
  const std::vector<Plane>& planes = (*outcome.pictures)[row].pictures[index];
  Picture picture{.palette = planes.size() == 3 ? Palette::kRgb
                             : is_signed        ? Palette::kSigned
                                                : Palette::kGrey};
  for (const Plane& plane : planes) picture.planes.push_back(part_of(outcome.pictures, plane));
  const Rect frame = fitted(picture.size(), room);
  draw_picture(ui, picture, frame, frame, 4);
  ui.outline(frame.inset(-1, -1), ui.theme.border, 5);
}

float gap_of(const Ui& ui) { return ui.compact ? 4 : 10; }

// The height of `across` pictures that fill `width`, but at most `most`.
float tile_height(const Ui& ui, const Outcome& outcome, float width, int across, float most) {
  const float cell = Rect{.w = width}.cell(0, across, gap_of(ui)).w;
  return std::floor(std::clamp(cell * outcome.data.height / outcome.data.width, 8.0F, std::max(40.0F, most)));
}

void comparison(Ui& ui, Rect& column, const Outcome& outcome, float height) {
  const std::vector<Figure> captions = make_row_captions(outcome);
  const int rows = static_cast<int>(captions.size()),
            across = ui.compact ? kShownPictures * 3 / 4 : kShownPictures;
  const float side = tile_height(ui, outcome, column.w, across, height / rows - kCaptionHeight - 6);
  for (int row = 0; row < rows; ++row) {
    const auto& pictures = (*outcome.pictures)[row].pictures;
    caption(ui, column.cut_top(kCaptionHeight), captions[row]);
    const Rect strip = column.cut_top(side, 6);
    ui.twins.add({.id = printed("pictures-%d", row),
                  .role = "plot",
                  .label = captions[row].title + " " + captions[row].detail,
                  .rect = strip});
    for (int i = 0; i < std::min<int>(across, pictures.size()); ++i)
      tile(ui, strip.cell(i, across, gap_of(ui)), outcome, row, i, false);
  }
}

// Each with its name above it. The mean comes first if `with_mean`.
void eigen_pictures(Ui& ui, Rect& column, const Outcome& outcome, int across, float most, bool with_mean) {
  const int lead = with_mean ? 1 : 0, count = static_cast<int>((*outcome.pictures)[1].pictures.size()) + lead;
  const float side = tile_height(ui, outcome, column.w, across, most - kNameHeight - 6);
  Rect all = column, row;
  for (int i = 0; i < count; ++i) {
    if (i % across == 0) row = column.cut_top(side + kNameHeight, 6);
    Rect cell = row.cell(i % across, across, gap_of(ui));
    const int j = i - lead;
    const std::string name = j < 0         ? "Mean"
                             : cell.w > 76 ? format_component_label(outcome, j)
                                           : printed("PC%d", j + 1);
    label(ui, cell.cut_top(kNameHeight), name,
          {j < 0 ? ui.theme.text : ui.theme.muted, kTiny + 0.5F, j < 0, Align::kCentre});
    tile(ui, cell, outcome, j < 0 ? 0 : 1, std::max(j, 0), j >= 0);
  }
  all.h = column.y - all.y;
  ui.twins.add({.id = "eigen-pictures",
                .role = "plot",
                .label = with_mean ? "The mean and the leading eigen-pictures" : "The leading eigen-pictures",
                .rect = all});
}

void composed(Ui& ui, Rect& column, const Outcome& outcome, float height) {
  const float width = ui.compact ? std::round(0.46F * column.w)
                                 : std::min(height - kCaptionHeight, std::round(0.4F * column.w));
  Rect right = column, left = right.cut_left(width, ui.compact ? 10 : 24);
  caption(ui, left.cut_top(kCaptionHeight), {.title = "A new picture"});
  const Rect frame = left.cut_top(tile_height(ui, outcome, width, 1, width), 6);
  tile(ui, frame, outcome, 0, 0, false);
  ui.twins.add({.id = "composed", .role = "plot", .label = "The composed picture", .rect = frame});
  right.w = std::min(right.w, 1.5F * height);
  eigen_pictures(ui, right, outcome, 3, height / 2, false);
  column.cut_top(std::max(left.y, right.y) - column.y);
}

}  // namespace

void picture_rows(Ui& ui, Rect& column, const Outcome& outcome, float height) {
  if (outcome.view() == View::kComponents) {
    eigen_pictures(ui, column, outcome, ui.compact ? kShownPictures / 2 : kShownPictures, height / 2, true);
  } else {
    (outcome.view() == View::kCompose ? composed : comparison)(ui, column, outcome, height);
  }
  column.cut_top(6);
}

}  // namespace svdlab::pca
