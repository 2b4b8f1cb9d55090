// Matrices as numbers where those fit, and otherwise as heat maps.
#pragma once

#include "web/stage/grid.hpp"
#include "web/tables/notation.hpp"
#include "web/widgets/labels.hpp"

namespace svdlab {

struct TypedEntry {
  int row = 0, column = 0;
  std::string text;
};

// Terms side by side, on as many lines as they need. With `entries`, the first term's cells take typing.
std::optional<TypedEntry> equation_view(Ui& ui, Rect& column, const std::string& id,
                                        std::span<const Term> terms, const Entries* entries = nullptr);

// A heat map on a card, with the names of its rows and columns where there is room.
void named_grid(Ui& ui, Rect card, const Term& term, std::span<const std::string> rows,
                std::span<const std::string> columns);

// A box to type in. Returns what was typed, once it is entered.
std::optional<std::string> text_field(Ui& ui, Rect rect, const std::string& id, const std::string& name,
                                      std::string text);

// Cut at a character's end, with an ellipsis, until it fits.
std::string fitted_text(const Ui& ui, std::string_view text, float width, const TextStyle& style);

}  // namespace svdlab
