#include "web/session/lab_catalog.hpp"

#include <algorithm>

#include "web/scene/common_params.hpp"

namespace svdlab {
namespace {

bool has_key(const Edit& assignment, const Param& param) {
  return lower_case(trimmed(assignment.key)) == param.key;
}

}  // namespace

bool assigns_param(const Edits& edits, const Param& param) {
  return std::ranges::any_of(edits, [&](const Edit& assignment) { return has_key(assignment, param); });
}

LabCatalog::LabCatalog(std::span<const Lab> labs) : labs_(labs) {
  for (const Lab& lab : labs) lab_choices_.push_back({lab.key, lab.title});
  lab_choices_.push_back(kLessons);
  lab_param_ = {.key = "lab",
                .label = "Lab",
                .help = "The lab that is open.",
                .kind = Kind::kChoice,
                .initial = labs.front().key,
                .choices = std::span(lab_choices_).first(labs.size()),
                .has_control = false};
  labs_param_ = {.key = "labs",
                 .label = "Labs",
                 .help = "The labs that students see.",
                 .kind = Kind::kList,
                 .initial = "all",
                 .choices = lab_choices_,
                 .has_control = false,
                 .is_restriction = true};
  for (const Lab& lab : labs) {
    std::vector<const Param*>& params = params_.emplace_back(1, &lab_param_);
    params.insert(params.end(), lab.params.begin(), lab.params.end());
    params.insert(params.end(), {&kSeed, &kUrl, &kTheme, &labs_param_, &kControls, &kLock});
    for (const Param* param : params) {
      if (!std::ranges::contains(all_params_, param)) all_params_.push_back(param);
    }
    default_workspace_.scenes.push_back(*Scene().with({edit(lab_param_, lab.key)}, params));
  }
}

bool LabCatalog::is_shared(const Param& param, int lab_index, int other_index) const {
  if (&param == &lab_param_ || !std::ranges::contains(params_[other_index], &param)) return false;
  return &param == &kTheme || param.is_restriction || labs_[lab_index].reading == labs_[other_index].reading;
}

Checked<int> LabCatalog::find_lab_index(const Edits& edits, int default_index) const {
  Edits lab_edits;
  for (const Edit& assignment : edits) {
    if (has_key(assignment, lab_param_)) lab_edits.push_back(assignment);
  }
  return default_workspace_.scenes[default_index]
      .with(lab_edits, std::array{&lab_param_})
      .transform([&](const Scene& scene) { return get_lab_index(scene); });
}

Checked<Scene> LabCatalog::parse_scene(const Edits& edits) const {
  return find_lab_index(edits, 0).and_then(
      [&](int lab_index) { return Scene().with(edits, params_[lab_index], all_params_); });
}

Checked<Workspace> LabCatalog::apply_assignments(Workspace workspace, const Edits& edits) const {
  // The lab is resolved first, since it decides which other keys exist.
  const Checked<int> lab_index = find_lab_index(edits, workspace.lab_index);
  if (!lab_index) return std::unexpected(lab_index.error());
  workspace.lab_index = *lab_index;
  // Data source precedence is lab.typed > url > source. Assigning one resets the keys above it.
  const Lab& lab = labs_[*lab_index];
  const bool assigns_source = assigns_param(edits, *lab.source);
  std::vector<const Param*> overridden;
  if (assigns_source) overridden.push_back(&kUrl);
  if (lab.typed != nullptr && (assigns_source || assigns_param(edits, kUrl))) overridden.push_back(lab.typed);
  Checked<Scene> scene = workspace.get_active_scene()
                             .with_values_of({}, overridden)
                             .with(edits, params_[*lab_index], all_params_);
  if (!scene) return std::unexpected(scene.error());
  store_scene(workspace, std::move(*scene));
  return workspace;
}

void LabCatalog::store_scene(Workspace& workspace, Scene scene) const {
  const int lab_index = get_lab_index(scene);
  for (const Param* param : params_[lab_index]) {
    if (scene.text(*param) == workspace.scenes[lab_index].text(*param)) continue;
    for (int other_index = 0; other_index < get_lab_count(); ++other_index) {
      Scene& other = workspace.scenes[other_index];
      if (is_shared(*param, lab_index, other_index)) {
        other = other.with_values_of(scene, std::array{param});
      } else if (param->is_restriction) {
        // A list such as `views` has other choices in each lab. It applies wherever its value is valid.
        other = other.with({edit(*param, scene.text(*param))}, params_[other_index]).value_or(other);
      }
    }
  }
  workspace.scenes[lab_index] = std::move(scene);
}

void LabCatalog::replace_scene(Workspace& workspace, const Scene& scene) const {
  store_scene(workspace, scene);
  const int lab_index = get_lab_index(scene);
  for (int other_index = 0; other_index < get_lab_count(); ++other_index) {
    const auto is_in_both = [&](const Param& param) { return is_shared(param, lab_index, other_index); };
    Scene& other = workspace.scenes[other_index];
    other = other.with_values_of(scene, filter_params(params_[lab_index], is_in_both));
  }
}

Workspace LabCatalog::open_scene(Workspace workspace, const Scene& scene) const {
  const std::vector<const Param*> restrictions = filter_restrictions(all_params_);
  for (Scene& stored : workspace.scenes) stored = stored.with_values_of({}, restrictions);
  workspace.lab_index = get_lab_index(scene);
  replace_scene(workspace, scene);
  return workspace;
}

}  // namespace svdlab
