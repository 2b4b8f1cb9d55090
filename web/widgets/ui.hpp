// What every widget is given for one frame.
#pragma once

#include <imgui.h>

#include "web/session/session.hpp"
#include "web/widgets/lettering.hpp"
#include "web/widgets/painter.hpp"
#include "web/widgets/strip.hpp"
#include "web/widgets/theme.hpp"
#include "web/widgets/twins.hpp"

namespace svdlab {

// What the interface asks of the platform.
struct Requests {
  std::vector<std::string> commands;  // shell/page/commands.ts runs them
  std::vector<Download> downloads;
  std::optional<Plot> table;
};

// Lets the user type into `text`, and says when they are done. Null where twins take the typing.
using TextEditor = bool (*)(const std::string& id, Rect rect, std::string& text);

struct Ui {
  Session& session;
  Painter& painter;
  Lettering& lettering;
  Twins& twins;
  Requests& requests;
  const Theme& theme;
  ImFont* regular;
  ImFont* bold;
  TextEditor edit_text;
  Gesture gesture;  // of the pointer's latest press
  double now_ms;
  bool compact;  // one column, as on a phone
  // Changes that may open another lab, and so must wait until this one's panels are drawn.
  struct {
    Edits edits;
    void (Session::*move)() = nullptr;
  } after_frame;
  double wake_at = 0;      // for an animation
  Strip* strip = nullptr;  // while controls are being laid in one
  std::string_view sheet;  // that is open in a compact layout

  const Scene& scene() const { return session.scene(); }
  bool has_twins() const { return edit_text == nullptr; }
  ImDrawList& draw() const { return *ImGui::GetWindowDrawList(); }

  AccessPolicy get_policy() const { return session.get_editor().get_policy(); }
  // Whether the teacher shows the control of this name, and whether it may be changed.
  bool offers(std::string_view name) const;
  bool locks(const Param& param) const;
  bool allows(const Param& param) const { return offers(param.key) && !locks(param); }

  // Whether so few controls are left that they need no side bar, sheets, headings or folds.
  bool is_pared_down() const;

  // The room of one control: cut from the top of `column` with `gap` below it, or the next place in a strip.
  Rect control_room(Rect& column, float height, float gap, float least_width = 0) const;

  // The session posts a notice if an edit is refused.
  void set(const Edits& edits, Gesture during = kOwnStep) const {
    std::ignore = session.apply_assignments(edits, Origin::kStudent, during);
  }

  // An undo group id for one run of an animation. `gesture` cannot serve, since a key press does not change
  // it. The complement of the revision is an id that no pointer press and no earlier run has.
  Gesture make_playback_gesture() const { return ~session.progress().current; }

  void fill(Rect rect, Colour colour, float radius = 0) const;
  void outline(Rect rect, Colour colour, float radius = 0, float width = 1) const;
  void card(Rect rect) const;
};

struct Touch {
  bool hovered = false, held = false, began = false, clicked = false, focused = false;
};

// Makes a rectangle answer the pointer. Where two overlap, the one that asks first gets it.
Touch sense(const Ui& ui, const std::string& id, Rect rect, bool disabled = false);

// Every place that the pointer passed since the last frame, in order.
std::vector<ImVec2> pointer_trail();

// A region that scrolls when `content`, which cuts from the top of a column, outgrows it.
// Returns the content's height.
float scroll_region(Ui& ui, const std::string& id, const std::string& label, Rect rect, ImVec2 padding,
                    const std::function<void(Rect& column)>& content);

}  // namespace svdlab
