// The labs, the parameters that each accepts, and how a change to one lab's scene reaches the others.
//
// A lab keeps its own scene, with two exceptions. The theme and the restrictions apply to the whole page.
// Labs that read the same kind of data share the parameters that both declare, such as the image and its
// noise.
#pragma once

#include "web/scene/workspace.hpp"
#include "web/session/lab.hpp"

namespace svdlab {

// Not a lab, but it is listed with them in the header and in `labs`.
inline constexpr Choice kLessons{"lessons", "Lessons"};

class LabCatalog {
 public:
  explicit LabCatalog(std::span<const Lab> labs);
  LabCatalog(const LabCatalog&) = delete;

  std::span<const Lab> get_labs() const { return labs_; }
  int get_lab_count() const { return static_cast<int>(labs_.size()); }
  int get_lab_index(const Scene& scene) const { return scene.choice(lab_param_); }
  const Param& get_lab_param() const { return lab_param_; }
  const Param& get_labs_param() const { return labs_param_; }
  Params get_params(int lab_index) const { return params_[lab_index]; }
  // The parameters of all labs, each once. `controls` and `lock` may name any of them.
  Params get_all_params() const { return all_params_; }
  // Whether `param` of the lab at `lab_index` always has the same value in the lab at `other_index`.
  bool is_shared(const Param& param, int lab_index, int other_index) const;

  const Workspace& get_default_workspace() const { return default_workspace_; }

  // The index of the lab that `edits` select, or `default_index` if they have no key `lab`.
  Checked<int> find_lab_index(const Edits& edits, int default_index) const;
  // The scene that a link with these keys describes.
  Checked<Scene> parse_scene(const Edits& edits) const;
  // Opens the lab that `edits` select, and applies them to that lab's scene.
  Checked<Workspace> apply_assignments(Workspace workspace, const Edits& edits) const;
  // Stores `scene` for its lab, and passes each value that has changed to the labs that share it. The open
  // lab does not change.
  void store_scene(Workspace& workspace, Scene scene) const;
  // The same, but passes every shared value.
  void replace_scene(Workspace& workspace, const Scene& scene) const;
  // Opens `scene` as a link does: its restrictions replace all earlier ones.
  Workspace open_scene(Workspace workspace, const Scene& scene) const;

 private:
  std::span<const Lab> labs_;
  std::vector<Choice> lab_choices_;
  Param lab_param_, labs_param_;
  std::vector<std::vector<const Param*>> params_;
  std::vector<const Param*> all_params_;
  Workspace default_workspace_;
};

// Whether `edits` assign `param`, in any spelling of its key.
bool assigns_param(const Edits& edits, const Param& param);

// The elements of `params` for which `predicate(param)` is true.
template <class Predicate>
std::vector<const Param*> filter_params(Params params, Predicate predicate) {
  std::vector<const Param*> selected;
  for (const Param* param : params) {
    if (predicate(*param)) selected.push_back(param);
  }
  return selected;
}

inline std::vector<const Param*> filter_restrictions(Params params) {
  return filter_params(params, [](const Param& param) { return param.is_restriction; });
}

}  // namespace svdlab
