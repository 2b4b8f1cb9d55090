#include "web/widgets/renderer.hpp"

#include <GLES3/gl3.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstring>

namespace svdlab {
namespace {

constexpr const char* kVertexShader = R"(#version 300 es
uniform vec2 extent;
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 corner;
layout(location = 2) in vec4 tint;
out vec2 place;
out vec4 ink;
void main() {
  place = corner;
  ink = tint;
  gl_Position = vec4((2.0 * position / extent - 1.0) * vec2(1, -1), 0, 1);
})";

constexpr const char* kFragmentShader = R"(#version 300 es
precision mediump float;
uniform sampler2D glyphs;
in highp vec2 place;
in vec4 ink;
out vec4 colour;
void main() { colour = vec4(ink.rgb, ink.a * texture(glyphs, place).r); })";

// GL takes an offset into a buffer as a pointer.
// NOLINTNEXTLINE(performance-no-int-to-ptr)
const void* offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

void destroy(ImTextureData& texture) {
  const auto name = static_cast<GLuint>(texture.TexID);
  glDeleteTextures(1, &name);
  texture.SetTexID(ImTextureID_Invalid);
  texture.SetStatus(ImTextureStatus_Destroyed);
}

// `size` is a multiple of four.
Print print_of(const void* data, std::size_t size) {
  Print print = 0;
  for (std::size_t at = 0; at < size; at += 4) {
    std::uint32_t word = 0;
    std::memcpy(&word, static_cast<const char*>(data) + at, 4);
    print = mixed(print + 1, word);
  }
  return print;
}

// The atlas is small and seldom changes, so it goes up whole.
void refresh(ImTextureData& texture) {
  if (texture.Status == ImTextureStatus_WantDestroy && texture.UnusedFrames > 0) destroy(texture);
  if (texture.Status != ImTextureStatus_WantCreate && texture.Status != ImTextureStatus_WantUpdates) return;
  auto name = static_cast<GLuint>(texture.TexID);
  if (name == 0) glGenTextures(1, &name);
  glBindTexture(GL_TEXTURE_2D, name);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, texture.Width, texture.Height, 0, GL_RED, GL_UNSIGNED_BYTE,
               texture.GetPixels());
  texture.SetTexID(name);
  texture.SetStatus(ImTextureStatus_OK);
}

}  // namespace

unsigned link_program(const char* vertex_source, const char* fragment_source) {
  const GLuint program = glCreateProgram();
  for (const auto& [type, source] :
       {std::pair(GL_VERTEX_SHADER, vertex_source), std::pair(GL_FRAGMENT_SHADER, fragment_source)}) {
    const GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  return program;
}

ImVec2 device_size(const ImDrawData& data) {
  return {std::floor(data.DisplaySize.x * data.FramebufferScale.x),
          std::floor(data.DisplaySize.y * data.FramebufferScale.y)};
}

Renderer::Renderer() : program_(link_program(kVertexShader, kFragmentShader)) {
  ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
  ImGui::GetIO().Fonts->TexDesiredFormat = ImTextureFormat_Alpha8;
  glGenBuffers(1, &vertices_);
  glGenBuffers(1, &indices_);
  glBindBuffer(GL_ARRAY_BUFFER, vertices_);
  glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), offset(offsetof(ImDrawVert, pos)));
  glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, sizeof(ImDrawVert), offset(offsetof(ImDrawVert, uv)));
  glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(ImDrawVert),
                        offset(offsetof(ImDrawVert, col)));
  for (GLuint attribute = 0; attribute < 3; ++attribute) glEnableVertexAttribArray(attribute);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glEnable(GL_SCISSOR_TEST);
  glEnable(GL_BLEND);
  glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
}

Renderer::~Renderer() {
  for (ImTextureData* texture : ImGui::GetPlatformIO().Textures) destroy(*texture);
  glDeleteBuffers(1, &vertices_);
  glDeleteBuffers(1, &indices_);
  glDeleteProgram(program_);
}

