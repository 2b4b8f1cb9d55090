// What a lab puts on screen for one scene: pictures, a sentence and plots. It holds its own captions, so
// that they always belong to the pictures beside them.
#pragma once

#include <string>
#include <vector>

#include "web/stage/picture.hpp"
#include "web/stage/plot.hpp"

namespace svdlab {

enum class Sign { kRing, kSquare, kCross };

struct Marker {
  Point at;
  Sign sign = Sign::kRing;
};

struct Figure {
  std::string id, title;
  std::string detail, short_detail;
  Picture picture;  // empty until it is computed
  bool stale = false;
  std::string value;  // under the pointer
  std::vector<Marker> markers;
  std::vector<Picture> samples;  // small pictures beneath it
  Size shape;                    // of the matrix that it stands for, where figures are drawn to one scale
};

// A rank-one picture with the two vectors that make it.
struct Tile {
  int number = 0;
  std::string title;
  Picture picture;
  std::vector<float> left, top;  // scaled to ±1
  bool on = false, stale = false;
};

struct Stage {
  std::vector<Figure> figures;
  std::vector<Tile> tiles;
  std::string sentence;  // *stars* mark bold words
  std::string note;
  std::vector<Plot> plots;
};

}  // namespace svdlab
