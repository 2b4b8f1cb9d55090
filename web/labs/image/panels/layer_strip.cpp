#include <algorithm>

#include "web/labs/image/panels/figures.hpp"
#include "web/widgets/controls.hpp"

namespace svdlab::image {
namespace {

constexpr float kEdge = 16;
// Slow enough to see each early layer arrive, and under three changes a second.
constexpr double kStepMs = 350;

// A vector as bars from a baseline, along the top or down the left of its picture.
void draw_edge(const Ui& ui, Rect strip, const std::vector<float>& values, bool upright, float opacity) {
  const float step = (upright ? strip.h : strip.w) / values.size();
  for (std::size_t i = 0; i < values.size(); ++i) {
    const float reach = values[i] * (kEdge / 2 - 1.5F), size = std::max(0.6F, std::abs(reach));
    const Rect bar = upright ? Rect{strip.centre().x - std::max(reach, 0.0F), strip.y + i * step, size, step}
                             : Rect{strip.x + i * step, strip.centre().y - std::max(reach, 0.0F), step, size};
    ui.fill(bar, faded(ui.theme.inks[static_cast<int>(reach >= 0 ? Ink::kSecond : Ink::kFirst)], opacity));
  }
}

// Switching on a layer beyond the rank raises the rank to it, and leaves those between off.
void toggle(Ui& ui, const Tile& tile, const Outcome& outcome) {
  std::vector<int> off = layers_off(ui.scene());
  const int layer = tile.number - 1;
  Edits edits;
  std::erase(off, layer);
  if (tile.on) off.push_back(layer);
  if (layer >= outcome.rank) {
    for (int between = outcome.rank; between < layer; ++between) off.push_back(between);
    edits.push_back(edit(kRank, tile.number));
  }
  edits.push_back(edit(kLayersOff, layers_text(off)));
  ui.set(edits);
}

void draw_tile(Ui& ui, Rect cell, const Tile& tile, const Outcome& outcome) {
  const bool fixed = !ui.allows(kLayersOff) || (tile.number > outcome.rank && !ui.allows(kRank)) ||
                     is_ratings(outcome.target.spec) ||
                     is_chroma(outcome.target.bands()[shown_channel(outcome)]);
  const Touch touch = press(ui, {.id = printed("layer-%d", tile.number),
                                 .role = "checkbox",
                                 .label = printed("Layer %d, ", tile.number) + tile.title,
                                 .help = "Switch this layer on or off",
                                 .rect = cell,
                                 .value = tile.on ? "true" : "false",
                                 .disabled = fixed});
  if (touch.clicked) toggle(ui, tile, outcome);
  ui.fill(cell, ui.theme.panel, 8);
  ui.outline(cell,
             tile.on         ? ui.theme.accent
             : touch.hovered ? ui.theme.track
                             : ui.theme.border,
             8, tile.on ? 1.5F : 1);
  Rect inner = cell.inset(5, 3);
  Rect foot = inner.cut_bottom(22);
  if (!tile.on) label(ui, foot.cut_right(20), "off", {ui.theme.muted, kTiny, false, Align::kRight});
  label(ui, foot, tile.title,
        {tile.on ? ui.theme.text : ui.theme.muted, kTiny + 0.5F, tile.on,
         tile.on ? Align::kCentre : Align::kLeft});
  inner.cut_top(kEdge), inner.cut_left(kEdge);
  const Rect frame = fitted(tile.picture.size(), inner);
  const bool faint = !tile.on || tile.stale;
  draw_picture(ui, tile.picture, frame, frame, 0, faint);
  draw_edge(ui, {frame.x - kEdge, frame.y, kEdge, frame.h}, tile.left, true, faint ? 0.45F : 1);
  draw_edge(ui, {frame.x, frame.y - kEdge, frame.w, kEdge}, tile.top, false, faint ? 0.45F : 1);
}

}  // namespace

void LayerStrip::draw(Ui& ui, Rect& column, const Stage& stage, const Outcome& outcome) {
  Rect room = column.cut_top(height(ui) - 10, 10), bar = room.cut_top(30, 6);
  const int across = std::clamp(static_cast<int>(room.w / (ui.compact ? 94 : 110)), 1, kStripLayers);
  const int first = stage.tiles.empty() ? 1 : stage.tiles.front().number;
  const Button pages[]{{.id = "layers-back", .text = "‹", .disabled = first == 1, .spoken = "Earlier layers"},
                       {.id = "layers-next",
                        .text = "›",
                        .disabled = first + across > outcome.numerical_rank(),
                        .spoken = "Later layers"}};
  if (const auto page = button_row(ui, bar.cut_right(72, 8), pages))
    ui.set({edit(kFirstLayer, std::max(1, first + (*page == 0 ? -across : across)))});
  if (ui.allows(kRank) &&
      button(ui, bar.cut_right(104, 8), {.id = "play", .text = playing_ ? "Stop" : "Play the sum"})) {
    playing_ = playing_
                   ? std::nullopt
                   : std::optional(Playing{0, std::max(outcome.rank, std::min(20, outcome.numerical_rank())),
                                           ui.now_ms, ui.make_playback_gesture()});
    ui.wake_at = ui.now_ms;
  }
  label(ui, bar, ui.compact ? "A = Σ σᵢuᵢvᵢᵀ" : "A = Σ σᵢuᵢvᵢᵀ, with uᵢ on the left and vᵢ on top",
        {ui.theme.text, kBody, true});
  for (int i = 0; i < std::min<int>(across, stage.tiles.size()); ++i)
    draw_tile(ui, room.cell(i, across, 8), stage.tiles[i], outcome);
}

void LayerStrip::animate(Ui& ui) {
  if (!playing_) return;
  auto& [rank, last, next_at, gesture] = *playing_;
  const bool interrupted =
      ui.scene().choice<View>(kView) != View::kLayers || (rank > 0 && ui.scene().number(kRank) != rank);
  if (interrupted || rank >= last) return playing_.reset();
  if (ui.now_ms >= next_at) {
    rank = std::min(last, rank + 1 + rank / 12);
    next_at = ui.now_ms + kStepMs;
    ui.set({edit(kRank, rank)}, gesture);
  }
  ui.wake_at = next_at;
}

}  // namespace svdlab::image