std::vector<Renderer::Batch> Renderer::survey(const ImDrawList& list, ImVec2 scale, const Box& window) {
  const auto rounded = [](float x) { return static_cast<int>(std::round(std::clamp(x, -1.0F, 1e5F))); };
  struct Corner {
    Box pixel;
    Print print;
  };
  std::vector<Corner> corners;
  corners.reserve(list.VtxBuffer.size());
  for (const ImDrawVert& vertex : list.VtxBuffer) {
    const int x = rounded(vertex.pos.x * scale.x), y = rounded(vertex.pos.y * scale.y);
    corners.push_back({{x - 1, y - 1, x + 1, y + 1}, print_of(&vertex, sizeof vertex)});
  }
  std::vector<Batch> batches;
  for (const ImDrawCmd& command : list.CmdBuffer) {
    const ImVec4 edges = command.ClipRect * ImVec4(scale.x, scale.y, scale.x, scale.y);
    const Box clip =
        Box{rounded(edges.x), rounded(edges.y), rounded(edges.z), rounded(edges.w)}.within(window);
    if (clip.empty()) continue;
    std::vector<Box>& triangles = batches.emplace_back(&command, clip).triangles;
    const Print clipping = print_of(&clip, sizeof clip);
    if (command.UserCallback != nullptr)
      damage_.add(clip, mixed(clipping, print_of(command.UserCallbackData, command.UserCallbackDataSize)));
    for (unsigned i = 0; i < command.ElemCount; i += 3) {
      const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset + i;
      const Corner &a = corners[index[0]], &b = corners[index[1]], &c = corners[index[2]];
      const Box& box = triangles.emplace_back(a.pixel.around(b.pixel).around(c.pixel).within(clip));
      if (!box.empty()) damage_.add(box, mixed(mixed(mixed(clipping, a.print), b.print), c.print));
    }
  }
  return batches;
}

void Renderer::draw(const ImDrawList& list, const Batch& batch, const Box& part) {
  const ImDrawCmd& command = *batch.command;
  if (command.UserCallback != nullptr) {
    command.UserCallback(&list, &command);
    glUseProgram(program_);
    return;
  }
  std::vector<ImDrawIdx> indices;
  const ImDrawIdx* index = list.IdxBuffer.Data + command.IdxOffset;
  for (const Box& box : batch.triangles) {
    if (!box.within(part).empty()) indices.insert(indices.end(), index, index + 3);
    index += 3;
  }
  if (indices.empty()) return;
  glBindTexture(GL_TEXTURE_2D, static_cast<GLuint>(command.GetTexID()));
  glBufferData(GL_ELEMENT_ARRAY_BUFFER, std::ssize(indices) * sizeof(ImDrawIdx), indices.data(),
               GL_STREAM_DRAW);
  glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(indices.size()), GL_UNSIGNED_INT, nullptr);
}

void Renderer::render(const ImDrawData& data, ImU32 ground) {
  for (ImTextureData* texture : *data.Textures) {
    // A new glyph may have taken the place of an old one.
    if (texture->Status != ImTextureStatus_OK) forget();
    refresh(*texture);
  }
  const Box window{0, 0, static_cast<int>(device_size(data).x), static_cast<int>(device_size(data).y)};
  damage_.begin(window, ground);
  std::vector<std::vector<Batch>> lists;
  for (const ImDrawList* list : data.CmdLists) lists.push_back(survey(*list, data.FramebufferScale, window));
  const std::vector<Box> parts = damage_.end();
  if (parts.empty()) return;

  const auto keep_to = [&](const Box& box) {
    glScissor(box.left, window.bottom - box.bottom, box.right - box.left, box.bottom - box.top);
  };
  const ImVec4 clear = ImGui::ColorConvertU32ToFloat4(ground);
  glViewport(0, 0, window.right, window.bottom);
  glClearColor(clear.x, clear.y, clear.z, 1);
  for (const Box& part : parts) {
    keep_to(part);
    glClear(GL_COLOR_BUFFER_BIT);
  }
  glUseProgram(program_);
  glUniform2f(glGetUniformLocation(program_, "extent"), data.DisplaySize.x, data.DisplaySize.y);
  for (int i = 0; i < data.CmdLists.size(); ++i) {
    const ImDrawList& list = *data.CmdLists[i];
    glBufferData(GL_ARRAY_BUFFER, list.VtxBuffer.size_in_bytes(), list.VtxBuffer.Data, GL_STREAM_DRAW);
    for (const Batch& batch : lists[i]) {
      for (const Box& part : parts) {
        const Box shared = part.within(batch.clip);
        if (shared.empty()) continue;
        keep_to(shared);
        draw(list, batch, shared);
      }
    }
  }
}

}  // namespace svdlab
