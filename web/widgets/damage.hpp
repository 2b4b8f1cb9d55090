// Which parts of the window differ from the last frame. Without a GPU, drawing all of it takes longer than
// decomposing a picture, and most frames change only a slider or a line of text.
#pragma once

#include <cstdint>
#include <vector>

namespace svdlab {

// In device pixels from the top left. The right and bottom edges lie outside.
struct Box {
  int left = 0, top = 0, right = 0, bottom = 0;

  bool empty() const { return right <= left || bottom <= top; }
  Box within(const Box& other) const;
  Box around(const Box& other) const;
  bool operator==(const Box&) const = default;
};

using Print = std::uint64_t;

// Depends on the order of its arguments.
inline Print mixed(Print print, Print more) {
  print = (print ^ more) * 0x9e3779b97f4a7c15;
  return print ^ print >> 29;
}

class Damage {
 public:
  void begin(const Box& window, Print ground);
  // Something is drawn in this part of the window. Things that look alike have the same print.
  void add(const Box& box, Print print);
  // A few boxes that do not overlap, and cover all that has changed.
  std::vector<Box> end();

  // The window no longer holds the last frame.
  void forget() { last_.clear(); }

 private:
  Box window_;
  int across_ = 0;
  std::vector<Print> tiles_, last_;
};

}  // namespace svdlab
