#include "web/scene/scene.hpp"

#include <algorithm>
#include <cstdlib>

namespace svdlab {

Checked<Scene> Scene::with(const Edits& edits, Params params, Params listable) const {
  // Far more than there are keys. A link could hold enough to stall the page.
  constexpr std::size_t kMostEdits = 1000;
  if (edits.size() > kMostEdits)
    return std::unexpected("A scene may have at most " + grouped(kMostEdits) + " keys.");
  Scene result = *this;
  for (const auto& [typed_key, typed_value] : edits) {
    const std::string key = lower_case(trimmed(typed_key));
    if (key == "v") {
      if (whole_number(trimmed(typed_value)) == kFormatVersion) continue;
      return std::unexpected(printed("This SVD Lab reads format v=%d, but the scene has v=", kFormatVersion) +
                             in_quotes(typed_value) + ". It may come from a newer release.");
    }
    const Param* param = find_param(params, key);
    if (param == nullptr) return std::unexpected("There is no setting called " + in_quotes(typed_key) + ".");
    const Checked<std::string> value = canonical(*param, typed_value, listable.empty() ? params : listable);
    if (!value) return std::unexpected(value.error());
    result.put(*param, *value);
  }
  return result;
}

Scene Scene::with_values_of(const Scene& other, Params params) const {
  Scene result = *this;
  for (const Param* param : params) result.put(*param, other.text(*param));
  return result;
}

std::string_view Scene::text(const Param& param) const {
  const auto found = std::ranges::find(changes_, param.key, &Edit::key);
  return found == changes_.end() ? param.initial : found->value;
}

// Both literals and stored values end in a null.
double Scene::number(const Param& param) const { return std::strtod(&text(param).front(), nullptr); }

bool Scene::lists(const Param& list, std::string_view name) const {
  return text(list) == "all" || std::ranges::contains(split(text(list), ','), name);
}

std::size_t Scene::bytes() const {
  std::size_t total = 0;
  for (const Edit& change : changes_) total += sizeof change + change.value.size();
  return total;
}

void Scene::put(const Param& param, std::string_view value) {
  std::erase_if(changes_, [&](const Edit& change) { return change.key == param.key; });
  if (value == param.initial) return;
  const auto place =
      std::ranges::find_if(changes_, [&](const Edit& change) { return change.key > param.key; });
  changes_.insert(place, edit(param, value));
}

int Scene::choice_index(const Param& param) const {
  return static_cast<int>(std::ranges::find(param.choices, text(param), &Choice::value) -
                          param.choices.begin());
}

}  // namespace svdlab
