// Small seeded data that stands in for each sample and upload, so that thousands of scenes are quick.
#pragma once

#include "core/image/raster.hpp"
#include "core/random.hpp"
#include "tests/engine/rig.hpp"
#include "web/labs/image/model/sources.hpp"
#include "web/tables/dataset.hpp"

namespace svdlab {

inline Bytes random_bytes(Random& random, int count) {
  Bytes bytes(count);
  // Some are blank.
  const int range = random.below(8) == 0 ? 1 : 256;
  for (std::uint8_t& byte : bytes) byte = random.below(range);
  return bytes;
}

inline Bytes stand_in_for(const std::string& name) {
  std::uint32_t seed = 0;
  for (const char letter : name) seed = 31 * seed + letter;
  Random random(seed, Stream::kTests);
  const auto between = [&](int least, int most) {
    return least + static_cast<int>(random.below(most - least + 1));
  };
  if (!name.ends_with(kAsMatrix) && !name.ends_with(kAsSamples)) {
    const Size size =
        name == "thumbnails" ? Size{4 * image::kPhotographs, 4} : Size{between(1, 40), between(1, 40)};
    const int channels = between(0, 1) * 2 + 1;
    return encode(Raster{{size, channels}, random_bytes(random, size.width * size.height * channels)});
  }
  DatasetShape shape{.rows = between(2, 40), .columns = between(1, 40), .in_bytes = 1};
  std::vector<std::int32_t> labels;
  std::vector<std::string> texts{""};
  if (name.ends_with(kAsSamples) && between(0, 2) > 0) {
    shape.width = between(1, 6), shape.height = between(1, 6), shape.channels = between(0, 1) * 2 + 1;
    shape.columns = shape.width * shape.height * shape.channels;
  }
  if (name.ends_with(kAsSamples) && between(0, 1) > 0) {
    shape.classes = between(1, 30);
    for (int i = 0; i < shape.rows; ++i) labels.push_back(between(0, shape.classes - 1));
    for (int i = 0; i < shape.classes; ++i) texts.push_back(printed("%d 猫 *%%s* ##ж", i));
  }
  const Bytes values = random_bytes(random, shape.rows * shape.columns);
  return encode_dataset(shape, std::array{bytes_of(values)}, labels, texts);
}

// Does all the work that the scene asks for, also that which waits for a pause.
inline void settle(Rig& rig) {
  for (bool busy = true; busy;) {
    rig.now += 200;
    rig.update();
    busy = !rig.waiting.empty() || rig.session.wake_at() > 0;
    rig.finish();
    for (const std::string& name : rig.session.jobs().take_loads())
      rig.session.jobs().receive_data(name, stand_in_for(name)), busy = true;
  }
}

}  // namespace svdlab
