// One frame of the interface: the header, and a lab's panels laid out for the window's size.
#pragma once

#include "web/app/export_panel.hpp"
#include "web/app/graphics.hpp"
#include "web/app/header.hpp"
#include "web/app/panels.hpp"

namespace svdlab {

struct Environment {
  ImVec2 size;
  ImVec2 scale{1, 1};  // device pixels for each CSS pixel
  double now_ms = 0;
  bool prefers_dark = false;
  bool can_fullscreen = false;
  TextEditor edit_text = nullptr;
  bool for_paper = false;  // then light, whatever the theme
};

class App {
 public:
  explicit App(Session& session) : session_(session) {}

  // Draws into the window, and leaves presenting it to the caller.
  void frame(Graphics& graphics, const Environment& environment);
  Download screenshot(Graphics& graphics, const Environment& environment, const std::string& name);

  // When the next frame is due without any input or result, or 0.
  double wake_at() const { return wake_at_; }
  // The height at which nothing would scroll.
  float wanted_height() const { return wanted_height_; }
  bool is_dark(const Environment& environment) const;

  Twins twins;
  Requests requests;

 private:
  struct StripSize {
    float height = 0;
    int controls = 0;
    bool operator==(const StripSize&) const = default;
  };

  Ui make_ui(Graphics& graphics, const Environment& environment);
  void draw(Ui& ui, const Environment& environment);
  // Cuts its room from `body`, and returns the height that it needs.
  float control_strip(Ui& ui, Rect& body);
  float wide_body(Ui& ui, const Stage& stage, Rect body);
  float narrow_body(Ui& ui, const Stage& stage, Rect body);
  void save_portraits(Graphics& graphics, Ui& ui);

  Session& session_;
  int model_id_ = -1;  // of the model that `panels_` draws
  std::unique_ptr<Panels> panels_;
  std::string sheet_ = "main";
  HeaderState header_;
  std::vector<Portrait> portraits_;
  StripSize strip_;  // as found in the last frame, to lay out the next
  Gesture gesture_ = 0;
  double wake_at_ = 0;
  float wanted_height_ = 0, body_height_ = 0;
};

}  // namespace svdlab
