#include "web/session/session.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "web/scene/common_params.hpp"
#include "web/session/content_names.hpp"

namespace svdlab {
namespace {

constexpr const char* kOpeningUnavailable = "Opening a file is not available here.";

}  // namespace

Session::Session(std::span<const Lab> labs, bool has_screen) : editor_(labs), has_screen_(has_screen) {
  for (const Lab& lab : labs) models_.push_back(lab.make_model());
}

Checked<void> Session::change_scene(bool can_roll_back, const std::function<Checked<void>()>& edit_scene) {
  const Workspace before = editor_.get_workspace();
  if (Checked<void> edited = edit_scene(); !edited) {
    notice = edited.error();
    return edited;
  }
  if (editor_.get_workspace() == before && progress_.failed != progress_.current) return {};
  ++progress_.current;
  if (!can_roll_back) rollback_limit_ = progress_.current;
  jobs_.forget_failures();
  notice.clear();
  return {};
}

Checked<void> Session::apply_assignments(const Edits& edits, Origin origin, Gesture gesture) {
  // A lab opens even if its stored scene fails, or the student could never repair that scene.
  const bool only_opens_lab = edits.size() == 1 && assigns_param(edits, lab_param());
  return change_scene(!only_opens_lab, [&] { return editor_.apply_assignments(edits, origin, gesture); });
}

Checked<void> Session::load_link(const Edits& edits, const Edits& start) {
  return change_scene(false, [&] {
    return editor_.load_link(edits, start).transform_error([](const std::string& error) {
      return "This link cannot be opened. " + error;
    });
  });
}

bool Session::can_open_files(Origin origin) const {
  return origin == Origin::kHost || lacks_upload() || editor_.get_policy().can_open_files();
}

Checked<void> Session::load_experiment(const Edits& edits, Origin origin) {
  if (!can_open_files(origin)) return std::unexpected(kOpeningUnavailable);
  return change_scene(false, [&] {
    return editor_.load_experiment(edits, origin).transform_error([](const std::string& error) {
      return "This experiment cannot be opened. " + error;
    });
  });
}

bool Session::lacks_upload() const {
  return failure_ && has_failed() && failure_->missing_name.starts_with(kUploadPrefix) &&
         failure_->missing_name == lab().data_names(scene()).front();
}

Checked<void> Session::open_upload(const std::string& name, Bytes data, Origin origin) {
  if (!can_open_files(origin)) return std::unexpected(kOpeningUnavailable);
  const bool completes_pin =
      !lacks_upload() && jobs_.has_failed(name) && std::ranges::contains(lab().data_names(scene()), name);
  jobs_.receive_data(name, std::move(data));
  if (completes_pin) return {};
  const std::string missing_name =
      lacks_upload() ? lab().data_names(scene()).front() : editor_.find_replaced_upload(name);
  if (missing_name.empty()) return change_scene(true, [&] { return editor_.open_upload(name, origin); });
  return change_scene(false, [&] { return editor_.replace_upload(missing_name, name); }).transform([&] {
    if (!has_same_hash(missing_name, name)) notice = kReplacedUploadNotice;
  });
}

void Session::restore_state(EditorState state) {
  std::ignore = change_scene(false, [&] {
    editor_.restore_state(std::move(state));
    return Checked<void>();
  });
}

void Session::run_editor_command(void (SceneEditor::*command)()) {
  std::ignore = change_scene(false, [&] {
    (editor_.*command)();
    return Checked<void>();
  });
}

void Session::undo() { run_editor_command(&SceneEditor::undo); }

void Session::redo() { run_editor_command(&SceneEditor::redo); }

void Session::reset() { run_editor_command(&SceneEditor::reset); }

void Session::update(double now_ms) {
  if (std::exchange(timed_revision_, progress_.current) != progress_.current) changed_at_ = now_ms;
  now_ = now_ms;
  const bool overdue = attempt_ && now_ >= attempt_->overdue_at;
  if (overdue && attempt_->revision != progress_.current) attempt_.reset();
  jobs_.begin_round();
  while (advance()) jobs_.begin_round();
  refine();
  if (progress_.failed == progress_.current) deliver_arrays({});
  jobs_.end_round(!has_screen_ || now_ms >= changed_at_ + kRestMs);
  hindering_ = overdue ? jobs_.stray_lanes() : std::vector<int>();
}

double Session::wake_at() const {
  if (jobs_.waits_for_rest()) return changed_at_ + kRestMs;
  return attempt_ && now_ < attempt_->overdue_at ? attempt_->overdue_at : 0;
}

// Whether an attempt ended, so that the next can begin.
bool Session::advance() {
  if (!attempt_) {
    if (std::max(progress_.shown, progress_.failed) == progress_.current) return false;
    attempt_ = {editor_.get_workspace(), progress_.current, now_ + kPatienceMs};
  }
  const Attempt attempt = *attempt_;
  Model& model = *models_[attempt.workspace.lab_index];
  if (model.show(attempt.workspace.get_active_scene(), jobs_) && (!has_screen_ || model.sketch(jobs_))) {
    shown_ = attempt.workspace;
    failure_.reset();
    progress_.shown = attempt.revision;
  } else if (!jobs_.failure().empty()) {
    give_up(attempt.revision, jobs_.failure());
  } else if (attempt.revision == progress_.current || jobs_.awaited() > jobs_.awaited_data()) {
    // Still under way. A scene that only waits for a download does not hold up a newer one.
    return false;
  }
  attempt_.reset();
  return true;
}

void Session::give_up(Revision revision, std::string message) {
  progress_.failed = revision;
  notice = failure_message_ = std::move(message);
  if (revision != progress_.current) return;
  if (progress_.shown >= rollback_limit_ && shown_.get_active_scene() != scene()) {
    editor_.roll_back(shown_);
    ++progress_.current;
    return;
  }
  // The results of an earlier scene must not stay on screen under this one's settings.
  if (!has_failed()) {
    models_[get_lab_index()] = lab().make_model();
    ++discarded_model_count_;
  }
  rollback_limit_ = progress_.current;
  const std::string name = lab().data_names(scene()).front();
  failure_ = {get_lab_index(), jobs_.has_failed(name) ? name : ""};
}

void Session::refine() {
  // Also while a newer scene is on its way: what is already known then stays on screen and in the cache.
  model().refine(jobs_);
  if (progress_.shown == progress_.current) settle();
  if (has_screen_) model().decorate(jobs_);
}

void Session::settle() {
  const bool settled = jobs_.awaited() == 0;
  std::optional<std::vector<File>> arrays;
  if (settled && !array_requests_.empty()) arrays = model().arrays(jobs_);
  if (!jobs_.failure().empty()) {
    if (std::exchange(progress_.failed, progress_.current) != progress_.current)
      notice = failure_message_ = jobs_.failure();
  } else if (settled) {
    progress_.settled = progress_.current;
    if (arrays) deliver_arrays(*arrays);
  }
}

void Session::deliver_arrays(const std::vector<File>& files) {
  for (const auto& deliver : std::exchange(array_requests_, {})) deliver(files);
}

Json Session::report() {
  Json fields;
  Report report(fields);
  report.set_text("lab", lab().key);
  model().write_report(report);
  return fields;
}

}  // namespace svdlab
