#include "tests/engine/job_runs.hpp"
#include "tests/engine/rig.hpp"
#include "web/labs/dictionary/model/jobs.hpp"

using namespace svdlab;

namespace {

std::string disc() { return "lab=dictionary source=disc side=48 noise=gaussian atoms=64 iterations=3"; }

double number(const Json& report, const char* key) { return report.at(key).get<double>(); }

bool says(const Json& report, const char* words) {
  return report["message"].get<std::string>().contains(words);
}

}  // namespace

TEST_CASE("The dictionary lab gives the same numbers on any number of workers") {
  const std::string scene = "lab=dictionary source=checkerboard side=72 rotate=9 noise=gaussian iterations=2";
  const Json one = report_for(scene + " workers=1");
  CHECK(report_for(scene + " workers=3") == one);
  CHECK(report_for(scene + " seed=2") != one);
}

TEST_CASE("Pausing, stepping and going back lead to the numbers of an unbroken run") {
  Rig rig(disc() + " pause=1");
  const Json first = rig.report();
  CHECK(first["error_by_iteration"].size() == 1);
  rig.set("pause-atom=20");
  CHECK(rig.report()["psnr"] != first["psnr"]);
  rig.set("pause=end pause-atom=0");
  CHECK(rig.report() == report_for(disc()));
  rig.ran.clear();
  rig.set("pause=1");
  CHECK(rig.report() == first);
  CHECK(count_runs<dictionary::CodeJob>(rig) == 0);
}

TEST_CASE("A scene's first frame has a denoised picture and its atoms, before any update") {
  for (const char* changes : {"", " method=kmeans", " task=inpaint workers=1", " pause=0"}) {
    CAPTURE(changes);
    Rig rig(disc() + changes, true);
    const Progress& progress = rig.session.progress();
    while (progress.shown != progress.current) REQUIRE(rig.step());
    const std::vector<Figure> figures = rig.session.model().stage().figures;
    CHECK(!figures[1].picture.empty());
    CHECK(!figures.back().picture.empty());
    CHECK(count_runs<dictionary::UpdateJob>(rig) == 0);
    const std::string first = rig.report().dump();
    CHECK(first == report_for(disc() + changes).dump());

    // Also when every result is in the cache, and no reply will start another round.
    rig.set("seed=2");
    rig.finish();
    rig.set("seed=1");
    CHECK(rig.report().dump() == first);
  }
}

TEST_CASE("Learning survives the loss of a worker") {
  Rig rig(disc());
  for (int i = 0; i < 5; ++i) rig.step();
  rig.kill_worker(0);
  CHECK(rig.report() == report_for(disc()));
}

TEST_CASE("Every coder denoises with K-SVD and with MOD") {
  for (const char* method : {"ksvd", "mod"}) {
    for (const char* coder : {"omp", "mp", "bp", "focuss"}) {
      CAPTURE(method, coder);
      const Json report =
          report_for(printed("lab=dictionary source=stripes side=20 pitch=5 noise=gaussian atoms=16 "
                             "iterations=1 method=%s coder=%s",
                             method, coder));
      CHECK(number(report, "psnr") > number(report, "psnr_input") + 3);
      CHECK(report["error_by_iteration"][0] < report["error_after_coding"][0]);
    }
  }
}

TEST_CASE("Directions fit lines better than centres do") {
  const Json report = report_for("lab=dictionary task=points");
  CHECK(report["error_by_iteration"].back().get<double>() <
        0.3 * report["rival"]["error_by_iteration"].back().get<double>());
}

TEST_CASE("Inpainting fills removed pixels and a scratch") {
  const std::string scene = "lab=dictionary task=inpaint source=stripes side=40 atoms=64 iterations=2 ";
  for (const char* damage : {"removed=40", "removed=0 scratches=brush,40,3,000000,0,20,39,0"}) {
    const Json report = report_for(scene + damage);
    CHECK(number(report, "psnr") > number(report, "psnr_input") + 10);
  }
}

TEST_CASE("The unrestricted update loses sparsity, and a patch's error falls atom by atom") {
  const Json atom = report_for(disc() + " view=atom atom=30")["atom"];
  CHECK(number(atom, "unrestricted_users") > 2 * number(atom, "users"));
  CHECK(number(atom, "error_after") <= number(atom, "error_before"));
  const std::vector<double> errors = report_for(disc() + " view=patch sparsity=5")["patch_errors"];
  CHECK(errors.size() == 6);
  CHECK(std::ranges::is_sorted(errors, std::greater()));
}

