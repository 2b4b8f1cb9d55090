#include "web/widgets/grid_view.hpp"

#include <algorithm>

#include "web/widgets/picture_view.hpp"

namespace svdlab {
namespace {

constexpr float kRowHeight = 28, kBracket = 7, kSignWidth = 26, kLineGap = 10;
constexpr int kMostRows = 16, kMostColumns = 24;

struct Shape {
  float width = 0, height = 0;
  bool as_numbers = false;
  std::vector<float> columns;  // their widths, as numbers
};

std::string cell_text(const Grid& grid, const Entries* entries, int i, int j) {
  if (entries == nullptr || (*entries)[i][j].size() > 10) return entry_text(grid.numbers(i, j));
  return replaced(replaced((*entries)[i][j], "sqrt", "√"), "-", "−");
}

// Heat maps share one scale, `pixels` for each entry, so that their shapes can be compared.
Shape shape_of(const Ui& ui, const Grid& grid, const Entries* entries, float room, float pixels) {
  const auto [columns, rows] = grid.heat.size;
  if (rows <= kMostRows && columns <= kMostColumns) {
    std::vector<float> widths(columns, entries != nullptr ? 36 : 26);
    float total = 0;
    for (int j = 0; j < columns; total += widths[j++]) {
      for (int i = 0; i < rows; ++i)
        widths[j] = std::max(
            widths[j], 14 + std::ceil(text_width(ui, cell_text(grid, entries, i, j), {.size = kSmall})));
    }
    const float squeeze = std::min(1.0F, (room - 2 * kBracket) / total);
    for (float& width : widths) width *= squeeze;
    if (squeeze >= 0.8F) return {total * squeeze + 2 * kBracket, rows * kRowHeight, true, widths};
  }
  // A few long columns or rows stay thick enough to tell apart.
  const auto length = [&](int count) {
    return std::round(std::max(count * pixels, std::min(8.0F * count, 96.0F)));
  };
  return {length(columns), length(rows)};
}

void draw_brackets(const Ui& ui, Rect rect) {
  for (const auto& [x, inward] : {std::pair(rect.x + 1, 5.0F), std::pair(rect.right() - 1, -5.0F)}) {
    const ImVec2 corners[]{
        {x + inward, rect.y}, {x, rect.y}, {x, rect.bottom()}, {x + inward, rect.bottom()}};
    ui.draw().AddPolyline(corners, 4, ui.theme.muted, 0, 1.5F);
  }
}

Rect cell_of(Rect rect, Size size, int i, int j) {
  const float height = rect.h / size.height;
  return Rect{rect.x, rect.y + i * height, rect.w, height}.cell(j, size.width, 0);
}

// What a screen reader gets: the numbers row by row, if they are few.
void add_twin(Ui& ui, Rect rect, const std::string& id, const Term& term) {
  const Dense& numbers = term.grid->numbers;
  std::string spoken =
      term.title + printed(", %d by %d", term.grid->heat.size.height, term.grid->heat.size.width);
  for (int i = 0; numbers.values.size() <= 100 && i < numbers.rows; ++i) {
    for (int j = 0; j < numbers.columns; ++j)
      spoken += (j == 0 ? printed(". Row %d: ", i + 1) : ", ") + entry_text(numbers(i, j));
  }
  ui.twins.add({.id = id, .role = "plot", .label = spoken, .rect = rect});
}

std::optional<TypedEntry> draw_numbers(Ui& ui, Rect rect, std::span<const float> widths, const Grid& grid,
                                       const Entries* entries) {
  std::optional<TypedEntry> typed;
  draw_brackets(ui, rect);
  for (int i = 0; i < grid.numbers.rows; ++i) {
    Rect row = rect.cut_top(kRowHeight).inset(kBracket, 0);
    for (int j = 0; j < grid.numbers.columns; ++j) {
      const Rect cell = row.cut_left(widths[j]).inset(1.5F, 1.5F);
      if (entries != nullptr)
        ui.fill(cell, ui.theme.panel, 4), ui.outline(cell, faded(ui.theme.track, 0.55F), 4);
      label(ui, cell, cell_text(grid, entries, i, j),
            {grid.numbers(i, j) == 0 ? ui.theme.muted : ui.theme.text, kSmall, false, Align::kCentre});
      if (entries == nullptr) continue;
      const auto text = text_field(ui, cell, printed("entry-%d-%d", i + 1, j + 1),
                                   printed("Row %d, column %d", i + 1, j + 1), (*entries)[i][j]);
      if (text) typed = {i, j, *text};
    }
  }
  return typed;
}

// Names the entry under the pointer, by number unless there are names.
void draw_heat(Ui& ui, Rect rect, Rect bounds, const std::string& id, const Term& term,
               std::span<const std::string> rows, std::span<const std::string> columns) {
  const Grid& grid = *term.grid;
  draw_picture(ui, {{part_of(term.grid, grid.heat)}, Palette::kSigned, true}, rect, rect, 0);
  ui.outline(rect.inset(-1, -1), faded(ui.theme.track, 0.5F));
  const PictureTouch view{rect, rect, grid.heat.size, sense(ui, id, rect)};
  const std::optional<Pixel> at = view.pointed_pixel();
  if (!at) return;
  const std::string place =
      rows.empty() ? printed("row %d, column %d", at->y + 1, at->x + 1) : rows[at->y] + ", " + columns[at->x];
  const double shade = grid.heat.shades[at->y + static_cast<std::size_t>(at->x) * view.size.height];
  const std::string value = grid.numbers.values.empty()
                                ? printed("about %.2g", (shade - 128) / 127 * grid.largest)
                                : entry_text(grid.numbers(at->y, at->x));
  callout(ui, ImGui::GetMousePos(), bounds, std::array{place, value});
}

}  // namespace

std::string fitted_text(const Ui& ui, std::string_view text, float width, const TextStyle& style) {
  if (text_width(ui, text, style) <= width) return std::string(text);
  std::size_t end = std::min<std::size_t>(text.size() - 1, 60);
  while (end > 0 &&
         ((text[end] & 0xc0) == 0x80 || text_width(ui, text.substr(0, end), style) + style.size > width))
    --end;
  return std::string(text.substr(0, end)) + "…";
}

std::optional<std::string> text_field(Ui& ui, Rect rect, const std::string& id, const std::string& name,
                                      std::string text) {
  // A negative minimum asks a phone for its whole keyboard.
  std::optional<std::string> typed =
      ui.twins.add({.id = id, .role = "field", .label = name, .rect = rect, .value = text, .min = -1});
  if (!ui.has_twins() && ui.edit_text(id, rect, text)) typed = text;
  return typed;
}

std::optional<TypedEntry> equation_view(Ui& ui, Rect& column, const std::string& id,
                                        std::span<const Term> terms, const Entries* entries) {
  int longest = 1;
  for (const Term& term : terms)
    longest = std::max({longest, term.grid->heat.size.width, term.grid->heat.size.height});
  const float pixels =
      std::clamp(column.w / std::min<float>(terms.size(), ui.compact ? 2 : 4) - kSignWidth - 2, 60.0F,
                 260.0F) /
      longest;
  const TextStyle title{ui.theme.text, kBody, true}, extent{ui.theme.muted, kSmall};
  struct Measured {
    Shape shape;
    std::string size;
    float title_width, width;
  };
  std::vector<Measured> measures;
  float right_side = 0;
  for (const Term& term : terms) {
    Shape shape =
        shape_of(ui, *term.grid, measures.empty() ? entries : nullptr, column.w - kSignWidth, pixels);
    std::string size = printed("%d × %d", term.grid->heat.size.height, term.grid->heat.size.width) +
                       (shape.as_numbers ? "" : ", to ±" + entry_text(term.grid->largest));
    const float title_width = text_width(ui, term.title, title) + 8,
                width = std::ceil(std::max(shape.width, title_width + text_width(ui, size, extent)));
    if (!measures.empty()) right_side += kSignWidth + width;
    measures.push_back({std::move(shape), std::move(size), title_width, width});
  }
  std::optional<TypedEntry> typed;
  float x = 0, line_height = 0, middle = 0;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    const Term& term = terms[i];
    const auto& [shape, size, title_width, width] = measures[i];
    const Entries* own = i == 0 ? entries : nullptr;
    const std::string name = id + printed("-%zu", i);
    // Where two lines will do, the right side stays in one piece.
    const float needed = i == 1 && right_side <= column.w ? right_side : kSignWidth + width;
    if (x > 0 && x + needed > column.w) column.cut_top(line_height, kLineGap), x = line_height = 0;
    if (x == 0) middle = shape.height / 2;
    if (x > 0 || !term.sign.empty()) {
      label(
          ui,
          {column.x + x, column.y + kCaptionHeight + std::min(middle, shape.height / 2) - 10, kSignWidth, 20},
          term.sign, {ui.theme.muted, 17, false, Align::kCentre});
      x += kSignWidth;
    }
    Rect caption{column.x + x, column.y, width, kCaptionHeight - 2};
    const Rect rect{caption.x, column.y + kCaptionHeight, shape.width, shape.height};
    label(ui, caption.cut_left(title_width), term.title, title);
    label(ui, caption, size, extent);
    if (own == nullptr || !shape.as_numbers) add_twin(ui, rect, name, term);
    if (!shape.as_numbers) {
      draw_heat(ui, rect, {column.x, column.y, column.w, shape.height + kCaptionHeight}, name, term, {}, {});
    } else if (auto entry = draw_numbers(ui, rect, shape.columns, *term.grid, own)) {
      typed = std::move(entry);
    }
    x += width, line_height = std::max(line_height, shape.height + kCaptionHeight);
  }
  if (!terms.empty()) column.cut_top(line_height, 16);
  return typed;
}

