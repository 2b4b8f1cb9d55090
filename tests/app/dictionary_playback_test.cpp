// The dictionary lab's Run, Replay and Pause, and the undo steps that they make.
#include <SDL.h>

#include "tests/app/stand_ins.hpp"
#include "web/app/app.hpp"
#include "web/labs/dictionary/model/params.hpp"

using namespace svdlab;

namespace {

class PlaybackFixture {
 public:
  // Without `uses_pointer`, buttons are activated through their accessibility nodes, as by a keyboard.
  PlaybackFixture(Graphics& graphics, const std::string& changes, bool uses_pointer)
      : rig_("lab=dictionary task=points signals=30 iterations=6 " + changes, true),
        graphics_(graphics),
        app_(rig_.session),
        uses_pointer_(uses_pointer) {
    draw_frames(3);
  }

  void draw_frames(int frame_count, double interval_ms = 1) {
    for (int frame = 0; frame < frame_count; ++frame) {
      rig_.now += interval_ms;
      app_.frame(graphics_, {.size = {1280, 800}, .now_ms = rig_.now});
      rig_.update();
      rig_.finish();
    }
  }

  // Each frame is late enough for one iteration of a run.
  void play_frames(int frame_count) { draw_frames(frame_count, 500); }

  void set_pointer(const std::string& id, bool is_down) {
    const std::vector<Twin>& nodes = app_.twins.all();
    auto node = std::ranges::find(nodes, id, &Twin::id);
    REQUIRE(node != nodes.end());
    ImVec2 position = node->rect.centre();
    while ((node = std::ranges::find(nodes, node->parent, &Twin::id)) != nodes.end())
      position += node->rect.min();
    ImGui::GetIO().AddMousePosEvent(position.x, position.y);
    draw_frames(1);
    ImGui::GetIO().AddMouseButtonEvent(0, is_down);
    draw_frames(1);
  }

  void press_run() {
    if (uses_pointer_) {
      set_pointer("run", true);
      set_pointer("run", false);
    } else {
      app_.twins.give("run", "");
      draw_frames(1);
    }
  }

  std::string get_pause() const { return std::string(rig_.session.scene().text(dictionary::kPause)); }

  // Undoes every step, and returns the value of `pause` after each.
  std::vector<std::string> undo_all() {
    std::vector<std::string> pauses;
    while (rig_.session.history().can_undo()) {
      rig_.session.undo();
      pauses.push_back(get_pause());
    }
    return pauses;
  }

 private:
  Rig rig_;
  Graphics& graphics_;
  App app_;
  bool uses_pointer_;
};

}  // namespace

TEST_CASE("A run of the dictionary lab is one undo step, by pointer and by keyboard") {
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const auto graphics = Graphics::create({1280, 800}, SDL_WINDOW_HIDDEN);
  REQUIRE(graphics);
  // Keeps the driver loaded to the end, or the leak sanitizer would report its globals.
  REQUIRE(SDL_GL_LoadLibrary(nullptr) == 0);
  using Pauses = std::vector<std::string>;
  for (const bool uses_pointer : {false, true}) {
    CAPTURE(uses_pointer);
    {
      INFO("Run to the end, beside the fixed DCT too");
      for (const std::string method : {"ksvd", "dct"}) {
        PlaybackFixture fixture(**graphics, "pause=1 method=" + method, uses_pointer);
        fixture.press_run();
        fixture.play_frames(2);
        CHECK(fixture.get_pause() == "3");
        fixture.play_frames(10);
        CHECK(fixture.get_pause() == "end");
        CHECK(fixture.undo_all() == Pauses{"1"});
      }
    }
    {
      INFO("Replay, Pause and Run: two runs are two steps");
      PlaybackFixture fixture(**graphics, "pause=end", uses_pointer);
      fixture.press_run();
      fixture.play_frames(3);
      fixture.press_run();
      fixture.play_frames(3);
      CHECK(fixture.get_pause() == "3");
      fixture.press_run();
      fixture.play_frames(10);
      CHECK(fixture.undo_all() == Pauses{"3", "end"});
    }
    {
      INFO("A complete Replay ends in the scene that it began with, so it leaves nothing to undo");
      PlaybackFixture fixture(**graphics, "pause=end", uses_pointer);
      fixture.press_run();
      CHECK(fixture.get_pause() == "0");
      fixture.play_frames(10);
      CHECK(fixture.get_pause() == "end");
      CHECK(fixture.undo_all().empty());
    }
    {
      INFO("A run waits while the pointer is held");
      PlaybackFixture fixture(**graphics, "pause=end", uses_pointer);
      fixture.press_run();
      fixture.set_pointer("progress", true);
      fixture.play_frames(3);
      CHECK(fixture.get_pause() == "0");
      fixture.set_pointer("progress", false);
      fixture.play_frames(10);
      CHECK(fixture.get_pause() == "end");
    }
  }
}
