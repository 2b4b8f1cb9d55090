#include <algorithm>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/image/raster.hpp"
#include "tests/engine/job_runs.hpp"
#include "tests/engine/rig.hpp"
#include "web/jobs/memo.hpp"
#include "web/labs/image/model/jobs.hpp"
#include "web/labs/image/model/params.hpp"

using namespace svdlab;
using Catch::Matchers::ContainsSubstring;

namespace {

Bytes small_picture() { return encode(Raster{{{2, 2}}, {255, 0, 0, 51}}); }

}  // namespace

TEST_CASE("moving the rank repeats no decomposition, and undo repeats nothing") {
  Rig rig("source=disc side=32 noise=gaussian");
  for (const char* rank : {"rank=3", "rank=energy", "rank=best", "rank=9"}) rig.set(rank), rig.finish();
  CHECK(count_runs<image::SpectrumJob>(rig) == 1);
  CHECK(count_runs<image::CurveJob>(rig) == 1);
  rig.session.undo();
  rig.update();
  CHECK(rig.waiting.empty());
  CHECK(rig.session.progress().settled == rig.session.progress().current);
}

TEST_CASE("a setting that has no effect starts no work") {
  Rig rig;
  rig.finish();
  rig.set("noise-level=80 seed=4 pitch=9 background=0.5");
  CHECK(rig.waiting.empty());
}

TEST_CASE("during a drag results keep arriving, and the scenes between are skipped") {
  Rig rig("source=disc side=32");
  rig.finish();
  rig.ran.clear();
  std::vector<Revision> shown;
  for (int move = 1; move <= 30; ++move) {
    rig.set(printed("rotate=%d", move), 1);
    rig.step();
    if (!std::ranges::contains(shown, rig.session.progress().shown))
      shown.push_back(rig.session.progress().shown);
  }
  CHECK(shown.size() >= 10);
  CHECK(count_runs<image::SpectrumJob>(rig) >= 1);
  CHECK(count_runs<image::SpectrumJob>(rig) <= 11);
  CHECK(count_runs<image::CurveJob>(rig) == 0);
  CHECK(count_runs<image::SsimJob>(rig) == 0);
  CHECK(rig.report() == report_for("source=disc side=32 rotate=30"));
  CHECK(count_runs<image::CurveJob>(rig) == 1);
  CHECK(count_runs<image::SsimJob>(rig) == 1);
}

TEST_CASE("the old picture keeps its own captions until the new one is here") {
  Rig rig("source=ring rank=2");
  rig.finish();
  rig.set("rank=1");
  CHECK(rig.session.model().stage().figures[1].title == "Rank 2");
  rig.finish();
  CHECK(rig.session.model().stage().figures[1].title == "Rank 1");
}

TEST_CASE("colour channels go to three workers at once") {
  const Rig rig("source=ring color=rgb");
  for (const int lane : {0, 1, 2}) CHECK(std::ranges::contains(rig.waiting, lane, &Posting::lane));
}

TEST_CASE("only the view on screen is computed, and scores wait for a pause") {
  Rig rig("source=stripes side=257", true);
  rig.finish();
  CHECK(count_runs<image::BasisJob>(rig) == 0);
  CHECK(count_runs<image::LayersJob>(rig) == 0);
  CHECK(count_runs<image::SsimJob>(rig) == 0);
  rig.now = rig.session.wake_at();
  rig.update(), rig.finish();
  CHECK(count_runs<image::SsimJob>(rig) == 1);
  CHECK(rig.session.wake_at() == 0);
  rig.set("view=bases");
  rig.finish();
  CHECK(count_runs<image::BasisJob>(rig) == 3);
  rig.set("view=layers");
  rig.finish();
  CHECK(count_runs<image::LayersJob>(rig) >= 1);
}

TEST_CASE("a worker is sent a picture once, and again after it has died") {
  Rig rig;
  rig.finish();
  REQUIRE(rig.session.open_upload(make_content_name(small_picture()), small_picture(), Origin::kHost));
  rig.update();
  CHECK(std::ranges::count_if(rig.waiting,
                              [](const Posting& posting) { return posting.data[0] != nullptr; }) == 1);
  rig.kill_worker(0);
  CHECK(rig.report()["singular_values"][0] == Json{1.0F, 0.2F});
}

TEST_CASE("a job that kills its worker twice gives a message, and the scene goes back") {
  Rig rig;
  rig.finish();
  rig.set("source=disc");
  rig.kill_worker(0), rig.kill_worker(0);
  CHECK_THAT(rig.session.notice, ContainsSubstring("memory"));
  CHECK(rig.report()["height"] == 25);
  rig.set("source=disc side=16");
  CHECK(rig.report()["height"] == 16);
}

