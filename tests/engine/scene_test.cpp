#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/random.hpp"
#include "tests/engine/rig.hpp"
#include "web/labs/image/model/pins.hpp"
#include "web/labs/image/model/spec.hpp"
#include "web/labs/image/model/stroke_text.hpp"

using namespace svdlab;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("every initial value is valid and canonical") {
  Session session(all_labs(), false);
  for (const Lab& lab : all_labs()) {
    REQUIRE(session.apply_assignments({edit(session.lab_param(), lab.key)}, Origin::kHost));
    const auto params = session.params();
    for (const Param* param : params) {
      CAPTURE(param->key);
      CHECK(canonical(*param, param->initial, params) == std::string(param->initial));
      CHECK(find_param(params, param->key) == param);
    }
  }
}

TEST_CASE("values may be spelled as people type them") {
  for (const char* typed : {"-2.5", " -2.50 ", "−2,5", "-2.5°", "-25E-1"})
    CHECK(canonical(image::kRotate, typed) == "-2.5");
  CHECK(canonical(image::kRotate, "-0") == "0");
  CHECK(canonical(image::kColor, "RGB") == "rgb");
  CHECK(canonical(image::kRank, "+7.0") == "7");
  CHECK(canonical(image::kLayersOff, "5, 2,5") == "2,5");
  CHECK_FALSE(canonical(image::kSize, "1,024"));
}

TEST_CASE("a bad edit names its cause and changes nothing") {
  Rig rig;
  const Scene before = rig.session.scene();
  const std::pair<const char*, const char*> cases[]{{"nois=gaussian", "“nois”"},
                                                    {"rotate=181", "from -180 to 180"},
                                                    {"rotate=NaN", "“NaN”"},
                                                    {"rotate=inf", "“inf”"},
                                                    {"rotate=0x10", "“0x10”"},
                                                    {"rotate=", "rotate must be"},
                                                    {"rank=2.5", "a whole number"},
                                                    {"rank=0", "from 1"},
                                                    {"size=4096", "2048"},
                                                    {"source=lena", "camera"},
                                                    {"source=upload-12", "source must be"},
                                                    {"v=2", "newer release"},
                                                    {"lab=video", "“video”"},
                                                    {"controls=rank,sped", "“sped”"},
                                                    {"url=javascript:1", "http"},
                                                    {"url=http://a:b@localhost/", "password"},
                                                    {"strokes=brush,256,8,ffffff,3", "cut short"},
                                                    {"strokes=pen,256,8,ffffff,3,4", "“pen”"},
                                                    {"strokes=line,256,8,ffffff,3,4,99999,0", "“99999”"},
                                                    {"pins=source=ring^rank=3", "Pin 1"},
                                                    {"layers-off=0", "“0”"}};
  for (const auto& [text, cause] : cases) {
    CAPTURE(text);
    CHECK_THAT(
        rig.session.apply_assignments(edits(std::string("seed=9 ") + text), Origin::kHost).error_or(""),
        ContainsSubstring(cause));
    CHECK(rig.session.scene() == before);
  }
}

TEST_CASE("strokes survive their text") {
  Random random(1, Stream::kTests);
  const auto below = [&](int count) { return static_cast<int>(random.below(count)); };
  std::vector<Stroke> strokes;
  std::string text;
  for (int i = 0; i < 200; ++i) {
    Stroke stroke{static_cast<Tool>(below(5)), below(2) == 0, below(2) == 0, 1 + below(2048), 1 + below(64),
                  random.bits() >> 8};
    stroke.points.resize(is_freehand(stroke.tool) ? 1 + below(30) : 2);
    for (Pixel& point : stroke.points) point = {below(3 * stroke.grid) - stroke.grid, below(stroke.grid)};
    text = image::with_stroke(text, strokes.emplace_back(stroke));
  }
  CHECK(image::parse_strokes(text) == strokes);
}

TEST_CASE("a drawing past its limit is refused") {
  Stroke stroke{.points = std::vector<Pixel>(image::kMostPoints)};
  CHECK(image::parse_strokes(image::with_stroke("", stroke)));
  stroke.points.emplace_back();
  CHECK_THAT(image::parse_strokes(image::with_stroke("", stroke)).error(),
             ContainsSubstring("40,000 points"));
}

TEST_CASE("mangled text is refused, or else is accepted in a form that is accepted again") {
  const Edits samples = edits(
      "strokes=ellipse-soft-outline,256,8,ff00ff,3,4,50,60;brush,64,1,ffffff,1,1,2,-2 "
      "pins=source=dots^rotate=2|source=ring "
      "layers-off=1,22 controls=rank,open url=http://localhost/a^b rotate=-1.5e1");
  const Session session(all_labs(), false);
  Random random(2, Stream::kTests);
  int accepted = 0;
  for (int round = 0; round < 6000; ++round) {
    Edit mangled = samples[round % samples.size()];
    constexpr std::string_view kNoise = ",;|^=-09e \xff";
    mangled.value.replace(random.below(std::ssize(mangled.value)), random.below(3), random.below(3),
                          kNoise[random.below(kNoise.size())]);
    const Checked<Scene> scene = Scene().with({mangled}, session.params());
    if (!scene) continue;
    ++accepted;
    REQUIRE(Scene().with(scene->changes(), session.params()) == scene);
  }
  CHECK(accepted > 500);
}

TEST_CASE("a gesture is one undo step, and undo keeps the tool in hand") {
  Rig rig;
  for (const char* move : {"rotate=1", "rotate=2", "rotate=3"}) rig.set(move, 7);
  rig.set("rank=2");
  rig.set("tool=eraser");
  rig.session.undo();
  CHECK(rig.session.scene().changes() == edits("rotate=3 source=ring tool=eraser"));
  rig.session.undo();
  CHECK(rig.session.scene().changes() == edits("source=ring tool=eraser"));
  CHECK_FALSE(rig.session.history().can_undo());
  rig.session.redo(), rig.session.redo();
  CHECK(rig.session.scene().changes() == edits("rank=2 rotate=3 source=ring tool=eraser"));
  rig.session.reset();
  CHECK(rig.session.scene().changes() == edits("source=ring"));
  rig.session.undo();
  CHECK(rig.session.scene().integer(image::kRank) == 2);
}

TEST_CASE("a pin holds the picture's state, and the oldest makes room") {
  Rig rig("source=dots rank=4 strokes=brush,256,8,ffffff,3,4");
  for (const char* angle : {"rotate=1", "rotate=2", "rotate=3", "rotate=4"}) {
    rig.set(angle);
    rig.set("pins=" + image::toggled_pin(rig.session.scene()));
  }
  const auto pins = image::pins_of(rig.session.scene());
  REQUIRE(pins.size() == 3);
  CHECK(pins[0].changes() == edits("rotate=2 source=dots strokes=brush,256,8,ffffff,3,4"));
  CHECK(image::format_pin_label(pins, 0, rig.session.scene()) == "pin 1, rotate 2°");
  rig.set("pins=" + image::toggled_pin(rig.session.scene()));
  CHECK(image::pins_of(rig.session.scene()).size() == 2);
}

TEST_CASE("a text is refused if its own link would be") {
  Rig rig;
  CHECK(rig.session.apply_assignments({{"url", "http://localhost/" + std::string(600, '^')}}, Origin::kHost));
  CHECK_THAT(
      rig.session.apply_assignments({{"url", "http://localhost/" + std::string(700, '^')}}, Origin::kHost)
          .error_or(""),
      ContainsSubstring("2,000"));
}
