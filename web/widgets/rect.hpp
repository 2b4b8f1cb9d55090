// Layout by cutting rectangles, in CSS pixels.
#pragma once

#include <imgui.h>

#include <cmath>

namespace svdlab {

struct Rect {
  float x = 0, y = 0, w = 0, h = 0;

  float right() const { return x + w; }
  float bottom() const { return y + h; }
  ImVec2 min() const { return {x, y}; }
  ImVec2 max() const { return {right(), bottom()}; }
  ImVec2 centre() const { return {x + w / 2, y + h / 2}; }
  bool holds(ImVec2 point) const {
    return point.x >= x && point.y >= y && point.x < right() && point.y < bottom();
  }
  bool overlaps(const Rect& other) const {
    return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
  }

  Rect inset(float dx, float dy) const { return {x + dx, y + dy, w - 2 * dx, h - 2 * dy}; }
  Rect centred(float width, float height) const {
    return {std::round(x + (w - width) / 2), std::round(y + (h - height) / 2), width, height};
  }

  // One of `count` equal parts side by side.
  Rect cell(int index, int count, float gap) const {
    const float pitch = (w + gap) / count, left = std::round(x + index * pitch);
    return {left, y, std::round(x + (index + 1) * pitch - gap) - left, h};
  }

  // These return a strip and keep the rest. A column that grows downward is a Rect that is cut from the top.
  Rect cut_top(float size, float gap = 0) {
    const Rect strip{x, y, w, size};
    y += size + gap, h -= size + gap;
    return strip;
  }
  Rect cut_bottom(float size) {
    h -= size;
    return {x, bottom(), w, size};
  }
  Rect cut_left(float size, float gap = 0) {
    const Rect strip{x, y, size, h};
    x += size + gap, w -= size + gap;
    return strip;
  }
  Rect cut_right(float size, float gap = 0) {
    w -= size + gap;
    return {right() + gap, y, size, h};
  }

  bool operator==(const Rect&) const = default;
};

}  // namespace svdlab