TEST_CASE("The sweep shows a large dictionary learning few signals by heart") {
  const Json last =
      report_for("lab=dictionary task=recover signals=150 iterations=0 view=sweep")["sweep"].back();
  CHECK(number(last, "held_out") > 2 * number(last, "training"));
}

TEST_CASE("Pictures with nothing to learn from get a message") {
  CHECK(says(report_for("lab=dictionary source=disc size=5 view=atom"), "smaller than one 8 × 8 patch"));
  for (const char* view : {"compare", "atom", "patch"}) {
    Rig blank(printed("lab=dictionary source=blank side=16 view=%s", view));
    CHECK(says(blank.report(), "Every patch is flat"));
    CHECK(blank.report()["error_by_iteration"].back() == 0);
    CHECK_FALSE(blank.session.model().stage().sentence.empty());
  }
  const Json ring = report_for("lab=dictionary source=ring iterations=2");
  CHECK(says(ring, "no noise to remove"));
  CHECK(says(ring, "more atoms than signals"));
}

TEST_CASE("The picture and its noise are kept when switching to the dictionary lab") {
  Rig rig("source=disc side=32 noise=gaussian noise-level=40 rotate=7 color=rgb");
  const double before = number(rig.report(), "psnr_input");
  rig.set("lab=dictionary atoms=32 iterations=1");
  const Json report = rig.report();
  CHECK(number(report, "psnr_input") == before);
  CHECK(number(report, "psnr") > before + 5);
}

TEST_CASE("The K-SVD beside another method runs as it does alone") {
  const std::string scene = "lab=dictionary task=recover signals=600 iterations=12 ";
  for (const char* pause : {"pause=end", "pause=5", "pause=2 pause-atom=30"}) {
    const Json alone = report_for(scene + pause);
    for (const std::string method : {"dct", "kmeans", "mod"}) {
      CAPTURE(pause, method);
      // With MOD chosen, a pause inside an iteration takes both runs to the end of that iteration.
      const bool completes_iteration = method == "mod" && std::string_view(pause).contains("pause-atom");
      const Json expected = completes_iteration ? report_for(scene + "pause=3") : alone;
      const Json rival = report_for(scene + printed("%s method=%s", pause, method.c_str()))["rival"];
      for (const char* field : {"error_by_iteration", "error", "recovered_atoms"})
        CHECK(rival.at(field) == expected.at(field));
    }
  }
  const Json report = report_for("lab=dictionary task=points method=dct");
  CHECK(report["error_by_iteration"].size() == 1);
  CHECK(report["rival"]["error_by_iteration"].size() == 10);
}

TEST_CASE("Inpainting tells the PSNR of the filled pixels from that of the whole image") {
  const std::string scene = "lab=dictionary task=inpaint source=disc side=40 atoms=32 iterations=1 ";
  const Json report = report_for(scene + "removed=5");
  const double psnr = number(report, "psnr");
  const double filled_psnr = number(report, "psnr_filled");
  // Without noise the known pixels are kept, so the whole error lies in the filled ones.
  CHECK(std::abs(filled_psnr - psnr - 10 * std::log10(number(report, "missing_fraction"))) < 1e-4);
  CHECK(says(
      report,
      printed("of the pixels at *%.1f dB*. The whole picture is at *%.1f dB*", filled_psnr, psnr).c_str()));
  CHECK_FALSE(report_for(scene + "removed=0").contains("psnr_filled"));
  // Removing black pixels leaves the input unchanged.
  CHECK(says(report_for(scene + "source=blank"), "of the pixels *exactly*"));
}

TEST_CASE("The best SVD beside the dictionary is the image lab's") {
  for (const char* input :
       {"source=disc rotate=9", "source=disc noise=gaussian", "source=blank noise=gaussian"}) {
    CAPTURE(input);
    const Json expected = report_for(printed("%s side=40 rank=best", input));
    const Json actual = report_for(printed("lab=dictionary %s side=40 atoms=8 iterations=0", input));
    CHECK(actual.at("svd_rank") == expected.at("rank"));
    CHECK(actual.at("psnr_svd").dump() == expected.at("psnr").dump());
  }
}
