// The few controls of a pared-down lab lie side by side in a strip, where a side bar would stack them.
#pragma once

#include "web/widgets/rect.hpp"

namespace svdlab {

class Strip {
 public:
  // A row holds `across` cells, and is at least `least_height` high.
  Strip(int across, float least_height) : across_(across), least_height_(least_height) {}

  // The room of the next control: as many cells as `least_width` needs, in a new row if they are not free.
  Rect place(Rect& column, float height, float least_width);

  int placed() const { return placed_; }

 private:
  int across_;
  float least_height_;
  Rect row_;
  int free_cells_ = 0, placed_ = 0;
};

}  // namespace svdlab
