// Seeded random edits, clicks, drags, typing and faults in every lab. SVDLAB_ACTIONS sets how many.
#include <SDL.h>

#include <cstdlib>
#include <map>
#include <regex>

#include "tests/app/stand_ins.hpp"
#include "web/app/app.hpp"
#include "web/scene/common_params.hpp"

using namespace svdlab;

namespace {

// Beyond these a scene only takes longer.
struct Cap {
  std::string_view key;
  double most;
};
constexpr Cap kCaps[]{{"side", 40},  {"enlarge", 2},    {"users", 14},   {"items", 12},
                      {"atoms", 24}, {"iterations", 2}, {"signals", 60}, {"sparsity", 4}};
constexpr std::array kTexts{"",    "0",       "-3",    "2,5", "1e308",           "1e-320",
                            "1/0", "sqrt(2)", "nan",   "猫",  "1,2;3,4",         "0,0;0,0",
                            "7",   "1;2;3",   "1,1,1", "%s",  "1e150,1;1,1e-150"};
constexpr std::array kWindows{ImVec2(1280, 800), ImVec2(390, 780), ImVec2(760, 420), ImVec2(320, 200)};

class Monkey {
 public:
  explicit Monkey(Graphics& graphics) : graphics_(graphics), app_(rig.session) {}

  void act() {
    Session& session = rig.session;
    const Index roll = random_.below(100);
    if (roll < 40) {
      set(*pick(session.params()));
    } else if (roll < 80) {
      use(app_.twins.all());
    } else if (roll < 84) {
      set(*session.lab().source);
    } else if (roll < 86) {
      set(session.lab_param());
    } else if (roll < 92) {
      roll < 90 ? session.undo() : session.redo();
    } else if (roll < 94) {
      const std::string stem = make_content_name(encode(random_.bits()));
      const std::string name = session.lab().reading.empty() ? stem : data_name(stem, session.lab().reading);
      CHECK(session.open_upload(name, stand_in_for(name), Origin::kHost));
    } else if (roll < 95) {
      CHECK(session.load_link({edit(session.lab_param(), session.lab().key)}, {}));
    } else if (roll < 98) {
      rig.kill_worker(static_cast<int>(random_.below(kWorkerLanes)));
    } else {
      size_ = pick(kWindows);
    }
    frame();
    for (const std::string& name : session.jobs().take_loads()) {
      random_.below(20) == 0 ? session.jobs().fail_data(name, "No network.")
                             : session.jobs().receive_data(name, stand_in_for(name));
    }
    for (Index jobs = random_.below(12); jobs > 0; --jobs) rig.step();
  }

  void frame() {
    rig.now += 17;
    app_.frame(graphics_, {.size = size_, .now_ms = rig.now});
    app_.requests = {};
    for (const Param* param : rig.session.params()) {
      const Cap* cap = std::ranges::find(kCaps, param->key, &Cap::key);
      const Scene& scene = rig.session.scene();
      if (cap != std::end(kCaps) && (scene.text(*param) == "auto" || scene.number(*param) > cap->most))
        CHECK(rig.session.apply_assignments({edit(*param, cap->most)}, Origin::kHost));
    }
    rig.update();
  }

  // All the words on screen, but for what was typed.
  std::string words() const {
    std::string all;
    for (const Twin& twin : app_.twins.all())
      all += twin.label + " " + twin.spoken_value + " " + (twin.role == "field" ? "" : twin.value) + "\n";
    return all;
  }

  Rig rig{"source=ring", true};

 private:
  template <class List>
  std::ranges::range_value_t<List> pick(const List& list) {
    return list[random_.below(std::ssize(list))];
  }

  double number_in(double min, double max) {
    const float share = random_.uniform();
    return pick(std::array{min, max, min + (max - min) * share, std::min(max, min + 20 * share)});
  }

