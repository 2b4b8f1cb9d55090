// Runs scenes of the image lab with small generated pictures in place of the photographs.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/image/raster.hpp"
#include "core/random.hpp"
#include "tests/engine/rig.hpp"
#include "web/labs/image/model/sources.hpp"

namespace svdlab::image {

// A color picture of smooth waves and slight texture, whose size and content depend on `name`.
inline Bytes generate_photograph(const std::string& name) {
  Random random(static_cast<std::uint32_t>(name.size()), Stream::kTests);
  const Size size = name == "thumbnails" ? Size{4 * kPhotographs, 4}
                    : name == "camera"   ? Size{22, 17}
                                         : Size{14, 19};
  Bytes pixels;
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      for (int channel = 0; channel < 3; ++channel) {
        const double wave = std::sin(0.3 * x + channel) * std::cos(0.02 * x * y + 0.2 * y * channel);
        pixels.push_back(static_cast<std::uint8_t>(120 + 100 * wave + 20 * random.uniform()));
      }
    }
  }
  return encode(Raster{{size, 3}, pixels});
}

// Runs every job of the current scene, including those that wait for the idle delay.
inline void run_until_idle(Rig& rig) {
  for (bool is_busy = true; is_busy;) {
    rig.now += 200;
    rig.update();
    is_busy = !rig.waiting.empty() || rig.session.wake_at() > 0;
    rig.finish();
    for (const std::string& name : rig.session.jobs().take_loads()) {
      rig.session.jobs().receive_data(name, generate_photograph(name));
      is_busy = true;
    }
  }
}

// Returns the report of a new session that opens `scene`, given as "key=value key=value".
inline Json compute_report(const std::string& scene) {
  Rig rig(scene);
  run_until_idle(rig);
  return rig.report();
}

inline const Plot& find_plot(const Stage& stage, std::string_view id) {
  const auto plot = std::ranges::find(stage.plots, id, &Plot::id);
  REQUIRE(plot != stage.plots.end());
  return *plot;
}

}  // namespace svdlab::image
