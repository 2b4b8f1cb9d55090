#include "web/widgets/labels.hpp"

#include <algorithm>

namespace svdlab {
namespace {

// Dear ImGui sizes a font by its line, which for Inter is this many ems.
float line_size(const TextStyle& style) { return std::round(style.size * 1.21F); }
float leading(const TextStyle& style) { return std::round(style.size * 1.45F); }

ImFont* font_of(const Ui& ui, const TextStyle& style) { return style.bold ? ui.bold : ui.regular; }

void put(const Ui& ui, ImDrawList& list, ImVec2 at, std::string_view text, const TextStyle& style) {
  if (ui.lettering.is_needed(*font_of(ui, style), text))
    return ui.lettering.draw(list, at + ImVec2(0, line_size(style) / 2), text, style.size, style.bold,
                             style.colour);
  list.AddText(font_of(ui, style), line_size(style), {std::round(at.x), std::round(at.y)}, style.colour,
               std::to_address(text.begin()), std::to_address(text.end()));
}

// A user's name in quotes stays whole: its stars are its own, and its words may run from right to left.
std::vector<std::string_view> split_around_names(std::string_view text, char separator) {
  // What is longer, such as a path, has to wrap.
  constexpr std::size_t kLongestName = 64;
  std::vector<std::string_view> parts;
  std::size_t start = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view ahead = text.substr(i, kLongestName);
    if (ahead.starts_with("“") && ahead.contains("”")) {
      i += ahead.find("”");
    } else if (text[i] == separator) {
      parts.push_back(text.substr(start, i - start));
      start = i + 1;
    }
  }
  parts.push_back(text.substr(start));
  return parts;
}

// The pieces of a text that no line's end may part: a number keeps its unit, and an equation both its sides.
std::vector<std::string_view> unbroken_pieces(std::string_view text) {
  std::vector<std::string_view> pieces;
  for (const std::string_view word : split_around_names(text, ' ')) {
    if (!pieces.empty() && (word.starts_with("dB") || word == "=" || pieces.back().ends_with(" ="))) {
      pieces.back() = {pieces.back().begin(), word.end()};
    } else {
      pieces.push_back(word);
    }
  }
  return pieces;
}

// Calls `emit(offset, run, style)` for each run of a word, and returns the number of lines.
template <class Emit>
int flow(const Ui& ui, float width, std::string_view text, TextStyle style, Emit emit) {
  int line = 0;
  float x = 0;
  for (const std::string_view word : unbroken_pieces(text)) {
    const auto runs = split_around_names(word, '*');
    const auto walk = [&](TextStyle& current, float at, auto visit) {
      for (std::size_t i = 0; i < runs.size(); ++i) {
        if (i > 0) current.bold = !current.bold;
        if (!runs[i].empty()) visit(ImVec2(at, line * leading(style)), runs[i], current);
        at += text_width(ui, runs[i], current);
      }
      return at;
    };
    TextStyle trial = style;
    if (x > 0 && walk(trial, x, [](auto&&...) {}) > width) x = 0, ++line;
    x = walk(style, x, emit) + text_width(ui, " ", style);
  }
  return line + 1;
}

}  // namespace

float text_width(const Ui& ui, std::string_view text, const TextStyle& style) {
  if (text.empty()) return 0;
  if (ui.lettering.is_needed(*font_of(ui, style), text))
    return ui.lettering.typeset(text, style.size, style.bold, nullptr, {});
  return font_of(ui, style)
      ->CalcTextSizeA(line_size(style), FLT_MAX, 0, std::to_address(text.begin()),
                      std::to_address(text.end()))
      .x;
}

void label(const Ui& ui, Rect rect, std::string_view text, const TextStyle& style) {
  if (text.empty()) return;
  TextStyle fitted = style;
  while (fitted.size > 10 && text_width(ui, text, fitted) > rect.w + 0.5F) fitted.size -= 1;
  const float spare = rect.w - text_width(ui, text, fitted);
  const float x = rect.x + (style.align == Align::kLeft    ? 0
                            : style.align == Align::kRight ? spare
                                                           : spare / 2);
  put(ui, ui.draw(), {x, rect.y + (rect.h - line_size(fitted)) / 2 - 0.5F}, text, fitted);
}

float paragraph_height(const Ui& ui, float width, std::string_view text, const TextStyle& style,
                       int least_lines) {
  return leading(style) * std::max(least_lines, flow(ui, width, text, style, [](auto&&...) {}));
}

void paragraph(Ui& ui, Rect& column, const std::string& id, std::string_view text, const TextStyle& style,
               const char* role) {
  const int lines =
      flow(ui, column.w, text, style, [&](ImVec2 offset, std::string_view run, const TextStyle& current) {
        put(ui, ui.draw(), column.min() + offset, run, current);
      });
  std::string plain;
  for (const std::string_view run : split_around_names(text, '*')) plain += run;
  ui.twins.add({.id = id, .role = role, .label = plain, .rect = column.cut_top(leading(style) * lines, 8)});
}

void small_print(Ui& ui, Rect& column, const std::string& id, std::string_view text) {
  if (!text.empty()) paragraph(ui, column, id, text, {ui.theme.muted, kTiny + 0.5F});
}

void section_gap(const Ui& ui, Rect& column) {
  if (!ui.is_pared_down()) column.cut_top(4);
}

void heading(Ui& ui, Rect& column, const std::string& text) {
  if (ui.is_pared_down()) return;
  const Rect rect = column.cut_top(22, 5);
  label(ui, rect, text, {ui.theme.muted, kSmall, true});
  ui.twins.add({.id = "heading-" + text, .role = "heading", .label = text, .rect = rect});
}

void callout(const Ui& ui, ImVec2 anchor, Rect bounds, std::span<const std::string> lines) {
  const TextStyle style{ui.theme.panel, kTiny + 0.5F};
  Rect box{.h = lines.size() * leading(style) + 7};
  for (const std::string& line : lines) box.w = std::max(box.w, text_width(ui, line, style) + 14);
  box.x = anchor.x + 12 + box.w <= bounds.right() ? anchor.x + 12 : std::max(bounds.x, anchor.x - 12 - box.w);
  box.y = anchor.y - 12 - box.h >= bounds.y ? anchor.y - 12 - box.h : anchor.y + 16;
  ImDrawList& front = *ImGui::GetForegroundDrawList();
  front.AddRectFilled(box.min(), box.max(), faded(ui.theme.text, 0.92F), 5);
  for (std::size_t i = 0; i < lines.size(); ++i)
    put(ui, front, box.min() + ImVec2(7, 4 + i * leading(style)), lines[i], style);
}

}  // namespace svdlab
