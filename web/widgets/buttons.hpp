#pragma once

#include "web/widgets/labels.hpp"

namespace svdlab {

inline constexpr float kControlHeight = 34;

enum class Look { kPlain, kFilled, kPrimary };
enum class Icon { kNone, kUndo, kRedo, kReset, kFullscreen };

struct Button {
  std::string id, text;
  Look look = Look::kFilled;
  bool disabled = false;
  std::string help;
  Icon icon = Icon::kNone;  // drawn in place of the text
  std::string spoken;       // where the text alone says too little
  std::optional<bool> on;   // for one that stays pressed
};

// The behaviour of anything that is clicked, with no drawing.
Touch press(Ui& ui, Twin twin);

bool button(Ui& ui, Rect rect, const Button& spec);
float button_width(const Ui& ui, const Button& spec);

// Buttons that share one well. Returns the one that was clicked.
std::optional<int> button_row(Ui& ui, Rect rect, std::span<const Button> buttons);

// The width at which no label of a row of choices is squeezed.
float choices_width(const Ui& ui, std::span<const Choice> choices);

// One choice of several. Returns the one that was clicked.
std::optional<int> segmented(Ui& ui, Rect rect, const std::string& id, const std::string& name,
                             std::span<const Choice> choices, std::string_view selected,
                             bool disabled = false, int rows = 1);

bool checkbox(Ui& ui, Rect& column, const std::string& id, const std::string& text, const std::string& help,
              bool on, bool disabled);

// A heading that folds what follows. Returns whether it is open. A pared-down lab folds nothing.
bool disclosure(Ui& ui, Rect& column, const std::string& text, bool& open);

}  // namespace svdlab
