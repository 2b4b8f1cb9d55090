#pragma once

#include "web/widgets/ui.hpp"

namespace svdlab {

enum class Align { kLeft, kCentre, kRight };

inline constexpr float kBody = 14, kSmall = 13, kTiny = 11.5F;

struct TextStyle {
  Colour colour = 0;
  float size = kBody;  // the em, as in CSS
  bool bold = false;
  Align align = Align::kLeft;
};

float text_width(const Ui& ui, std::string_view text, const TextStyle& style);

// One line, centred vertically in `rect`, and set smaller if it would not fit.
void label(const Ui& ui, Rect rect, std::string_view text, const TextStyle& style);

// Wrapped text in which *stars* mark bold words.  `role` is its twin's.
void paragraph(Ui& ui, Rect& column, const std::string& id, std::string_view text, const TextStyle& style,
               const char* role = "text");

float paragraph_height(const Ui& ui, float width, std::string_view text, const TextStyle& style,
                       int least_lines = 1);

void small_print(Ui& ui, Rect& column, const std::string& id, std::string_view text);

// These two set a section of controls apart, unless the lab is pared down.
void heading(Ui& ui, Rect& column, const std::string& text);
void section_gap(const Ui& ui, Rect& column);

// A read-out beside `anchor` that stays within `bounds`, in front of everything.
void callout(const Ui& ui, ImVec2 anchor, Rect bounds, std::span<const std::string> lines);

}  // namespace svdlab
