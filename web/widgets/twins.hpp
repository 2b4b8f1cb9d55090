// Each widget reports a twin: what it is and where. In a browser the shell lays a real HTML element there,
// for the keyboard, screen readers and typing on a phone, and passes back what that element is given.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "web/widgets/rect.hpp"

namespace svdlab {

struct Twin {
  std::string id;
  // button, toggle, disclosure, checkbox, radio, slider, field, picture, plot, heading, text, status, group
  // or scroll
  std::string role;
  std::string label, help;
  Rect rect;
  std::string value;  // "true" or "false" where it is on or off
  std::string spoken_value;
  double min = 0, max = 0, step = 0;
  bool disabled = false;
  bool keeps_touch = false;  // a finger on it never scrolls the page
  std::string parent;
  bool operator==(const Twin&) const = default;
};

class Twins {
 public:
  // Returns the first input that waits for this twin.
  std::optional<std::string> add(Twin twin);

  // Twins added until `leave` lie inside the last one, measured from `origin`.
  void enter(ImVec2 origin);
  // Sets the height of the content of the twin that was entered.
  void leave(float content_height);

  void give(std::string id, std::string input) { inputs_.push_back({std::move(id), std::move(input)}); }
  bool has_input() const { return !inputs_.empty(); }

  void begin_frame();
  const std::vector<Twin>& all() const { return all_; }
  // Drops input for twins that are gone.
  void end_frame();

 private:
  struct Container {
    std::size_t index;
    ImVec2 origin;
  };
  struct Input {
    std::string id, value;
  };

  std::vector<Twin> all_;
  std::vector<Container> containers_;
  std::vector<Input> inputs_;
};

}  // namespace svdlab
