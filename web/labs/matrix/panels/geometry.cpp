#include "web/labs/matrix/panels/geometry.hpp"

#include <algorithm>

#include "web/widgets/stage_view.hpp"

namespace svdlab::matrix {
namespace {

constexpr float kGrip = 24;

Point column_of(const Dense& a, int j) { return {a(0, j), a(1, j)}; }

// Part of the way from the identity to the orthogonal `q`. A mirror flips the second axis as it turns.
Dense part_turn(const Dense& q, double share) {
  const double angle = share * std::atan2(q(1, 0), q(0, 0)),
               flip = q(0, 0) * q(1, 1) < q(0, 1) * q(1, 0) ? 1 - 2 * share : 1;
  return {2, 2, {std::cos(angle), std::sin(angle), -flip * std::sin(angle), flip * std::cos(angle)}};
}

Dense map_after(const FullSvd& svd, double applied) {
  const auto share = [&](int step) { return std::clamp(applied - step, 0.0, 1.0); };
  const Dense stretch{
      2, 2, {std::lerp(1.0, svd.sigma[0], share(1)), 0, 0, std::lerp(1.0, svd.sigma[1], share(1))}};
  return multiply(part_turn(svd.u, share(2)), multiply(stretch, part_turn(transposed(svd.v), share(0))));
}

void draw_circle(const Ui& ui, const PlaneView& plane, const FullSvd& svd, double applied) {
  constexpr const char* kNames[4][2]{{"v₁", "v₂"}, {"e₁", "e₂"}, {"σ₁e₁", "σ₂e₂"}, {"σ₁u₁", "σ₂u₂"}};
  const Dense axes = multiply(map_after(svd, applied), svd.v);
  plane.ellipse({}, column_of(axes, 0), column_of(axes, 1), ui.theme.accent);
  for (const int j : {0, 1})
    plane.arrow({}, column_of(axes, j), ui.theme.inks[j],
                applied == std::floor(applied) ? kNames[static_cast<int>(applied)][j] : "");
}

double reach_of(const FullSvd& svd) { return 1.25 * std::max(1.2, svd.sigma[0]); }

}  // namespace

void Geometry::drag_columns(Ui& ui, const PlaneView& plane, const Outcome& outcome) {
  const Dense& a = outcome.small->a;
  const int nearest = plane.from_pointer(column_of(a, 1)) < plane.from_pointer(column_of(a, 0)) ? 1 : 0;
  const bool is_near = plane.from_pointer(column_of(a, nearest)) < kGrip * kGrip;
  if (plane.touch.began && is_near) dragged_ = nearest;
  if (!plane.touch.held && std::exchange(dragged_, -1) >= 0) ui.wake_at = ui.now_ms;
  if (dragged_ >= 0 || (plane.touch.hovered && is_near)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  if (dragged_ < 0 || plane.touch.began || !ImGui::IsMousePosValid()) return;
  const double grain = std::pow(10, std::floor(std::log10(reach_ / 1.4)) - 1);
  Entries entries = outcome.entries;
  entries[0][dragged_] = number_text(std::round(plane.pointer().x / grain) * grain);
  entries[1][dragged_] = number_text(std::round(plane.pointer().y / grain) * grain);
  ui.set({edit(kMatrix, notation_of(entries))}, ui.gesture);
}

void Geometry::main_plane(Ui& ui, Rect card, const Outcome& outcome) {
  const FullSvd& svd = outcome.small->svd;
  const bool draggable = !outcome.entries.empty() && ui.allows(kMatrix);
  if (dragged_ < 0) reach_ = std::max(2.0, reach_of(svd));
  const Rect inner = captioned_card(ui, card,
                                    {.title = "The unit circle under A",
                                     .detail = draggable ? "Drag a₁ and a₂, the columns of A" : "",
                                     .short_detail = draggable ? "Drag a₁, a₂" : ""});
  const PlaneView plane(ui, inner, {{}, reach_, reach_}, "plane",
                        "The unit circle under A, with the columns of A",
                        draggable ? Handling::kDragged : Handling::kNone);
  plane.grid();
  plane.ellipse({}, {1, 0}, {0, 1}, ui.theme.track);
  for (const int j : {0, 1})
    plane.handle(column_of(outcome.small->a, j), ui.theme.inks[2], "a" + subscript(j + 1));
  draw_circle(ui, plane, svd, outcome.scene.number(kApplied));
  if (draggable) drag_columns(ui, plane, outcome);
}

void Geometry::steps(Ui& ui, Rect& column, const Outcome& outcome, float height) const {
  constexpr const char* kTitles[]{"The unit circle", "After Vᵀ", "After Σ", "After U"};
  const FullSvd& svd = outcome.small->svd;
  const int across = ui.compact ? 2 : 4;
  Rect row;
  for (int step = 0; step < 4; ++step) {
    if (step % across == 0) row = column.cut_top(height, ui.compact ? 10 : 0);
    Rect card = row.cell(step % across, across, figure_gap(ui));
    ui.card(card);
    card = card.inset(8, 5);
    label(ui, card.cut_top(24).inset(4, 0), kTitles[step], {ui.theme.text, kSmall, true});
    const double reach = 1.1 * (step < 2 ? 1.4 : reach_of(svd));
    const PlaneView plane(ui, card, {{}, reach, reach}, printed("step-%d", step), kTitles[step],
                          Handling::kNone);
    plane.grid();
    if (step <= outcome.scene.number(kApplied)) draw_circle(ui, plane, svd, step);
  }
}

}  // namespace svdlab::matrix
