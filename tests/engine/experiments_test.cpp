// The outcomes that the image lab is there to show. The dot grid's are from Cheng, Long, Li and Wang.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <cmath>

#include "core/random.hpp"
#include "tests/engine/rig.hpp"

using namespace svdlab;
using Catch::Matchers::ContainsSubstring;

namespace {

double gain(const Json& report) { return report["psnr"].get<double>() - report["psnr_input"].get<double>(); }

Json after(Rig& rig, std::string_view changes) { return rig.set(changes), rig.report(); }

std::string dots(int seed) { return printed("source=dots seed=%d", seed); }

}  // namespace

TEST_CASE("the ring is exact from rank 3, and a higher rank is shown as the full one") {
  Rig rig("source=ring rank=best");
  CHECK(rig.report()["rank"] == 3);
  CHECK(rig.session.model().stage().sentence ==
        "Rank *3* keeps *100%* of the energy in *32.8%* of the numbers, and is *exact*.");
  CHECK(after(rig, "rank=99")["rank"] == 15);
  CHECK(rig.report()["psnr"].dump() == "null");
}

TEST_CASE("rank 1 repairs the grid on black, and rank 2 is worse") {
  Rig rig(dots(GENERATE(1, 2, 3)) + " rank=best");
  CHECK(rig.report()["rank"] == 1);
  CHECK(gain(rig.report()) > 8);
  CHECK(gain(rig.report()) < 12);
  CHECK(after(rig, "threshold=true")["dots"] ==
        Json{{"restored", 26}, {"missing", 0}, {"stray", 0}, {"wrong_pixels", 0}});
  CHECK(after(rig, "rank=2")["dots"]["wrong_pixels"] > 0);
  CHECK(after(rig, "rank=256")["dots"] ==
        Json{{"restored", 0}, {"missing", 26}, {"stray", 25}, {"wrong_pixels", 204}});
}

TEST_CASE("a grey background costs one rank") {
  Rig rig(dots(GENERATE(1, 2, 3)) + " background=0.75 rank=best threshold=true");
  CHECK(rig.report()["rank"] == 2);
  CHECK(rig.report()["dots"]["wrong_pixels"] == 0);
  CHECK(after(rig, "rank=1")["dots"]["missing"] == 256);
}

TEST_CASE("the 95% rule is wrong on both backgrounds") {
  Rig rig(dots(GENERATE(1, 2, 3)) + " rank=energy");
  CHECK(rig.report()["rank"] >= 14);
  CHECK(rig.report()["rank"] <= 20);
  CHECK(after(rig, "background=0.75")["rank"] == 1);
}

TEST_CASE("two degrees undo the repair, and a turn does not") {
  Rig rig(dots(GENERATE(1, 2, 3)) + " rank=1");
  const Json upright = rig.report();
  CHECK(std::abs(upright["energy_kept"].get<double>() - 0.81) < 0.02);
  CHECK(std::abs(after(rig, "rotate=2")["energy_kept"].get<double>() - 0.07) < 0.02);
  CHECK(gain(after(rig, "rank=best")) < 0.5);
  const Json turned = after(rig, "rotate=0 turn=60");
  CHECK(turned["rank"] == 1);
  CHECK(std::abs(gain(turned) - gain(upright)) < 1e-3);
  CHECK(turned["turn"]["values_change"] < 1e-5);
  CHECK(turned["turn"]["vectors_change"] < 1e-3);
  CHECK(turned["turn"]["vectors_compared"] >= 1);
}

TEST_CASE("the noisy checkerboard loses about 14 dB when rotated by two degrees") {
  Rig rig("source=checkerboard noise=gaussian rank=best");
  CHECK(rig.report()["rank"] == 2);
  CHECK(std::abs(rig.report()["psnr"].get<double>() - 38.3) < 0.5);
  const Json rotated = after(rig, "rotate=2");
  CHECK(std::abs(rotated["rank"].get<int>() - 32) <= 3);
  CHECK(std::abs(rotated["psnr"].get<double>() - 24.4) < 0.2);
}

TEST_CASE("the noise threshold finds the checkerboard's rank, whether or not the level is known") {
  Rig rig(printed("source=checkerboard side=128 noise=gaussian rank=noise color=%s",
                  GENERATE("grey", "rgb", "ycbcr")));
  CHECK(rig.report()["rank"] == 2);
  const double known = rig.report()["noise_threshold"];
  CHECK(after(rig, "noise-known=false")["rank"] == 2);
  CHECK(std::abs(rig.report()["noise_threshold"].get<double>() / known - 1) < 0.05);
}

TEST_CASE("the error curve gives the PSNR that each rank then has") {
  Rig rig(
      printed("source=disc side=100 noise=specks strokes=ellipse,48,1,ff4000,3,4,30,20 rotate=10 color=%s",
              GENERATE("grey", "rgb", "ycbcr")));
  const Json curve = rig.report()["psnr_by_rank"];
  for (const int rank : {1, 7, 64, 70, 99, 100}) {
    CHECK(std::abs(after(rig, printed("rank=%d", rank))["psnr"].get<double>() -
                   curve[rank - 1].get<double>()) < 1e-3);
  }
}

