// Examples of statements that the image lab's screen must keep consistent.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/engine/consistency.hpp"
#include "tests/engine/image_scenes.hpp"
#include "web/labs/image/model/params.hpp"
#include "web/labs/image/model/pins.hpp"

namespace svdlab::image {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

Stage compute_stage(const std::string& scene) {
  Rig rig(scene, true);
  run_until_idle(rig);
  return rig.session.model().stage();
}

std::vector<std::string> list_pin_labels(const std::string& scene) {
  const Rig rig(scene);
  const std::vector<Scene> pins = pins_of(rig.session.scene());
  std::vector<std::string> labels(pins.size());
  for (std::size_t index = 0; index < pins.size(); ++index)
    labels[index] = format_pin_label(pins, index, rig.session.scene());
  return labels;
}

}  // namespace

TEST_CASE("a truncation is exact from the numerical rank, and a PSNR above 90 dB is a number", "[image]") {
  // A white 8 × 8 box has σ = 8. One pixel of shade 1/255 has σ = 0.0039, which is 4.9e-4·σ₁.
  const std::string scene =
      "source=blank side=256 strokes=rectangle,256,1,ffffff,0,0,7,7;rectangle,256,1,010101,20,20,0,0 rank=1";
  const Json report = compute_report(scene);
  CHECK(report.at("numerical_rank") == 2);
  CHECK(report.at("best_rank") == 2);
  CHECK(is_near(get_report_number(report.at("psnr")), 20 * std::log10(256 * 255), 1e-3));
  const Stage stage = compute_stage(scene);
  CHECK_THAT(stage.sentence, ContainsSubstring("*over 99.99%*") && ContainsSubstring("*96.3 dB*"));
  const Plot& plot = find_plot(stage, "psnr");
  CHECK(plot.marks.at(0).label == "exact from k = 2");
  CHECK_THAT(csv_of(plot), ContainsSubstring("\r\n2,inf\r\n"));
  CHECK(table_of(plot).at(2).at(1) == "exact");
}

TEST_CASE("a result is not labeled with a higher rank than its input has", "[image]") {
  const Stage stage = compute_stage("source=ring rank=9");
  CHECK(stage.figures[1].title == "Rank 3 (k = 9)");
  CHECK_THAT(stage.sentence, StartsWith("Rank *3* keeps") && ContainsSubstring("k = 9"));
}

TEST_CASE("rank 0 is the best rank for noise on a black canvas", "[image]") {
  const std::string scene = "source=blank side=32 noise=gaussian rank=noise";
  const Json report = compute_report(scene);
  CHECK(report.at("rank") == 0);
  CHECK(report.at("best_rank") == 0);
  CHECK(report.at("psnr").dump() == "null");
  CHECK_THAT(compute_stage(scene).note, ContainsSubstring("picks 0, which is the best rank"));
}

TEST_CASE("the curve is exact where a truncation removes all damage", "[image]") {
  const std::string scene = "source=dots side=96 missing=0 strays=1 rank=2";
  CHECK(compute_report(scene).at("psnr_by_rank").at(0).dump() == "null");
  CHECK(find_plot(compute_stage(scene), "psnr").marks.at(0).label == "exact at k = 1");
}

TEST_CASE("a turn leaves SSIM unchanged", "[image]") {
  const std::string scene =
      printed("source=camera noise=gaussian rank=3 color=%s", GENERATE("grey", "rgb", "ycbcr"));
  CHECK(is_near(compute_report(scene + " turn=40").at("ssim"), compute_report(scene).at("ssim"), 1e-4));
}

TEST_CASE("a report omits the fields that are unavailable", "[image]") {
  const Json small = compute_report("source=disc side=8 view=rotations");
  CHECK(small.contains("rotation_change"));
  for (const char* field : {"gains", "ranks", "turn_gains"}) CHECK(!small.at("sweep").contains(field));
  for (const char* field : {"ssim", "dots", "turn", "ratings"}) CHECK(!small.contains(field));
  const Json ratings = compute_report("source=ratings users=10 items=10 unrated=0.001 view=rotations");
  CHECK(ratings.at("ratings").contains("iterations"));
  for (const char* field : {"ssim", "best_rank", "psnr_by_rank", "rotation_change"})
    CHECK(!ratings.contains(field));
  for (const char* field : {"rmse", "baseline_rmse", "rmse_by_rank"})
    CHECK(!ratings.at("ratings").contains(field));
}

TEST_CASE("a pin's label distinguishes it from the live scene and from the other pins", "[image]") {
  using Labels = std::vector<std::string>;
  CHECK(list_pin_labels(
            "source=ring pins=source=ring^noise=gaussian|source=ring^noise=gaussian^noise-level=60") ==
        Labels{"pin 1, noise gaussian, noise-level 25", "pin 2, noise gaussian, noise-level 60"});
  // Without noise, the noise level has no effect.
  CHECK(list_pin_labels("source=ring pins=source=ring^noise-level=60^rotate=3") ==
        Labels{"pin 1, rotate 3°"});
  CHECK(list_pin_labels(
            "source=ring strokes=brush,9,1,ffffff,1,1 pins=source=ring^strokes=brush,9,1,ffffff,2,2|"
            "source=ring^strokes=brush,9,1,ffffff,3,3|source=ring") ==
        Labels{"pin 1, other drawing", "pin 2, other drawing B", "pin 3, no drawing"});
}

TEST_CASE("pins with different settings never share a description", "[image]") {
  const std::vector<std::string_view> settings = split(
      "source=disc source=upload-0123456789abcdef source=upload-fedcba9876543210 url=http://localhost/a.png "
      "url=http://localhost/b.png noise=specks specks=9 seed=5 rotate=2 rotate=3 color=rgb "
      "strokes=brush,9,1,ffffff,1,1 strokes=brush,9,1,ffffff,2,2",
      ' ');
  Random random(1, Stream::kTests);
  const auto generate_scene = [&] {
    Scene scene;
    for (Index count = random.below(4); count > 0; --count)
      scene = scene.with(edits(settings[random.below(std::ssize(settings))]), kPinnedParams).value();
    return scene;
  };
  for (int trial = 0; trial < 500; ++trial) {
    const std::vector<Scene> pins{generate_scene(), generate_scene(), generate_scene()};
    const Scene live = generate_scene();
    for (std::size_t first = 0; first < pins.size(); ++first) {
      const std::size_t second = (first + 1) % pins.size();
      const std::string first_label = format_pin_label(pins, first, live);
      const std::string second_label = format_pin_label(pins, second, live);
      CAPTURE(first_label, second_label);
      constexpr std::size_t kPrefixSize = std::string_view("pin 1").size();
      CHECK((first_label.substr(kPrefixSize) == second_label.substr(kPrefixSize)) ==
            (pins[first] == pins[second]));
    }
  }
}

}  // namespace svdlab::image
