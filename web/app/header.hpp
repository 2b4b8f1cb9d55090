#pragma once

#include "web/widgets/ui.hpp"

namespace svdlab {

inline constexpr float kHeaderHeight = 48;

struct HeaderState {
  bool exporting = false;
  bool choosing_lab = false;  // where the labs' tabs do not fit, and unfold beneath
};

// The name, the labs and the actions that every lab has, cut from the top of `body`.
void header(Ui& ui, Rect& body, HeaderState& state, bool can_fullscreen);

}  // namespace svdlab
