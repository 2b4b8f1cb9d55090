#include "web/session/schema.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace svdlab {

Json values_of(const Session& session) {
  const Scene& scene = session.scene();
  Json values = Json::object();
  for (const Param* param : session.params()) {
    Json& value = values[param->key];
    const bool is_number = param->kind == Kind::kNumber || param->kind == Kind::kInteger;
    if (param->kind == Kind::kFlag) {
      value = scene.flag(*param);
    } else if (is_number && scene.choice(*param) == std::ssize(param->choices)) {
      value = scene.number(*param);
    } else {
      value = scene.text(*param);
    }
  }
  return values;
}

Json link_of(const Scene& scene) {
  Json pairs = Json::array({Json::array({"v", number_text(kFormatVersion)})});
  for (const auto& [key, value] : scene.changes()) pairs.push_back(Json::array({key, value}));
  return pairs;
}

Edits parse_edits(const Json& pairs) {
  Edits edits;
  for (const Json& pair : pairs) edits.push_back({pair[0].get<std::string>(), pair[1].get<std::string>()});
  return edits;
}

Json schema_of(const Session& session) {
  std::vector<const Param*> params(session.params().begin(), session.params().end());
  for (const Param* param : session.get_catalog().get_all_params()) {
    if (find_param(params, param->key) == nullptr) params.push_back(param);
  }
  Json schema = Json::array();
  for (const Param* param : params) {
    Json& entry = schema.emplace_back();
    entry["key"] = param->key;
    entry["label"] = param->label;
    entry["initial"] = param->initial;
    entry["isRestriction"] = param->is_restriction;
    entry["isOfOtherLab"] = find_param(session.params(), param->key) == nullptr;
    entry["isInlineData"] = std::ranges::contains(session.labs(), param, &Lab::typed);
    entry["hasControl"] = param->has_control;
    entry["choices"] = Json::array();
    for (const auto& [value, label] : param->choices) entry["choices"].push_back(Json::array({value, label}));
  }
  return schema;
}

std::string manual_of(const Session& session) {
  std::string table = "| Key | Values | Default | Meaning |\n|---|---|---|---|\n";
  for (const Param* param : session.params()) {
    const std::string initial = param->initial.empty() ? "" : "`" + std::string(param->initial) + "`";
    table += "| " +
             join(std::array{"`" + std::string(param->key) + "`", accepted_values(*param), initial,
                             std::string(param->help)},
                  " | ") +
             " |\n";
  }
  return table;
}

}  // namespace svdlab
