// The scenes of all labs, their undo history, and every way of changing them. Each change names its origin,
// and one by a student must pass the AccessPolicy. A function that fails changes nothing.
#pragma once

#include "web/scene/history.hpp"
#include "web/session/access_policy.hpp"

namespace svdlab {

struct EditorState {
  History history;
  // The scene of the last link or experiment file, which Reset restores in its lab.
  Scene start;
  // The restrictions that a link or the host has set, and the link's lab. An experiment file that a student
  // opens can add to these, and cannot replace them.
  Workspace required_restrictions;
};

class SceneEditor {
 public:
  explicit SceneEditor(std::span<const Lab> labs);

  const LabCatalog& get_catalog() const { return catalog_; }
  const EditorState& get_state() const { return state_; }
  const Workspace& get_workspace() const { return state_.history.current(); }
  const Scene& get_scene() const { return get_workspace().get_active_scene(); }
  AccessPolicy get_policy() const { return make_policy(get_scene()); }

  // The state of a page that has just opened with no link.
  EditorState make_default_state() const;
  void restore_state(EditorState state) { state_ = std::move(state); }
  void clear_history() { state_.history = History({get_workspace()}, 0); }
  // Replaces the current undo step, as if the change that made it had not happened.
  void roll_back(Workspace workspace) { state_.history.amend(std::move(workspace)); }

  Checked<void> apply_assignments(const Edits& edits, Origin origin, Gesture gesture);
  // Replaces the scene of one lab. Reset then restores `start`, or this scene if `start` is not valid.
  Checked<void> load_link(const Edits& edits, const Edits& start);
  Checked<void> load_experiment(const Edits& edits, Origin origin);
  // Makes the upload `name` the source of the open lab.
  Checked<void> open_upload(const std::string& name, Origin origin);
  // Substitutes the upload `name` for `missing_name` in the open scene and the start, and changes nothing
  // else.
  Checked<void> replace_upload(const std::string& missing_name, const std::string& name);

  // The missing upload that opening `name` is another attempt at, or empty. That is so while the scene has a
  // replacement with another hash, if `name` has the right hash or the scene has not been edited since.
  std::string find_replaced_upload(const std::string& name) const;

  // These are a student's, and so keep the restrictions and the locked values.
  void undo();
  void redo();
  void reset();
  bool is_at_start() const;

 private:
  AccessPolicy make_policy(const Scene& scene) const {
    return {catalog_, scene, state_.start, state_.required_restrictions.get_active_scene()};
  }
  Scene make_reset_scene() const;
  bool undoes_replacement(const Scene& candidate, const Scene& current) const;
  Scene keep_preferences(const Scene& candidate, const Scene& current) const;
  Workspace extract_restrictions(const Workspace& workspace) const;
  void reset_outdated_params(Workspace& next, const Edits& edits) const;
  void move_in_history(void (History::*move)());

  LabCatalog catalog_;
  EditorState state_;
  // The last call of replace_upload, so that a wrong file can be replaced by the right one.
  struct {
    std::string missing_name, name;
    Scene scene;  // that it produced
  } replacement_;
};

}  // namespace svdlab
