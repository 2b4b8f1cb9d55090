// Text keeps a contrast of 4.5 to 1 on every ground, and lines that carry meaning 3 to 1.
#pragma once

#include <array>
#include <cstdint>

namespace svdlab {

// As Dear ImGui packs it.
using Colour = std::uint32_t;

constexpr Colour rgb(std::uint32_t hex) {
  return 0xff000000 | (hex & 0xff) << 16 | (hex & 0xff00) | hex >> 16;
}

constexpr Colour faded(Colour colour, float opacity) {
  return (colour & 0xffffff) | static_cast<Colour>(opacity * 255) << 24;
}

struct Theme {
  Colour page, panel, well, raised, border;
  Colour text, muted, track;
  Colour accent, on_accent;
  std::array<Colour, 5> inks;  // in the order of Ink
};

inline constexpr Theme kLightTheme{
    .page = rgb(0xf6f7f9),
    .panel = rgb(0xffffff),
    .well = rgb(0xeceef2),
    .raised = rgb(0xffffff),
    .border = rgb(0xe0e3e9),
    .text = rgb(0x1a1f2c),
    .muted = rgb(0x586174),
    .track = rgb(0x848c9c),
    .accent = rgb(0x2259dc),
    .on_accent = rgb(0xffffff),
    .inks = {rgb(0x2259dc), rgb(0xbb3e0b), rgb(0x0d7552), rgb(0x8b35c9), rgb(0x636c7e)}};

inline constexpr Theme kDarkTheme{
    .page = rgb(0x11141a),
    .panel = rgb(0x1a1e26),
    .well = rgb(0x252a35),
    .raised = rgb(0x3b4352),
    .border = rgb(0x2f3541),
    .text = rgb(0xe9ecf2),
    .muted = rgb(0xadb5c4),
    .track = rgb(0x727b8d),
    .accent = rgb(0x86b0ff),
    .on_accent = rgb(0x0c1220),
    .inks = {rgb(0x86b0ff), rgb(0xff9d66), rgb(0x55d3a2), rgb(0xd3a0ff), rgb(0x9aa3b5)}};

}  // namespace svdlab
