#include "web/labs/image/model/pins.hpp"

#include <algorithm>

#include "web/labs/image/model/requests.hpp"

namespace svdlab::image {
namespace {

Scene pinned_part(const Scene& scene) { return Scene().with_values_of(scene, kPinnedParams); }

Checked<std::vector<Scene>> parse_pins(std::string_view text) {
  if (std::ranges::count(text, '|') >= kMostPins)
    return std::unexpected(printed("A scene holds at most %d pins.", kMostPins));
  std::vector<Scene> pins;
  for (const std::string_view pin : split(text, '|')) {
    Edits edits;
    for (const std::string_view pair : split(pin, '^')) {
      const std::size_t equals = std::min(pair.find('='), pair.size());
      edits.emplace_back(std::string(pair.substr(0, equals)),
                         std::string(pair.substr(std::min(equals + 1, pair.size()))));
    }
    const Checked<Scene> scene = Scene().with(edits, kPinnedParams);
    if (!scene)
      return std::unexpected(printed("Pin %zu of pins is damaged. ", pins.size() + 1) + scene.error());
    pins.push_back(*scene);
  }
  return pins;
}

std::string pins_text(const std::vector<Scene>& pins) {
  std::vector<std::string> texts;
  for (const Scene& pin : pins) {
    // The source is always named, so that no pin is empty.
    std::string& text = texts.emplace_back("source=").append(pin.text(kSource));
    for (const auto& [key, value] : pin.changes()) {
      if (key != kSource.key) text.append("^").append(key).append("=").append(value);
    }
  }
  return join(texts, "|");
}

// Returns the first parameter whose value in `other` would change the pin's curves. If none would, returns
// the first that differs, or null for equal settings.
const Param* find_distinguishing_param(const Scene& pin, const Scene& other) {
  const Param* first_differing = nullptr;
  for (const Param* const& param : kPinnedParams) {
    if (pin.text(*param) == other.text(*param)) continue;
    if (encode(target_of(pin.with_values_of(other, {&param, 1}))) != encode(target_of(pin))) return param;
    if (first_differing == nullptr) first_differing = param;
  }
  return first_differing;
}

// For values that are too long to display: "other drawing" for the first that differs from the live scene's,
// then "other drawing B" or "other drawing C".
std::string format_opaque_value(const char* noun, const Param& param, std::span<const Scene> pins,
                                const Scene& pin, const Scene& live) {
  if (pin.text(param) == live.text(param)) return printed("same %s", noun);
  const auto get_value = [&](const Scene& scene) { return scene.text(param); };
  const auto first_equal = std::ranges::find(pins, pin.text(param), get_value);
  const auto first_other =
      std::ranges::find_if(pins, [&](const Scene& scene) { return get_value(scene) != get_value(live); });
  if (first_equal == first_other) return printed("other %s", noun);
  return printed("other %s %c", noun, static_cast<char>('A' + (first_equal - first_other)));
}

std::string format_setting(const Param& param, std::span<const Scene> pins, const Scene& pin,
                           const Scene& live) {
  const std::string value(pin.text(param));
  if (&param == &kStrokes)
    return value.empty() ? "no drawing" : format_opaque_value("drawing", param, pins, pin, live);
  if (&param == &kUrl && !value.empty()) return format_opaque_value("linked picture", param, pins, pin, live);
  if (&param != &kUrl && &param != &kSource)
    return std::string(param.key) + " " + value + std::string(param.unit);
  if (pin.text(kSource).starts_with(kUploadPrefix))
    return format_opaque_value("picture", kSource, pins, pin, live);
  return lower_case(kSources[pin.choice(kSource)].label);
}

}  // namespace

Checked<std::string> check_pins(std::string_view text) { return parse_pins(text).transform(pins_text); }

std::vector<Scene> pins_of(const Scene& scene) { return *parse_pins(scene.text(kPins)); }

bool is_pinned(const Scene& scene) { return std::ranges::contains(pins_of(scene), pinned_part(scene)); }

std::string toggled_pin(const Scene& scene) {
  std::vector<Scene> pins = pins_of(scene);
  if (std::erase(pins, pinned_part(scene)) == 0) pins.push_back(pinned_part(scene));
  if (pins.size() > kMostPins) pins.erase(pins.begin());
  return pins_text(pins);
}

std::string format_pin_label(std::span<const Scene> pins, std::size_t index, const Scene& live) {
  const Scene& pin = pins[index];
  std::vector<const Param*> named_params;
  std::vector<std::string> parts{printed("pin %zu", index + 1)};
  const auto distinguish_from = [&](const Scene& other) {
    const auto differs = [&](const Param* param) { return pin.text(*param) != other.text(*param); };
    if (std::ranges::any_of(named_params, differs)) return;
    const Param* param = find_distinguishing_param(pin, other);
    if (param == nullptr) return;
    named_params.push_back(param);
    parts.push_back(format_setting(*param, pins, pin, live));
  };
  distinguish_from(live);
  std::ranges::for_each(pins, distinguish_from);
  return join(parts, ", ");
}

}  // namespace svdlab::image
