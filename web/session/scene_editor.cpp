#include "web/session/scene_editor.hpp"

#include <algorithm>

#include "web/session/content_names.hpp"

namespace svdlab {

SceneEditor::SceneEditor(std::span<const Lab> labs) : catalog_(labs), state_(make_default_state()) {}

EditorState SceneEditor::make_default_state() const {
  const Workspace& defaults = catalog_.get_default_workspace();
  return {History({defaults}, 0), Scene(), defaults};
}

Scene SceneEditor::keep_preferences(const Scene& candidate, const Scene& current) const {
  const Params params = catalog_.get_params(catalog_.get_lab_index(current));
  return candidate.with_values_of(current,
                                  filter_params(params, [](const Param& param) { return param.preference; }));
}

Workspace SceneEditor::extract_restrictions(const Workspace& workspace) const {
  Workspace restrictions{catalog_.get_default_workspace().scenes, workspace.lab_index};
  for (int index = 0; index < catalog_.get_lab_count(); ++index) {
    Scene& scene = restrictions.scenes[index];
    scene = scene.with_values_of(workspace.scenes[index], filter_restrictions(catalog_.get_params(index)));
  }
  return restrictions;
}

// Resets the settings that belonged to the previous data or task, except those that `edits` assign and those
// that the student could not set again. They return to the link's values if the data and task do.
// A reset to the default applies to one lab. Another lab that shares the setting keeps its value, and
// supplies it when the setting is next outdated: the noise that inpainting removes returns after it.
void SceneEditor::reset_outdated_params(Workspace& next, const Edits& edits) const {
  const Workspace assigned = next;
  const int start_index = catalog_.get_lab_index(state_.start);
  // The link's lab comes last, so that its values prevail in the parameters that labs share.
  for (int offset = 1; offset <= catalog_.get_lab_count(); ++offset) {
    const int index = (start_index + offset) % catalog_.get_lab_count();
    const auto get_outdated_params = catalog_.get_labs()[index].get_outdated_params;
    if (get_outdated_params == nullptr) continue;
    const Scene& scene = assigned.scenes[index];
    const bool returns_to_start = index == start_index && get_outdated_params(state_.start, scene).empty();
    for (const Param* param : get_outdated_params(get_workspace().scenes[index], scene)) {
      if (assigns_param(edits, *param) || !get_policy().is_editable(*param)) continue;
      const auto differing = std::ranges::find_if(assigned.scenes, [&](const Scene& other) {
        return catalog_.is_shared(*param, index, catalog_.get_lab_index(other)) &&
               other.text(*param) != scene.text(*param);
      });
      const auto copy_value = [&](const Scene& from) {
        return next.scenes[index].with_values_of(from, std::array{param});
      };
      if (differing != assigned.scenes.end()) {
        next.scenes[index] = copy_value(*differing);
      } else if (returns_to_start) {
        catalog_.store_scene(next, copy_value(state_.start));
      } else {
        next.scenes[index] = copy_value(Scene());
      }
    }
  }
}

Checked<void> SceneEditor::apply_assignments(const Edits& edits, Origin origin, Gesture gesture) {
  Checked<Workspace> next = catalog_.apply_assignments(get_workspace(), edits);
  if (!next) return std::unexpected(next.error());
  if (origin == Origin::kStudent) {
    if (Checked<void> allowed = get_policy().validate_change(get_workspace(), *next); !allowed)
      return allowed;
    reset_outdated_params(*next, edits);
  } else if (Workspace restrictions = extract_restrictions(*next);
             restrictions.scenes != extract_restrictions(get_workspace()).scenes) {
    state_.required_restrictions.scenes = std::move(restrictions.scenes);
  }
  if (keep_preferences(next->get_active_scene(), get_scene()) == get_scene()) {
    state_.history.amend(std::move(*next));
  } else {
    state_.history.record(std::move(*next), gesture);
  }
  return {};
}

Checked<void> SceneEditor::load_link(const Edits& edits, const Edits& start) {
  return catalog_.parse_scene(edits).transform([&](const Scene& scene) {
    state_.start = catalog_.parse_scene(start).value_or(scene);
    state_.history.record(catalog_.open_scene(get_workspace(), scene), kOwnStep);
    state_.required_restrictions = extract_restrictions(get_workspace());
  });
}

Checked<void> SceneEditor::load_experiment(const Edits& edits, Origin origin) {
  if (origin == Origin::kHost) return load_link(edits, edits);
  const Checked<Scene> scene = catalog_.parse_scene(edits);
  if (!scene) return std::unexpected(scene.error());
  Workspace next = catalog_.open_scene(get_workspace(), *scene);
  const Workspace& required = state_.required_restrictions;
  for (int index = 0; index < catalog_.get_lab_count(); ++index) {
    const auto is_required = [&](const Param& param) {
      return param.is_restriction && required.scenes[index].text(param) != param.initial;
    };
    next.scenes[index] = next.scenes[index].with_values_of(
        required.scenes[index], filter_params(catalog_.get_params(index), is_required));
  }
  const AccessPolicy policy = make_policy(required.scenes[next.lab_index]);
  return policy.validate_locks(get_workspace(), next).transform([&] {
    state_.start = next.get_active_scene();
    state_.history.record(std::move(next), kOwnStep);
  });
}

Checked<void> SceneEditor::open_upload(const std::string& name, Origin origin) {
  const Edits edits{edit(*catalog_.get_labs()[get_workspace().lab_index].source, name)};
  Checked<Workspace> next = catalog_.apply_assignments(get_workspace(), edits);
  if (!next) return std::unexpected(next.error());
  if (origin == Origin::kStudent) {
    if (Checked<void> allowed = get_policy().validate_change(get_workspace(), *next); !allowed)
      return allowed;
  }
  reset_outdated_params(*next, edits);
  state_.history.record(std::move(*next), kOwnStep);
  return {};
}

std::string SceneEditor::find_replaced_upload(const std::string& name) const {
  const std::string open_name =
      catalog_.get_labs()[get_workspace().lab_index].data_names(get_scene()).front();
  if (open_name.empty() || open_name != replacement_.name ||
      has_same_hash(open_name, replacement_.missing_name))
    return "";
  const bool is_unedited = keep_preferences(replacement_.scene, get_scene()) == get_scene();
  return is_unedited || has_same_hash(name, replacement_.missing_name) ? replacement_.missing_name : "";
}

Checked<void> SceneEditor::replace_upload(const std::string& missing_name, const std::string& name) {
  // A scene names either the missing upload or an earlier replacement of it.
  const std::string earlier_name =
      replacement_.missing_name == missing_name ? replacement_.name : missing_name;
  const auto rename = [&](const Scene& scene) {
    return catalog_.parse_scene(
        rename_upload(rename_upload(scene.changes(), earlier_name, name), missing_name, name));
  };
  const Checked<Scene> scene = rename(get_scene());
  if (!scene) return std::unexpected(scene.error());
  state_.start = rename(state_.start).value_or(state_.start);
  replacement_ = {missing_name, name, *scene};
  Workspace next = get_workspace();
  catalog_.store_scene(next, *scene);
  state_.history.record(std::move(next), kOwnStep);
  return {};
}

// Whether the two scenes differ in their data only by the last replace_upload. Undo and redo may cross that
// even if the source is locked, since the student may have opened the wrong file.
bool SceneEditor::undoes_replacement(const Scene& candidate, const Scene& current) const {
  const Lab& lab = catalog_.get_labs()[catalog_.get_lab_index(current)];
  return std::ranges::all_of(std::array{&candidate, &current}, [&](const Scene* scene) {
    const std::string name = lab.data_names(*scene).front();
    return !name.empty() && (name == replacement_.missing_name || name == replacement_.name);
  });
}

void SceneEditor::move_in_history(void (History::*move)()) {
  if (!get_policy().is_visible("undo")) return;
  const Workspace before = get_workspace();
  const AccessPolicy policy = make_policy(before.get_active_scene());
  (state_.history.*move)();
  Workspace next = get_workspace();
  for (int index = 0; index < catalog_.get_lab_count(); ++index) {
    Scene current = before.scenes[index];
    if (undoes_replacement(next.scenes[index], current))
      current = current.with_values_of(next.scenes[index], std::array{catalog_.get_labs()[index].source});
    next.scenes[index] = policy.keep_protected_values(keep_preferences(next.scenes[index], current), current);
  }
  if (!policy.is_lab_available(catalog_.get_labs()[next.lab_index].key)) next.lab_index = before.lab_index;
  state_.history.replace(std::move(next));
}

void SceneEditor::undo() { move_in_history(&History::undo); }

void SceneEditor::redo() { move_in_history(&History::redo); }

// The link's scene in the link's lab. Elsewhere the defaults, except in the settings shared with that lab.
Scene SceneEditor::make_reset_scene() const {
  const int index = get_workspace().lab_index;
  const int start_index = catalog_.get_lab_index(state_.start);
  const AccessPolicy policy = get_policy();
  if (index == start_index) return policy.keep_protected_values(state_.start, get_scene());
  const auto follows_link = [&](const Param& param) { return catalog_.is_shared(param, index, start_index); };
  const Scene defaults = catalog_.get_default_workspace().scenes[index].with_values_of(
      state_.start, filter_params(catalog_.get_params(index), follows_link));
  return policy.keep_protected_values(defaults, get_scene());
}

void SceneEditor::reset() {
  Workspace next = get_workspace();
  catalog_.replace_scene(next, make_reset_scene());
  state_.history.record(std::move(next), kOwnStep);
}

bool SceneEditor::is_at_start() const {
  return keep_preferences(make_reset_scene(), get_scene()) == get_scene();
}

}  // namespace svdlab
