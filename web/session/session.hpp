// Evaluates the scenes that a SceneEditor holds.
//
// One scene at a time is carried through until its picture is here, and then the newest takes its place.
// So results keep arriving during a drag, and the scenes in between are never computed. Only a scene that
// takes many seconds is given up for a newer one.
#pragma once

#include <functional>

#include "web/session/scene_editor.hpp"

namespace svdlab {

// Counts changes of the scene, so that a caller can wait for its own.
using Revision = unsigned;

struct Progress {
  Revision current = 1, shown = 0, settled = 0, failed = 0;
};

class Session {
 public:
  Session(std::span<const Lab> labs, bool has_screen);
  Session(const Session&) = delete;

  // SceneEditor describes these. On failure they leave the scene as it was, and post a notice.
  Checked<void> apply_assignments(const Edits& edits, Origin origin, Gesture gesture = kOwnStep);
  Checked<void> load_link(const Edits& edits, const Edits& start);
  Checked<void> load_experiment(const Edits& edits, Origin origin);
  // If the scene's own upload is missing, `data` replaces it and the rest of the scene stays.
  Checked<void> open_upload(const std::string& name, Bytes data, Origin origin);
  void restore_state(EditorState state);
  void undo();
  void redo();
  void reset();
  // Ends the current scene's evaluation for a cause outside the jobs, such as code that cannot be downloaded.
  void fail_scene(std::string message) { give_up(progress_.current, std::move(message)); }
  void clear_history() { editor_.clear_history(); }

  // One round of asking for results. Call it after every edit and every reply.
  void update(double now_ms);
  // When `update` should next be called if nothing happens, or 0.
  double wake_at() const;
  // Lanes that have held up the scene for too long with work for an earlier one. A platform that can stop
  // a worker does so, and reports it lost.
  std::vector<int> take_hindering_lanes() { return std::exchange(hindering_, {}); }

  // Calls back once the scene is settled and its arrays are here, or with nothing if it fails.
  void request_arrays(std::function<void(const std::vector<File>&)> deliver) {
    array_requests_.push_back(std::move(deliver));
  }

  const SceneEditor& get_editor() const { return editor_; }
  const LabCatalog& get_catalog() const { return editor_.get_catalog(); }
  const Scene& scene() const { return editor_.get_scene(); }
  const History& history() const { return editor_.get_state().history; }
  const Progress& progress() const { return progress_; }
  std::span<const Lab> labs() const { return get_catalog().get_labs(); }
  const Lab& lab() const { return labs()[get_lab_index()]; }
  const Param& lab_param() const { return get_catalog().get_lab_param(); }
  Params params() const { return get_catalog().get_params(get_lab_index()); }
  Model& model() { return *models_[get_lab_index()]; }
  // Changes whenever model() returns another object.
  int get_model_id() const {
    return discarded_model_count_ * get_catalog().get_lab_count() + get_lab_index();
  }

  // Whether the scene cannot be evaluated and has no earlier one to return to, as with a link whose data is
  // missing. The scene then stays whole, and the model is empty.
  bool has_failed() const { return failure_ && failure_->lab_index == get_lab_index(); }
  // Whether that is because its upload is not on this device.
  bool lacks_upload() const;
  // A missing upload may be supplied whatever the restrictions are.
  bool can_open_files(Origin origin) const;

  Jobs& jobs() { return jobs_; }
  // The settled scene's numbers.
  Json report();

  // A sentence for the student, until the scene next changes.
  std::string notice;
  // Why the evaluation of a scene last failed. It is also posted as the notice.
  const std::string& get_failure_message() const { return failure_message_; }

 private:
  static constexpr double kRestMs = 120, kPatienceMs = 5000;

  struct Attempt {
    Workspace workspace;
    Revision revision;
    double overdue_at;
  };

  struct Failure {
    int lab_index;
    std::string missing_name;  // of the data that could not be loaded, if that was the cause
  };

  int get_lab_index() const { return editor_.get_workspace().lab_index; }
  // Runs `edit_scene`, and starts a new revision if the scene changed or had failed. If `can_roll_back`, a
  // failure to evaluate the new scene restores the one on screen.
  Checked<void> change_scene(bool can_roll_back, const std::function<Checked<void>()>& edit_scene);
  void run_editor_command(void (SceneEditor::*command)());
  bool advance();
  void give_up(Revision revision, std::string message);
  void refine();
  void settle();
  void deliver_arrays(const std::vector<File>& files);

  SceneEditor editor_;
  std::vector<std::unique_ptr<Model>> models_;
  int discarded_model_count_ = 0;
  bool has_screen_;

  Jobs jobs_;
  std::optional<Attempt> attempt_;
  Workspace shown_;
  // A failure never rolls back to a scene that was shown before this revision.
  Revision rollback_limit_ = 1;
  std::optional<Failure> failure_;
  std::string failure_message_;
  Progress progress_;
  Revision timed_revision_ = 0;
  double changed_at_ = 0, now_ = 0;
  std::vector<int> hindering_;
  std::vector<std::function<void(const std::vector<File>&)>> array_requests_;
};

}  // namespace svdlab