TEST_CASE("the sweep falls with a rotation and is flat under a turn") {
  Rig rig("source=dots side=96 strays=4 view=rotations rotate=5 turn=30");
  const Json sweep = rig.report()["sweep"];
  CHECK(sweep["gains"][0] > 5);
  CHECK(sweep["gains"][9] < 1);
  CHECK(std::abs(sweep["turn_gains"][12].get<double>() - sweep["gains"][0].get<double>()) < 1e-3);
  CHECK(rig.report()["rotation_change"] > 0.3);
  REQUIRE(sweep["angles"][7] == 5);
  CHECK(std::abs(gain(after(rig, "turn=0 rank=best")) - sweep["gains"][7].get<double>()) < 1e-3);
}

TEST_CASE("a layer that is off takes its energy with it") {
  Rig rig("source=ring rank=3 layers-off=2,9 view=layers");
  CHECK(std::abs(rig.report()["psnr"].get<double>() - 10 * std::log10(375 / (5.2166 * 5.2166))) < 1e-3);
  CHECK(rig.report()["numbers_stored"] == 2 * 41);
  const std::vector<Tile> tiles = rig.session.model().stage().tiles;
  REQUIRE(tiles.size() == 3);
  CHECK((tiles[0].on && !tiles[1].on && tiles[2].on));
  CHECK((tiles[0].left.size() == 25 && tiles[0].top.size() == 15));
}

TEST_CASE("the three forms have their shapes and their costs") {
  Rig rig("source=ring rank=2 view=factors");
  for (const auto& [form, u, v, numbers] : {std::tuple("full", 25, 15, 865), std::tuple("compact", 3, 3, 123),
                                            std::tuple("truncated", 2, 2, 82)}) {
    CHECK(after(rig, std::string("form=") + form)["factors"] ==
          Json{{"u_columns", u}, {"v_columns", v}, {"numbers", numbers}, {"last_paying_rank", 9}});
    const Stage stage = rig.session.model().stage();
    CHECK(stage.figures[1].picture.size() == Size{u, 25});
    CHECK(stage.figures[3].picture.size() == Size{15, v});
  }
}

TEST_CASE("the picture's own basis wins upright, and a fixed one survives rotation") {
  Rig rig("source=checkerboard side=125 pitch=9 rank=2 view=bases");
  CHECK(std::isinf(rig.report()["psnr"].get<double>()));
  CHECK(rig.report()["bases"]["coefficients"] == 2 * 251);
  CHECK_THAT(rig.session.model().stage().sentence, ContainsSubstring("The *SVD* is *exact*"));
  const Json rotated = after(rig, "rotate=20");
  CHECK(rotated["bases"]["fourier"].get<double>() > rotated["psnr"].get<double>() + 3);
  CHECK_THAT(rig.session.model().stage().note, ContainsSubstring("positions are not counted"));
}

TEST_CASE("completion beats the means on blended tastes, and fails on shifted rows") {
  Rig rig(printed("source=ratings users=60 items=40 noise=gaussian noise-level=8 rank=best seed=%d",
                  GENERATE(1, 2)));
  const Json tastes = rig.report();
  CHECK(tastes["rank"] == 3);
  CHECK(tastes["ratings"]["rmse"].get<double>() < 0.3 * tastes["ratings"]["baseline_rmse"].get<double>());
  const Json shifted = after(rig, "table=shifted");
  CHECK(shifted["ratings"]["rmse"].get<double>() > 0.9 * shifted["ratings"]["baseline_rmse"].get<double>());
}

TEST_CASE("any walk through the settings shows no NaN, and ends where a fresh start does") {
  const std::vector<std::string_view> moves = split(
      "source=blank source=ring source=dots source=noise source=diagonal source=ratings size=1 size=2 "
      "size=23 color=grey color=rgb "
      "color=ycbcr noise=none noise=gaussian noise=specks specks=100 noise-level=0 noise-level=255 rotate=0 "
      "rotate=-135 rotate=3 turn=0 "
      "turn=90 rank=1 rank=999 rank=energy rank=noise rank=best energy=0 energy=100 threshold=true "
      "threshold=false background=1 "
      "background=0 layers-off=1,3 layers-off= view=compare view=wipe view=layers view=factors view=bases "
      "view=rotations form=full "
      "form=compact channel=3 first-layer=12 curve=energy curve=psnr axes=linear axes=log unrated=0 "
      "unrated=95 missing=100 "
      "strokes=brush-soft,24,5,00ff80,2,2,9,14 strokes= pins=source=ring^noise=specks pins=",
      ' ');
  Random random(GENERATE(1U, 2U), Stream::kTests);
  Rig rig("source=disc side=24 pitch=6 users=12 items=10", true);
  for (int action = 1; action <= 300; ++action) {
    rig.set(moves[random.below(std::ssize(moves))]);
    for (Index steps = random.below(12); steps > 0; --steps) rig.step();
    if (action % 4 == 0) rig.now += 1000, rig.update(), rig.finish();
    const Stage stage = rig.session.model().stage();
    std::string words = stage.sentence + stage.note;
    for (const Figure& figure : stage.figures) words += figure.detail;
    CAPTURE(words, rig.session.scene().changes().size());
    REQUIRE((!words.contains("nan") && !words.contains("inf")));
    for (const Plot& plot : stage.plots)
      REQUIRE((plot.series.empty() || (std::isfinite(plot.y_axis.min) && plot.y_axis.max > plot.y_axis.min)));
    if (action % 20 != 0) continue;
    Rig fresh;
    REQUIRE(fresh.session.load_link(rig.session.scene().changes(), {}));
    fresh.update();
    const Json expected = fresh.report(), actual = rig.report();
    REQUIRE(actual["singular_values"] == expected["singular_values"]);
    REQUIRE(actual["rank"] == expected["rank"]);
  }
}
