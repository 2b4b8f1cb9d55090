// Users' names in scripts that our font lacks. The platform sets each whole, so that its letters join and
// run in their own direction.
#pragma once

#include <imgui.h>

#include <string>
#include <string_view>
#include <vector>

#include "core/image/raster.hpp"

namespace svdlab {

// Returns the text's width. With `ink`, it also paints the text there as `box` rows of opacities, on the
// middle line. `size` is the em.
using Typesetter = float (*)(std::string_view text, float size, bool bold, std::uint8_t* ink, Size box);

class Lettering {
 public:
  // Without one, the font's own “?” stands for what it lacks.
  Typesetter typeset = nullptr;

  bool is_needed(ImFont& font, std::string_view text) const;
  // `at` is the left end of the middle line.
  void draw(ImDrawList& list, ImVec2 at, std::string_view text, float size, bool bold, ImU32 colour);
  // Frees what was not drawn.
  void end_frame();

 private:
  struct Piece {
    std::string text;
    float size;
    bool bold;
    ImFontAtlasRectId place;
    bool used = true;
  };

  std::vector<Piece> pieces_;
};

}  // namespace svdlab
