#include "web/platform/native/window.hpp"

#include <SDL.h>
#include <imgui_impl_sdl2.h>
#include <imgui_stdlib.h>

#include <algorithm>

#include "web/app/app.hpp"
#include "web/platform/native/files.hpp"

namespace svdlab {
namespace {

// The field cannot be seen until it is typed in, like its twin in a browser.
bool edit_text(const std::string& id, Rect rect, std::string& text) {
  static std::string editing;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, editing == id ? 1 : 1e-3F);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, kLightTheme.text);
  ImGui::SetCursorScreenPos(rect.min());
  ImGui::SetNextItemWidth(rect.w);
  const bool entered = ImGui::InputText(
      ("##" + id).c_str(), &text, ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (ImGui::IsItemActive() || editing == id) editing = ImGui::IsItemActive() ? id : "";
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
  return entered;
}

std::filesystem::path unused_path(const std::filesystem::path& wanted) {
  std::filesystem::path path = wanted;
  for (int copy = 2; std::filesystem::exists(path); ++copy)
    path = wanted.stem().string() + printed("-%d", copy) + wanted.extension().string();
  return path;
}

void serve_requests(Session& session, Requests& requests) {
  auto [commands, downloads, table] = std::exchange(requests, {});
  if (!commands.empty()) session.notice = "Drop a picture on this window, or start it with file=PATH.";
  if (table) downloads.push_back(text_download("svdlab-" + table->id + ".csv", csv_of(*table)));
  for (const Download& download : downloads) {
    const std::filesystem::path path = unused_path(download.name);
    session.notice = save(download, path).error_or("Saved " + path.string() + " in the current folder.");
  }
  if (!commands.empty() || !downloads.empty()) wake_window();
}

// Sleeps until there is something to draw. Returns false when the window is closed.
bool take_events(Session& session, Runner& runner, double wake_at) {
  SDL_Event event;
  int waiting = wake_at > 0 ? SDL_WaitEventTimeout(&event, std::max(0, static_cast<int>(wake_at - now_ms())))
                            : SDL_WaitEvent(&event);
  for (; waiting != 0; waiting = SDL_PollEvent(&event)) {
    if (event.type == SDL_QUIT) return false;
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type != SDL_DROPFILE) continue;
    if (const Checked<void> opened = runner.open({event.drop.file}, Origin::kStudent); !opened)
      session.notice = opened.error();
    SDL_free(event.drop.file);
  }
  return true;
}

}  // namespace

void wake_window() {
  SDL_Event event{.type = SDL_USEREVENT};
  SDL_PushEvent(&event);
}

Checked<void> run_window(Session& session, Runner& runner, Size size) {
  SDL_Init(SDL_INIT_VIDEO);
  const auto graphics = Graphics::create(size, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (!graphics) return std::unexpected(graphics.error());
  SDL_Window* window = (*graphics)->window();
  SDL_SetWindowTitle(window, "SVD Lab");
  SDL_SetWindowMinimumSize(window, 320, 320);
  SDL_GL_SetSwapInterval(1);
  ImGui_ImplSDL2_InitForOpenGL(window, (*graphics)->context());
  ImGuiIO& io = ImGui::GetIO();
  io.ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
  App app(session);
  for (double wake_at = now_ms(); take_events(session, runner, wake_at);) {
    runner.pump();
    const Revision shown = session.progress().shown;
    ImGui_ImplSDL2_NewFrame();
    app.frame(**graphics, {.size = io.DisplaySize,
                           .scale = io.DisplayFramebufferScale,
                           .now_ms = now_ms(),
                           .edit_text = edit_text});
    runner.pump();
    (*graphics)->present();
    serve_requests(session, app.requests);
    const double times[]{app.wake_at(), session.wake_at(), shown != session.progress().shown ? now_ms() : 0};
    wake_at = std::ranges::min(times, {}, [](double time) { return time > 0 ? time : INFINITY; });
  }
  ImGui_ImplSDL2_Shutdown();
  return {};
}

Checked<void> save_screenshot(Session& session, const std::filesystem::path& path, Size size, int scale) {
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const auto graphics = Graphics::create(size, SDL_WINDOW_HIDDEN);
  if (!graphics) return std::unexpected(graphics.error());
  App app(session);
  const Environment environment{
      .size = ImVec2(size.width, size.height), .scale = ImVec2(scale, scale), .edit_text = edit_text};
  return save(app.screenshot(**graphics, environment, ""), path);
}

}  // namespace svdlab
