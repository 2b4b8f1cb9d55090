#pragma once

#include <cstdint>
#include <vector>

#include "core/image/geometry.hpp"

namespace svdlab {

enum class Tool { kBrush, kEraser, kLine, kRectangle, kEllipse };

struct Stroke {
  Tool tool = Tool::kBrush;
  bool soft = false;
  bool outline = false;      // of a rectangle or an ellipse, which are otherwise filled
  int grid = 256;            // the canvas's longer side when it was drawn, so that it scales with the picture
  int width = 1;             // in pixels of that canvas
  std::uint32_t colour = 0;  // 0xRRGGBB
  std::vector<Pixel> points;  // the path, or the two ends or corners
  bool operator==(const Stroke&) const = default;
};

constexpr bool is_freehand(Tool tool) { return tool == Tool::kBrush || tool == Tool::kEraser; }

}  // namespace svdlab