void named_grid(Ui& ui, Rect card, const Term& term, std::span<const std::string> rows,
                std::span<const std::string> columns) {
  Rect area = captioned_card(ui, card, {.title = term.title});
  area.cut_bottom(6);
  const Size size = term.grid->heat.size;
  const TextStyle name{ui.theme.muted, kTiny, false, Align::kRight},
      head{ui.theme.muted, kTiny, false, Align::kCentre};
  const bool names_rows = (area.h - 18) / size.height >= 11;
  float widest = 0;
  for (int i = 0; names_rows && i < size.height; ++i)
    widest = std::max(widest, text_width(ui, rows[i], name));
  const Rect margin = area.cut_left(std::min(std::ceil(widest), 0.3F * area.w), names_rows ? 8 : 0);
  const Rect heads = area.cut_top(area.w / size.width >= 30 ? 18 : 0);
  const std::string id = "grid-" + lower_case(term.title.substr(0, term.title.find(' ')));
  draw_heat(ui, area, card, id, term, rows, columns);
  add_twin(ui, area, id, term);
  for (int j = 0; heads.h > 0 && j < size.width; ++j)
    label(ui, heads.cell(j, size.width, 0), fitted_text(ui, columns[j], heads.w / size.width - 4, head),
          head);
  for (int i = 0; names_rows && i < size.height; ++i) {
    const Rect first = cell_of(area, size, i, 0);
    label(ui, {margin.x, first.y, margin.w, first.h}, fitted_text(ui, rows[i], margin.w, name), name);
    for (int j = 0; first.w >= 36 && first.h >= 14 && j < size.width; ++j) {
      const double value = term.grid->numbers(i, j);
      const std::string text = term.grid->largest < 1.001 && term.grid->largest > 0.1
                                   ? entry_text(std::round(value * 100) / 100)
                                   : entry_text(value);
      label(ui, cell_of(area, size, i, j), text,
            {std::abs(value) > 0.68 * term.grid->largest ? ui.theme.panel : ui.theme.text, kTiny, false,
             Align::kCentre});
    }
  }
}

}  // namespace svdlab
