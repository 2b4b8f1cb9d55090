#include "web/session/saved_state.hpp"

#include <nlohmann/json.hpp>

#include "web/session/schema.hpp"

namespace svdlab {
namespace {

// The open lab's scene comes last.
Json serialize_workspace(const Workspace& workspace) {
  Json links = Json::array();
  for (const Scene& scene : workspace.scenes) {
    if (&scene != &workspace.get_active_scene()) links.push_back(link_of(scene));
  }
  links.push_back(link_of(workspace.get_active_scene()));
  return links;
}

Checked<Workspace> parse_workspace(const Json& links, const LabCatalog& catalog) {
  Workspace workspace = catalog.get_default_workspace();
  for (const Json& link : links) {
    Checked<Scene> scene = catalog.parse_scene(parse_edits(link));
    if (!scene) return std::unexpected(scene.error());
    workspace.lab_index = catalog.get_lab_index(*scene);
    workspace.scenes[workspace.lab_index] = std::move(*scene);
  }
  return workspace;
}

}  // namespace

Json serialize_state(const EditorState& state, bool includes_history) {
  Json json;
  for (const Workspace& step : state.history.steps()) {
    if (includes_history || &step == &state.history.current())
      json["steps"].push_back(serialize_workspace(step));
  }
  json["position"] = includes_history ? state.history.position() : 0;
  json["start"] = link_of(state.start);
  json["restrictions"] = serialize_workspace(state.required_restrictions);
  return json;
}

Checked<EditorState> parse_state(const Json& json, const LabCatalog& catalog) {
  std::vector<Workspace> steps;
  for (const Json& links : json["steps"]) {
    Checked<Workspace> step = parse_workspace(links, catalog);
    if (!step) return std::unexpected(step.error());
    steps.push_back(std::move(*step));
  }
  Checked<Scene> start = catalog.parse_scene(parse_edits(json["start"]));
  if (!start) return std::unexpected(start.error());
  return parse_workspace(json["restrictions"], catalog).transform([&](Workspace&& restrictions) {
    return EditorState{History(std::move(steps), json["position"]), std::move(*start),
                       std::move(restrictions)};
  });
}

}  // namespace svdlab
