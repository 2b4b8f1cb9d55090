#include "web/labs/dictionary/panels/transport.hpp"

#include <algorithm>

namespace svdlab::dictionary {
namespace {

constexpr double kSlowestPaceMs = 450, kWholeRunMs = 6000;

Edits pausing(const Scene& scene, Position at) {
  if (at.atom >= atoms_of(scene)) at = {at.iteration + 1};
  return {at.iteration >= iterations_of(scene) ? edit(kPause, "end") : edit(kPause, at.iteration),
          edit(kPauseAtom, at.atom)};
}

Position get_playback_goal(const Scene& scene) {
  return get_training_goal(scene, get_playback_method(scene));
}

}  // namespace

void Transport::animate(Ui& ui, const Findings* findings) {
  const int last = iterations_of(ui.scene());
  if (playing_ &&
      (playing_->iteration != get_playback_goal(ui.scene()).iteration || playing_->iteration == last))
    playing_.reset();
  if (!playing_ || findings == nullptr || !findings->reached || findings->scene != ui.scene()) return;
  // Iterations between the edits of a drag would split both the drag and the run into many undo steps.
  if (ImGui::IsMouseDown(0)) return;
  if (ui.now_ms >= playing_->next_at) {
    playing_->next_at = ui.now_ms + std::min(kSlowestPaceMs, kWholeRunMs / last);
    ui.set(pausing(ui.scene(), {++playing_->iteration}), playing_->gesture);
  }
  ui.wake_at = playing_->next_at;
}

void Transport::draw(Ui& ui, Rect bar, const Findings& findings) {
  const Scene& scene = ui.scene();
  const bool running = playing_ || (is_auto(scene, kPause) && !findings.reached);
  const Position at = running ? findings.get_playback_run().position() : get_playback_goal(scene);
  const Method method = get_playback_method(scene);
  const bool idle =
      ui.locks(kPause) || !findings.can_learn() || method == Method::kFixed || iterations_of(scene) == 0;
  const bool ended = at.iteration >= iterations_of(scene);
  const Button buttons[]{{.id = "restart",
                          .text = "Restart",
                          .disabled = idle,
                          .help = "Go back to the first dictionary, and wait there"},
                         {.id = "run",
                          .text = running ? "Pause"
                                  : ended ? "Replay"
                                          : "Run",
                          .disabled = idle},
                         {.id = "step",
                          .text = "Step",
                          .disabled = idle || ended,
                          .help = "One iteration: code every signal, then update every atom",
                          .spoken = "Step one iteration"},
                         {.id = "step-atom",
                          .text = "+ Atom",
                          .disabled = idle || ended || method == Method::kMod,
                          .help = "Update one atom. MOD moves them all at once.",
                          .spoken = "+ Atom: step one atom"}};
  const std::optional<int> clicked = button_row(ui, bar, buttons);
  if (!clicked) return;
  const bool plays = clicked == 1 && !running;
  Gesture gesture = plays ? ui.make_playback_gesture() : kOwnStep;
  // Pause belongs to the undo step of the run that it ends.
  if (clicked == 1 && playing_) gesture = playing_->gesture;
  playing_.reset();
  const Position targets[]{
      {}, plays && ended ? Position{} : at, {at.iteration + 1}, {at.iteration, at.atom + 1}};
  Edits edits = pausing(scene, targets[*clicked]);
  if (clicked == 3 && !ui.locks(kAtom)) edits.push_back(edit(kAtom, at.atom + 1));
  ui.set(edits, gesture);
  if (plays) playing_ = {targets[1].iteration, ui.now_ms + (ended ? kSlowestPaceMs : 0), gesture};
}

}  // namespace svdlab::dictionary