  // Some of these are refused, as they should be.
  void set(const Param& param) {
    std::string value = pick(kTexts);
    if (param.kind == Kind::kFlag) value = pick(std::array{"true", "false"});
    if (param.kind == Kind::kNumber) value = number_text(number_in(param.min, param.max));
    if (param.kind == Kind::kInteger) value = number_text(std::round(number_in(param.min, param.max)));
    if (!param.choices.empty() && (param.kind == Kind::kChoice || random_.below(2) == 0))
      value = pick(param.choices).value;
    if (param.kind == Kind::kList && random_.below(2) == 0) value = param.initial;
    std::ignore = rig.session.apply_assignments({edit(param, value)}, Origin::kHost);
  }

  void use(const std::vector<Twin>& twins) {
    if (twins.empty()) return;
    const Twin twin = pick(twins);
    if (twin.role == "field") return app_.twins.give(twin.id, pick(kTexts));
    if (twin.role == "scroll") return app_.twins.give(twin.id, number_text(number_in(0, twin.max)));
    if (twin.role == "slider") return app_.twins.give(twin.id, number_text(number_in(twin.min, twin.max)));
    if (twin.role != "picture" && twin.role != "plot") return app_.twins.give(twin.id, "");
    ImVec2 corner = twin.rect.min();
    for (auto parent = std::ranges::find(twins, twin.parent, &Twin::id); parent != twins.end();
         parent = std::ranges::find(twins, parent->parent, &Twin::id))
      corner += parent->rect.min();
    for (const bool down : {false, true, true, false}) {
      const float x = random_.uniform(), y = random_.uniform();
      ImGui::GetIO().AddMousePosEvent(corner.x + x * twin.rect.w, corner.y + y * twin.rect.h);
      frame();
      ImGui::GetIO().AddMouseButtonEvent(0, down);
    }
  }

  Graphics& graphics_;
  App app_;
  Random random_{1, Stream::kTests};
  ImVec2 size_ = kWindows[0];
};

// Numbers may differ by rounding, with the order in which vectors became known.
void check_alike(const Json& found, const Json& fresh) {
  const Json ours = found.flatten(), theirs = fresh.flatten();
  REQUIRE(ours.size() == theirs.size());
  for (const auto& [path, value] : ours.items()) {
    const Json& other = theirs.at(path);
    if (value.dump() == other.dump()) continue;
    CAPTURE(path, value.dump(), other.dump());
    REQUIRE((value.is_number_float() && other.is_number_float()));
    REQUIRE(std::abs(value.get<double>() - other.get<double>()) <=
            1e-3 * (1 + std::abs(other.get<double>())));
  }
}

}  // namespace

TEST_CASE("random actions show no NaN and no stale result, and the cache stays bounded") {
  SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
  const auto graphics = Graphics::create({1280, 800}, SDL_WINDOW_HIDDEN);
  REQUIRE(graphics);
  // Keeps the driver loaded to the end, or what its globals point to would look leaked.
  REQUIRE(SDL_GL_LoadLibrary(nullptr) == 0);
  Monkey monkey(**graphics);
  Session& session = monkey.rig.session;
  const char* wanted = std::getenv("SVDLAB_ACTIONS");
  const long actions = wanted != nullptr ? std::strtol(wanted, nullptr, 10) : 1500;
  const std::regex not_a_number(R"(\b(nan|inf)\b)", std::regex::icase);
  std::map<std::string_view, int> compared;
  for (int action = 1; action <= actions; ++action) {
    monkey.act();
    if (action % 10 == 0) settle(monkey.rig), monkey.frame(), settle(monkey.rig);
    std::string scene;
    for (const auto& [key, value] : session.scene().changes())
      scene.append(key).append("=").append(value).append(" ");
    const std::string words = monkey.words();
    CAPTURE(action, scene, words);
    REQUIRE_FALSE(std::regex_search(words, not_a_number));
    REQUIRE(session.jobs().cached_bytes() < 16 << 20);
    // A worker that was killed twice leaves a scene failed.
    if (action % 10 != 0 || session.progress().failed == session.progress().current) continue;
    (*graphics)->paint();
    Rig fresh("source=ring", false);
    REQUIRE(fresh.session.load_link(session.scene().changes(), {}));
    settle(fresh);
    check_alike(monkey.rig.report(), fresh.report());
    ++compared[session.lab().key];
  }
  CHECK(compared.size() == session.labs().size());
}
