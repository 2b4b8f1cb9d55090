#include "web/labs/dictionary/panels/drawings.hpp"

#include <algorithm>

namespace svdlab::dictionary {
namespace {

// The half-width of the square that the points lie in.
constexpr float kReach = 1.1F;

Rect drawing_room(Ui& ui, Rect card, const Figure& figure) {
  Rect room = captioned_card(ui, card, figure);
  room.cut_bottom(5);
  return room;
}

}  // namespace

void mosaic_card(Ui& ui, Rect card, const Figure& figure, const Findings& findings) {
  const Rect room = drawing_room(ui, card, figure);
  if (figure.picture.empty()) return;
  const Size size = figure.picture.size(), tile = findings.material.tile();
  const Rect frame = framed(size, room);
  draw_picture(ui, figure.picture, frame, frame, 0, figure.stale);
  const Touch touch = sense(ui, "mosaic", frame, figure.stale);
  ui.twins.add({.id = "mosaic",
                .role = "plot",
                .label = "The dictionary's atoms, each with a bar for its use",
                .rect = frame});
  if (figure.stale) return;

  const int atoms = findings.course.setup().atoms, across = tiles_across(atoms);
  const ImVec2 pixel(frame.w / size.width, frame.h / size.height),
      pitch = pixel * ImVec2(tile.width + 1, tile.height + 1);
  const std::vector<int>& uses = findings.course.current()->uses;
  const float most = uses.empty() ? 1 : std::max(1, std::ranges::max(uses));
  const bool marks_pick = findings.view() == View::kAtom || findings.course.position().atom > 0;
  const int picked = marks_pick ? findings.picked_atom() : -1;
  for (int k = 0; k < atoms; ++k) {
    const auto [row, column] = std::div(k, across);
    Rect cell{frame.x + column * pitch.x, frame.y + row * pitch.y, pitch.x - pixel.x, pitch.y - pixel.y};
    if (!uses.empty())
      ui.fill({cell.x, cell.bottom(), cell.w * uses[k] / most, std::min(pixel.y, 4.0F)}, rgb(0xffc233));
    const bool pointed = touch.hovered && cell.inset(-pixel.x / 2, -pixel.y / 2).holds(ImGui::GetMousePos());
    if (k == picked || pointed) ui.outline(cell.inset(-1, -1), rgb(k == picked ? 0x35e08f : 0xffffff), 0, 2);
    if (!pointed) continue;
    std::vector<std::string> lines{printed("Atom %d", k + 1)};
    if (!uses.empty()) lines.push_back("users: " + grouped(uses[k]));
    callout(ui, cell.centre(), card, lines);
    if (touch.clicked && ui.allows(kAtom) && ui.scene().lists(kViews, "atom"))
      ui.set({edit(kAtom, k + 1), edit(kView, "atom")});
  }
}

void points_card(Ui& ui, Rect card, const Course& course, std::span<const float> points) {
  const bool centres = course.setup().method == Method::kKmeans;
  const std::string name = method_name(course.setup().method), kind = centres ? "centres" : "directions";
  const Rect frame = fitted({1, 1}, drawing_room(ui, card, {.title = name, .detail = kind}));
  ui.twins.add({.id = "points-" + name,
                .role = "plot",
                .label = "The points, and the " + kind + " of " + name,
                .rect = frame});
  const auto at = [&](const float* point, float scale = 1) {
    return frame.centre() + ImVec2(point[0], -point[1]) * (scale * frame.w / 2 / kReach);
  };
  const auto ink = [&](std::size_t atom) { return ui.theme.inks[atom % ui.theme.inks.size()]; };
  ui.fill({frame.x, frame.centre().y, frame.w, 1}, ui.theme.border);
  ui.fill({frame.centre().x, frame.y, 1, frame.h}, ui.theme.border);
  if (!course.current()) return;

  ImDrawList& list = ui.draw();
  list.PushClipRect(frame.min(), frame.max(), true);
  const std::vector<int>& owners = course.current()->owners;
  for (std::size_t i = 0; i < points.size() / 2; ++i) {
    list.AddCircleFilled(at(&points[2 * i]), 2.2F,
                         faded(owners.empty() ? ui.theme.track : ink(owners[i]), 0.55F), 8);
  }
  // Earlier places are faint; the last pass draws the present.
  std::vector<float> before;
  for (std::size_t i = 0; i <= course.steps().size(); ++i) {
    const bool present = i == course.steps().size();
    std::vector<float> atoms =
        decode<std::vector<float>>((present ? course.current() : course.steps()[i])->dictionary);
    for (std::size_t k = 0; k < atoms.size() / 2; ++k) {
      const float* atom = &atoms[2 * k];
      const Colour colour = faded(ink(k), present ? 1 : centres ? 0.7F : 0.18F);
      if (!centres) list.AddLine(at(atom, -kReach), at(atom, kReach), colour, present ? 2 : 1);
      if (centres && i > 0) list.AddLine(at(&before[2 * k]), at(atom), colour, 1.5F);
      if (present)
        list.AddCircleFilled(at(atom), 7.5F, ui.theme.text), list.AddCircleFilled(at(atom), 5.5F, colour);
    }
    before = std::move(atoms);
  }
  list.PopClipRect();
}

void tile_pairs(Ui& ui, Rect room, std::span<const Tile> tiles) {
  constexpr float kLabel = 18, kSpace = 6, kLeastSide = 44;
  const int pairs = static_cast<int>(tiles.size()) / 2,
            shown = std::min(pairs, static_cast<int>((room.w + kSpace) / (kLeastSide + kSpace)));
  const float side =
      std::floor(std::min((room.w + kSpace) / std::max(shown, 1) - kSpace, room.h / 2 - kLabel - kSpace));
  for (int i = 0; i < 2 * shown; ++i) {
    const auto [column, row] = std::div(i, 2);
    const Tile& tile = tiles[column == shown - 1 ? 2 * (pairs - 1) + row : i];
    Rect cell{room.x + column * (side + kSpace), room.y + row * (side + kLabel + kSpace), side,
              side + kLabel};
    label(ui, cell.cut_top(kLabel), tile.title, {ui.theme.muted, kTiny});
    draw_picture(ui, tile.picture, cell, cell, 0, tile.stale);
    ui.outline(cell.inset(-1, -1), ui.theme.border);
  }
}

}  // namespace svdlab::dictionary