TEST_CASE("trying a failed scene again gives each of its jobs two new chances") {
  const std::string_view scene = "source=disc side=16 color=rgb noise=gaussian";
  Rig rig;
  rig.finish();
  rig.set(scene);
  rig.kill_worker(1), rig.kill_worker(0), rig.kill_worker(0);
  REQUIRE_THAT(rig.session.notice, ContainsSubstring("memory"));
  rig.set(scene);
  rig.kill_worker(1);
  CHECK(rig.session.notice.empty());
  CHECK(rig.report()["height"] == 16);
}

TEST_CASE("a scene that takes many seconds gives way to a newer one, and its worker is named") {
  Rig rig;
  rig.finish();
  rig.set("source=disc side=64");
  rig.set("source=disc side=16");
  CHECK(rig.session.take_hindering_lanes().empty());
  rig.now = rig.session.wake_at();
  rig.update();
  REQUIRE(rig.session.take_hindering_lanes() == std::vector{0});
  rig.kill_worker(0);
  rig.ran.clear();
  CHECK(rig.report()["height"] == 16);
  CHECK(count_runs<image::SpectrumJob>(rig) == 1);
}

TEST_CASE("a slow scene that is still wanted is left to finish") {
  Rig rig("source=disc side=64");
  rig.now = rig.session.wake_at();
  rig.update();
  CHECK(rig.session.take_hindering_lanes().empty());
  CHECK(rig.session.wake_at() == 0);
  CHECK(rig.report()["height"] == 64);
}

TEST_CASE("the clean spectrum is that of the scene without noise, and needs no other worker") {
  Rig rig("source=disc side=48 rotate=10 noise=gaussian", true);
  rig.finish();
  CHECK(count_runs<image::SpectrumJob>(rig) == 1);
  const auto clean =
      report_for("source=disc side=48 rotate=10")["singular_values"][0].get<std::vector<double>>();
  CHECK(std::ranges::contains(rig.session.model().stage().plots[0].series, clean, &Series::y));
}

TEST_CASE("a sample that will not load holds nothing up, and can be tried again") {
  Rig rig;
  rig.finish();
  rig.set("source=coffee rank=2");
  REQUIRE(rig.session.jobs().take_loads() == std::vector<std::string>{"coffee"});
  SECTION("it fails") {
    rig.session.jobs().fail_data("coffee", "No network.");
    rig.update();
    CHECK(rig.session.notice == "No network.");
    CHECK(rig.session.scene().changes() == edits("source=ring"));
    CHECK_FALSE(rig.session.history().can_undo());
    rig.set("source=coffee");
    CHECK(rig.session.jobs().take_loads().size() == 1);
  }
  SECTION("it hangs") {
    rig.set("source=stripes side=8");
    CHECK(rig.report()["numerical_rank"] == 1);
  }
}

TEST_CASE("the page's cache stays within its budget") {
  Rig rig("source=stripes side=512 rank=1");
  for (int pitch = 4; pitch < 30; ++pitch) {
    rig.set(printed("pitch=%d", pitch));
    while (rig.session.progress().shown != rig.session.progress().current) rig.step();
  }
  CHECK(rig.session.jobs().cached_bytes() < 14 << 20);
}

TEST_CASE("a memo holds one value for each stage, and drops the unused when over budget") {
  Memo memo;
  int made = 0;
  const auto get = [&](const char* slot, int key) {
    return memo.get(slot, key, [&] { return ++made, Bytes(100); });
  };
  const std::weak_ptr<Bytes> first = get("a", 1);
  get("a", 1);
  CHECK(made == 1);
  const std::weak_ptr<Bytes> second = get("a", 2);
  CHECK(first.expired());
  memo.trim(150);
  const std::weak_ptr<Bytes> other = get("b", 1);
  memo.trim(150);
  CHECK(second.expired());
  CHECK_FALSE(other.expired());
}

TEST_CASE("a memo that holds much makes room by dropping what the job has not used") {
  Memo memo;
  const auto get = [&](const char* slot) { return memo.get(slot, 0, [] { return Bytes(20 << 20); }); };
  const std::weak_ptr<Bytes> old = get("old");
  memo.trim(SIZE_MAX);
  memo.make_room();
  CHECK_FALSE(old.expired());
  const std::weak_ptr<Bytes> used = get("used");
  memo.make_room();
  CHECK(old.expired());
  CHECK_FALSE(used.expired());
}
