#include "web/session/access_policy.hpp"

#include "web/scene/common_params.hpp"

namespace svdlab {
namespace {

std::unexpected<std::string> make_locked_error(const Param& param) {
  return std::unexpected("The setting " + in_quotes(param.label) + " is locked here, and cannot be changed.");
}

}  // namespace

bool AccessPolicy::is_visible(std::string_view name) const { return scene_.lists(kControls, name); }

bool AccessPolicy::is_locked(const Param& param) const {
  // `url` replaces the source, and has no control of its own.
  if (&param == &kUrl && scene_.lists(kLock, "source")) return true;
  // `all` covers the settings with a control. The view, the drawing and its tools are locked only by name.
  return scene_.text(kLock) == "all" ? param.has_control : scene_.lists(kLock, param.key);
}

bool AccessPolicy::is_editable(const Param& param) const {
  if (&param == &kUrl) return is_visible("source") && !is_locked(param);
  return (!param.has_control || is_visible(param.key)) && !is_locked(param);
}

bool AccessPolicy::is_lab_available(std::string_view key) const {
  const Param& lab_param = catalog_.get_lab_param();
  const Param& labs_param = catalog_.get_labs_param();
  // A link that lists no labs leaves the choice to an experiment file.
  if (key == start_.text(lab_param) || (key == link_.text(lab_param) && link_.text(labs_param) != "all"))
    return true;
  return scene_.lists(labs_param, key) && !is_locked(lab_param);
}

bool AccessPolicy::can_open_files() const { return is_visible("open") && !scene_.lists(kLock, "source"); }

Checked<void> AccessPolicy::validate_locks(const Workspace& before, const Workspace& after) const {
  const Lab& lab = catalog_.get_labs()[after.lab_index];
  if (after.lab_index != before.lab_index && !is_lab_available(lab.key))
    return std::unexpected("The lab " + in_quotes(lab.title) + " is not available here.");
  const Params params = catalog_.get_params(after.lab_index);
  const Param* views = find_param(params, "views");
  for (const Param* param : params) {
    const std::string_view value = after.get_active_scene().text(*param);
    if (param->is_restriction || value == before.scenes[after.lab_index].text(*param)) continue;
    const bool is_hidden_view = param->key == "view" && views != nullptr && !scene_.lists(*views, value);
    if (is_hidden_view || is_locked(*param)) return make_locked_error(*param);
  }
  return {};
}

Checked<void> AccessPolicy::validate_change(const Workspace& before, const Workspace& after) const {
  for (const Param* param : filter_restrictions(catalog_.get_params(after.lab_index))) {
    if (after.get_active_scene().text(*param) != before.scenes[after.lab_index].text(*param))
      return make_locked_error(*param);
  }
  return validate_locks(before, after);
}

Scene AccessPolicy::keep_protected_values(const Scene& candidate, const Scene& current) const {
  const int lab_index = catalog_.get_lab_index(current);
  const auto is_protected = [&](const Param& param) { return param.is_restriction || is_locked(param); };
  const Scene result =
      candidate.with_values_of(current, filter_params(catalog_.get_params(lab_index), is_protected));
  // The keys that select the data stay together. An edited copy of a student's file is private only while the
  // source names that file.
  const Lab& lab = catalog_.get_labs()[lab_index];
  std::vector<const Param*> data_params{lab.source, &kUrl};
  if (lab.typed != nullptr) data_params.push_back(lab.typed);
  return result.differs_in(candidate, data_params) ? result.with_values_of(current, data_params) : result;
}

}  // namespace svdlab
