#include "web/widgets/damage.hpp"

#include <algorithm>

namespace svdlab {
namespace {

constexpr int kTile = 32;

}  // namespace

Box Box::within(const Box& other) const {
  return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
          std::min(bottom, other.bottom)};
}

Box Box::around(const Box& other) const {
  return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
          std::max(bottom, other.bottom)};
}

void Damage::begin(const Box& window, Print ground) {
  if (window != window_) forget();
  window_ = window;
  across_ = window.right / kTile + 1;
  tiles_.assign(static_cast<std::size_t>(across_) * (window.bottom / kTile + 1), ground);
}

void Damage::add(const Box& box, Print print) {
  for (int row = box.top / kTile; row * kTile < box.bottom; ++row) {
    for (int column = box.left / kTile; column * kTile < box.right; ++column) {
      Print& tile = tiles_[row * across_ + column];
      tile = mixed(tile, print);
    }
  }
}

std::vector<Box> Damage::end() {
  std::vector<Box> boxes;
  if (last_.empty()) boxes.push_back(window_);
  for (int i = 0; i < std::ssize(last_); ++i) {
    if (tiles_[i] == last_[i]) continue;
    const int x = i % across_ * kTile, y = i / across_ * kTile;
    Box box = Box{x, y, x + kTile, y + kTile}.within(window_);
    const auto is_joined = [&](const Box& other) {
      const Box shared = box.within(other);
      const bool touches = shared.left <= shared.right && shared.top <= shared.bottom;
      if (touches) box = box.around(other);
      return touches;
    };
    // A box that has grown may reach others.
    while (std::erase_if(boxes, is_joined) > 0) continue;
    boxes.push_back(box);
  }
  last_.swap(tiles_);
  return boxes;
}

}  // namespace svdlab
