#include "web/widgets/painter.hpp"

#include <GLES3/gl3.h>

#include <algorithm>
#include <utility>

#include "core/image/band.hpp"
#include "web/widgets/renderer.hpp"
#include "web/widgets/texels.hpp"

namespace svdlab {
namespace {

// Positions are in device pixels from the top left.
constexpr const char* kVertexShader = R"(#version 300 es
uniform highp vec4 frame;
uniform vec2 screen;
out vec2 at;
void main() {
  at = frame.xy + frame.zw * vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4((2.0 * at / screen - 1.0) * vec2(1, -1), 0, 1);
})";

constexpr const char* kFragmentShader = R"(#version 300 es
precision highp float;
uniform sampler2D shades;
uniform vec4 frame, whole;
uniform vec2 size;
uniform vec3 neutral, from_cb, from_cr;
uniform float radius, opacity;
uniform int palette;
in vec2 at;
out vec4 colour;
void main() {
  vec2 zoom = whole.zw / size, pixel = (at - whole.xy) / zoom - 0.5;
  // Neighbours blend only across the one device pixel where they meet.
  pixel = floor(pixel) + clamp((fract(pixel) - 0.5) * max(zoom, 1.0) + 0.5, 0.0, 1.0) + 0.5;
  vec3 c = textureLod(shades, (pixel / size).yx, 0.0).rgb;
  if (palette == 0) {
    c = c.rrr;
  } else if (palette == 2) {
    c = c.r + from_cb * (c.g - 128.0 / 255.0) + from_cr * (c.b - 128.0 / 255.0);
  } else if (palette == 3) {
    float s = (c.r * 255.0 - 128.0) / 127.0;
    bool dark = neutral.g < 0.5;
    vec3 warm = dark ? vec3(1.0, 0.55, 0.3) : vec3(0.75, 0.13, 0.08);
    vec3 cool = dark ? vec3(0.35, 0.7, 1.0) : vec3(0.05, 0.35, 0.72);
    c = mix(neutral, s > 0.0 ? warm : cool, min(abs(s), 1.0));
  } else if (palette == 4) {
    vec3 ramp = mix(mix(vec3(0.2, 0.1, 0.4), vec3(0.1, 0.6, 0.55), min(2.0 * c.r, 1.0)), vec3(0.98, 0.88, 0.2), max(2.0 * c.r - 1.0, 0.0));
    c = c.r == 0.0 ? neutral : ramp;
  }
  vec2 corner = max(abs(at - frame.xy - frame.zw / 2.0) - frame.zw / 2.0 + radius, 0.0);
  colour = vec4(c, opacity * (radius > 0.0 ? clamp(radius - length(corner) + 0.5, 0.0, 1.0) : 1.0));
})";

Rect on_device(Rect rect, ImVec2 scale) {
  const float x = std::round(rect.x * scale.x), y = std::round(rect.y * scale.y);
  return {x, y, std::round(rect.right() * scale.x) - x, std::round(rect.bottom() * scale.y) - y};
}

// A plane's columns are a texture's rows.
void upload(const Picture& picture, int halvings) {
  std::vector<Shared<Plane>> planes = picture.planes;
  for (; halvings > 0; --halvings) {
    for (Shared<Plane>& plane : planes)
      plane = std::make_shared<Plane>(picture.keeps_peaks ? halved_to_peaks(*plane) : halved(*plane));
  }
  const bool colour = planes.size() == 3;
  const Bytes texels = colour ? interleaved(*planes[0], *planes[1], *planes[2]) : Bytes();
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexImage2D(GL_TEXTURE_2D, 0, colour ? GL_RGBA8 : GL_R8, planes[0]->size.height, planes[0]->size.width, 0,
               colour ? GL_RGBA : GL_RED, GL_UNSIGNED_BYTE, (colour ? texels : planes[0]->shades).data());
}

}  // namespace

Painter::Painter() : program_(link_program(kVertexShader, kFragmentShader)) {}

Painter::~Painter() {
  for (const Texture& texture : textures_) glDeleteTextures(1, &texture.name);
  glDeleteProgram(program_);
}

void Painter::draw(const Picture& picture, const Placing& placing) {
  if (picture.empty() || placing.frame.w <= 0 ||
      !ImGui::IsRectVisible(placing.frame.min(), placing.frame.max()))
    return;
  // Bilinear sampling misses no pixel down to half size, so each size serves until then.
  const float shown = on_device(placing.whole, ImGui::GetIO().DisplayFramebufferScale).w;
  const Texture& texture =
      texture_of(picture, std::ilogb(std::max(1.0F, picture.size().width / std::max(shown, 1.0F))));
  const bool lacks_colour = picture.planes.size() < 3 && picture.palette <= Palette::kYcbcr;
  Call call{
      program_, texture.name, texture.serial, picture.size(), lacks_colour ? Palette::kGrey : picture.palette,
      placing};
  const auto run = [](const ImDrawList*, const ImDrawCmd* command) {
    render(*static_cast<const Call*>(command->UserCallbackData));
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(placing.frame.min(), placing.frame.max(), true);
  list.AddCallback(run, &call, sizeof call);
  list.PopClipRect();
}

const Painter::Texture& Painter::texture_of(const Picture& picture, int halvings) {
  auto found = std::ranges::find_if(textures_, [&](const Texture& texture) {
    return texture.halvings == halvings &&
           std::ranges::equal(texture.planes, picture.planes, {}, &std::weak_ptr<const Plane>::lock);
  });
  if (found == textures_.end()) {
    found = textures_.insert(found, {{picture.planes.begin(), picture.planes.end()}, halvings, 0, ++serial_});
    glGenTextures(1, &found->name);
    glBindTexture(GL_TEXTURE_2D, found->name);
    upload(picture, halvings);
  }
  found->used = true;
  return *found;
}

void Painter::render(const Call& call) {
  const ImVec2 scale = ImGui::GetDrawData()->FramebufferScale, screen = device_size(*ImGui::GetDrawData());
  const Rect frame = on_device(call.placing.frame, scale), whole = on_device(call.placing.whole, scale);
  glUseProgram(call.program);
  glBindTexture(GL_TEXTURE_2D, call.texture);
  const auto where = [&](const char* name) { return glGetUniformLocation(call.program, name); };
  const ImVec4 neutral = ImGui::ColorConvertU32ToFloat4(call.placing.neutral);
  glUniform3f(where("neutral"), neutral.x, neutral.y, neutral.z);
  glUniform3fv(where("from_cb"), 1, from_ycbcr(0, 1, 0).data());
  glUniform3fv(where("from_cr"), 1, from_ycbcr(0, 0, 1).data());
  glUniform4f(where("frame"), frame.x, frame.y, frame.w, frame.h);
  glUniform4f(where("whole"), whole.x, whole.y, whole.w, whole.h);
  glUniform2f(where("screen"), screen.x, screen.y);
  glUniform2f(where("size"), call.size.width, call.size.height);
  glUniform1f(where("radius"), call.placing.radius * scale.x);
  glUniform1f(where("opacity"), call.placing.opacity);

  glUniform1i(where("palette"), static_cast<int>(call.palette));
  glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void Painter::end_frame() {
  std::erase_if(textures_, [](const Texture& texture) {
    if (!texture.used) glDeleteTextures(1, &texture.name);
    return !texture.used;
  });
  for (Texture& texture : textures_) texture.used = false;
}

}  // namespace svdlab
