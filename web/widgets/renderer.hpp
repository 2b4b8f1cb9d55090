// Puts Dear ImGui's triangles on screen. Its own OpenGL back end saves and restores the GL state, and in a
// browser those queries wait for the GPU process: about 14 ms a frame without a GPU. Here nothing else uses
// the context, so nothing is asked.
#pragma once

#include <imgui.h>

#include "web/widgets/damage.hpp"

namespace svdlab {

unsigned link_program(const char* vertex_source, const char* fragment_source);

// The framebuffer's size in device pixels.
ImVec2 device_size(const ImDrawData& data);

// Needs a current GL context and Dear ImGui context for all its life.
class Renderer {
 public:
  Renderer();
  ~Renderer();
  Renderer(const Renderer&) = delete;

  // Draws where the frame differs from the last. A callback draws within its clip rectangle, and the same
  // for the same bytes of data.
  void render(const ImDrawData& data, ImU32 ground);
  // The framebuffer no longer holds the last frame.
  void forget() { damage_.forget(); }

 private:
  // A command, with the box of each of its triangles.
  struct Batch {
    const ImDrawCmd* command;
    Box clip;
    std::vector<Box> triangles;
  };

  std::vector<Batch> survey(const ImDrawList& list, ImVec2 scale, const Box& window);
  void draw(const ImDrawList& list, const Batch& batch, const Box& part);

  unsigned program_, vertices_ = 0, indices_ = 0;
  Damage damage_;
};

}  // namespace svdlab
