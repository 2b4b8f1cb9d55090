// A scene is a value: the parameters that differ from their initial values, as canonical text.
// A link, a command line, an undo step and a test are all scenes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "web/scene/param.hpp"

namespace svdlab {

// Written into every link as `v`. It covers the keys, their initial values and the seeded sequences.
inline constexpr int kFormatVersion = 1;

struct Edit {
  std::string key, value;
  bool operator==(const Edit&) const = default;
};
using Edits = std::vector<Edit>;

inline Edit edit(const Param& param, std::string_view value) {
  return {std::string(param.key), std::string(value)};
}
inline Edit edit(const Param& param, double value) { return edit(param, number_text(value)); }

class Scene {
 public:
  // The only way to change a scene. Either every edit is valid and applied, or none is.
  // `listable` holds the parameters that a list such as `lock` may name.
  Checked<Scene> with(const Edits& edits, Params params, Params listable = {}) const;

  // Takes the values of `params` from another scene.
  Scene with_values_of(const Scene& other, Params params) const;

  std::string_view text(const Param& param) const;
  double number(const Param& param) const;
  int integer(const Param& param) const { return static_cast<int>(number(param)); }
  bool flag(const Param& param) const { return text(param) == "true"; }
  bool lists(const Param& list, std::string_view name) const;

  // The place of the value among the parameter's choices, or their count if it is none of them.
  template <class Enum = int>
  Enum choice(const Param& param) const {
    return static_cast<Enum>(choice_index(param));
  }

  bool differs_in(const Scene& other, Params params) const { return with_values_of(other, params) != *this; }

  // Sorted by key.
  const Edits& changes() const { return changes_; }
  std::size_t bytes() const;

  bool operator==(const Scene&) const = default;

 private:
  void put(const Param& param, std::string_view value);
  int choice_index(const Param& param) const;

  Edits changes_;
};

}  // namespace svdlab
