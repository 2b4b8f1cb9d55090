#include "web/widgets/lettering.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <cmath>

namespace svdlab {
namespace {

constexpr float kWidest = 2000;

ImFontAtlasRectId add_to_atlas(Typesetter typeset, std::string_view text, float size, bool bold) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const float width = std::min(kWidest, typeset(text, size, bold, nullptr, {}));
  // Twice the em leaves room for marks above and below.
  const Size box{static_cast<int>(width) + 2, 2 * static_cast<int>(size)};
  std::vector<std::uint8_t> ink(static_cast<std::size_t>(box.width) * box.height);
  typeset(text, size, bold, ink.data(), box);
  ImFontAtlasRect rect;
  const ImFontAtlasRectId place = atlas.AddCustomRect(box.width, box.height, &rect);
  for (int y = 0; y < rect.h; ++y) {
    std::copy_n(&ink[static_cast<std::size_t>(y) * box.width], box.width,
                static_cast<std::uint8_t*>(atlas.TexData->GetPixelsAt(rect.x, rect.y + y)));
  }
  return place;
}

}  // namespace

bool Lettering::is_needed(ImFont& font, std::string_view text) const {
  while (typeset != nullptr && !text.empty()) {
    unsigned code = static_cast<unsigned char>(text[0]);
    text.remove_prefix(
        code < 0x80 ? 1
                    : ImTextCharFromUtf8(&code, std::to_address(text.begin()), std::to_address(text.end())));
    if (code >= 0x80 && (code == IM_UNICODE_CODEPOINT_INVALID || !font.IsGlyphInFont(code))) return true;
  }
  return false;
}

void Lettering::draw(ImDrawList& list, ImVec2 at, std::string_view text, float size, bool bold,
                     ImU32 colour) {
  const float scale = ImGui::GetIO().DisplayFramebufferScale.x;
  size *= scale;
  auto found = std::ranges::find_if(pieces_, [&](const Piece& piece) {
    return piece.text == text && piece.size == size && piece.bold == bold;
  });
  if (found == pieces_.end())
    found = pieces_.insert(found, {std::string(text), size, bold, add_to_atlas(typeset, text, size, bold)});
  found->used = true;
  const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontAtlasRect rect;
  if (!atlas.GetCustomRect(found->place, &rect)) return;
  const ImVec2 corner(std::round(at.x * scale), std::round(at.y * scale - rect.h / 2.0F));
  list.AddImage(atlas.TexRef, corner / scale, (corner + ImVec2(rect.w, rect.h)) / scale, rect.uv0, rect.uv1,
                colour);
}

void Lettering::end_frame() {
  std::erase_if(pieces_, [](const Piece& piece) {
    if (!piece.used) ImGui::GetIO().Fonts->RemoveCustomRect(piece.place);
    return !piece.used;
  });
  for (Piece& piece : pieces_) piece.used = false;
}

}  // namespace svdlab
