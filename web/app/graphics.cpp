#include "web/app/graphics.hpp"

#include <GLES3/gl3.h>
#include <SDL.h>

#include <algorithm>
#include <utility>

#include "web/app/embedded.hpp"

namespace svdlab {
namespace {

ImFont* add_font(const EmbeddedFile& file) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  // Dear ImGui only reads a font that it does not own.
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<std::uint8_t*>(file.content.data()),
                                                    static_cast<int>(file.content.size()), 17, &config);
}

}  // namespace

Checked<std::unique_ptr<Graphics>> Graphics::create(Size size, unsigned window_flags) {
  const auto failure = [] {
    return std::unexpected(std::string("No OpenGL ES 3 window could be opened: ") + SDL_GetError());
  };
  if (SDL_GetCurrentVideoDriver() == nullptr && SDL_VideoInit(nullptr) != 0) return failure();
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  SDL_Window* window = SDL_CreateWindow(nullptr, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, size.width,
                                        size.height, SDL_WINDOW_OPENGL | window_flags);
  if (window == nullptr) return failure();
  if (void* context = SDL_GL_CreateContext(window))
    return std::unique_ptr<Graphics>(new Graphics(window, context));
  const auto error = failure();
  SDL_DestroyWindow(window);
  return error;
}

Graphics::Graphics(SDL_Window* window, void* context)
    : window_(window), context_(context), painter_(std::make_unique<Painter>()) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  renderer_ = std::make_unique<Renderer>();
  regular_ = add_font(embedded_fonts()[0]);
  bold_ = add_font(embedded_fonts()[1]);
  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {}, style.WindowBorderSize = 0;
  // Textured lines are smoothed over a CSS pixel, which blurs them on a dense screen.
  style.AntiAliasedLinesUseTex = false;
  style.CircleTessellationMaxError = 0.1F;
}

Graphics::~Graphics() {
  painter_.reset();
  renderer_.reset();
  ImGui::DestroyContext();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
}

void Graphics::render(ImVec2 size, ImVec2 scale, Colour ground, const std::function<void()>& draw) {
  ImGui::GetIO().DisplaySize = size;
  ImGui::GetIO().DisplayFramebufferScale = scale;

  ImGui::NewFrame();
  ImGui::SetNextWindowPos({});
  ImGui::SetNextWindowSize(size);
  ImGui::Begin("lab", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                   ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::GetWindowDrawList()->_FringeScale = 1 / scale.x;
  // A font learns the screen's density only when it becomes the current one.
  ImGui::PushFont(bold_, 0), ImGui::PopFont();
  draw();
  ImGui::End();
  ImGui::Render();
  painter_->end_frame();
  lettering_.end_frame();
  ground_ = ground, unpainted_ = true;
}

void Graphics::paint() {
  if (std::exchange(unpainted_, false)) renderer_->render(*ImGui::GetDrawData(), ground_);
}

void Graphics::present() {
  paint();
  SDL_GL_SwapWindow(window_);
  renderer_->forget();
}

Download Graphics::snapshot(std::string name, Size size, int scale, Colour ground,
                            const std::function<void()>& draw) {
  paint();
  const Size pixels{size.width * scale, size.height * scale};
  GLuint frame_buffer = 0, colour_buffer = 0;
  glGenFramebuffers(1, &frame_buffer);
  glGenRenderbuffers(1, &colour_buffer);
  glBindRenderbuffer(GL_RENDERBUFFER, colour_buffer);
  glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, pixels.width, pixels.height);
  glBindFramebuffer(GL_FRAMEBUFFER, frame_buffer);
  glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour_buffer);
  renderer_->forget();
  render(ImVec2(size.width, size.height), ImVec2(scale, scale), ground, draw);
  paint();
  renderer_->forget();

  const std::ptrdiff_t stride = 4L * pixels.width;
  Bytes rows(stride * pixels.height);
  glReadPixels(0, 0, pixels.width, pixels.height, GL_RGBA, GL_UNSIGNED_BYTE, rows.data());
  // GL's rows run from the bottom.
  for (auto top = rows.begin(), bottom = rows.end() - stride; top < bottom; top += stride, bottom -= stride)
    std::swap_ranges(top, top + stride, bottom);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glDeleteFramebuffers(1, &frame_buffer);
  glDeleteRenderbuffers(1, &colour_buffer);
  return {std::move(name), Download::Form::kPng, {{"", std::move(rows)}}, pixels};
}

}  // namespace svdlab
