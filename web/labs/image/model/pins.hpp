// Pins as a scene holds them: KEY=VALUE^KEY=VALUE…, with | between pins.
#pragma once

#include "web/scene/scene.hpp"

namespace svdlab::image {

inline constexpr int kMostPins = 3;

std::vector<Scene> pins_of(const Scene& scene);

bool is_pinned(const Scene& scene);

// The value of `pins` with the scene's state added, or taken away if it is there. The oldest makes room.
std::string toggled_pin(const Scene& scene);

// Names pins[index] by the settings that distinguish it from the live scene and from each other pin.
std::string format_pin_label(std::span<const Scene> pins, std::size_t index, const Scene& live);

}  // namespace svdlab::image
