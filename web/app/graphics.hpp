// An SDL window with its GL context and Dear ImGui. It holds no state of the student's, so it can be
// dropped and made again when a context is lost or a lab is far off screen.
#pragma once

#include <functional>
#include <memory>

#include "web/scene/text.hpp"
#include "web/session/files.hpp"
#include "web/widgets/lettering.hpp"
#include "web/widgets/painter.hpp"
#include "web/widgets/renderer.hpp"

struct SDL_Window;

namespace svdlab {

class Graphics {
 public:
  static Checked<std::unique_ptr<Graphics>> create(Size size, unsigned window_flags);
  ~Graphics();
  Graphics(const Graphics&) = delete;

  // Runs `draw` in one Dear ImGui window that covers `size` CSS pixels. Nothing is seen before `paint`.
  void render(ImVec2 size, ImVec2 scale, Colour ground, const std::function<void()>& draw);
  void paint();
  // Not in a browser, which presents a canvas by itself and keeps it.
  void present();

  // The same off screen, as a PNG to save.
  Download snapshot(std::string name, Size size, int scale, Colour ground, const std::function<void()>& draw);

  SDL_Window* window() const { return window_; }
  void* context() const { return context_; }
  Painter& painter() { return *painter_; }
  Lettering& lettering() { return lettering_; }
  ImFont* regular() const { return regular_; }
  ImFont* bold() const { return bold_; }

 private:
  Graphics(SDL_Window* window, void* context);

  SDL_Window* window_;
  void* context_;
  std::unique_ptr<Painter> painter_;
  std::unique_ptr<Renderer> renderer_;
  Lettering lettering_;
  Colour ground_ = 0;
  bool unpainted_ = false;
  ImFont *regular_, *bold_;
};

}  // namespace svdlab
