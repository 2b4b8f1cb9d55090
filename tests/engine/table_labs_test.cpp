#include "tests/engine/rig.hpp"
#include "web/labs/matrix/model/matrix_model.hpp"
#include "web/labs/pca/model/pca_model.hpp"

using namespace svdlab;

TEST_CASE("A small matrix is answered without a worker") {
  Rig rig("lab=matrix");
  CHECK(rig.waiting.empty());
  const Json report = rig.report();
  CHECK(std::abs(report["singular_values"][2].get<double>() - std::sqrt(5)) < 1e-15);
  CHECK(report["numerical_rank"] == 3);
  CHECK(report["error"] == report["singular_values"][2]);
}

TEST_CASE("Typed entries stand in for the source until another is picked") {
  Rig rig("lab=matrix matrix=1/2,0;0,sqrt(9)");
  CHECK(rig.report()["singular_values"] == Json{3, 0.5});
  CHECK(rig.session.apply_assignments(edits("matrix=1,2;3"), Origin::kHost).error_or("").contains("Row 2"));
  rig.set("source=singular");
  CHECK(rig.report()["numerical_rank"] == 1);
  rig.session.undo();
  rig.update();
  CHECK(rig.report()["condition_number"] == 6);
}

TEST_CASE("The pseudo-inverse is right, and each language's copy reads back") {
  Rig rig("lab=matrix matrix=1,2;2,4;0,0 view=inverse");
  const Term inverse = static_cast<matrix::MatrixModel&>(rig.session.model()).outcome()->terms.back();
  for (const auto language :
       {matrix::Language::kLatex, matrix::Language::kNumpy, matrix::Language::kMatlab}) {
    const Dense read = evaluate_all(*read_notation(matrix::source_text({&inverse, 1}, language)));
    const double expected[]{1, 2, 2, 4, 0, 0};
    REQUIRE(read.rows == 2);
    for (int i = 0; i < 6; ++i) CHECK(std::abs(read.values[i] - expected[i] / 25) < 1e-15);
  }
}

TEST_CASE("Centring hides a shift, and standardising hides a unit") {
  const auto share = [](const std::string& scene) {
    return report_for("lab=pca " + scene)["explained_variance_ratio"][0].get<double>();
  };
  CHECK(std::abs(share("shift-x=8") - share("shift-x=0")) < 1e-12);
  CHECK(share("shift-x=8 center=false") > share("shift-x=8") + 0.03);
  CHECK(std::abs(share("unit=10 scale=true") - share("scale=true")) < 1e-12);
  CHECK(share("unit=10") > share("unit=1") + 0.03);
}

TEST_CASE("A fit in steps on two workers equals one at once, even if a worker is lost") {
  Bytes values(std::size_t{300} * 40);
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<std::uint8_t>(i * i / 7);
  const auto data = std::make_shared<const Bytes>(
      encode_dataset({.rows = 300, .columns = 40, .in_bytes = 1}, std::array{ByteView(values)}, {}, {}));
  const auto shares = [&](int lanes) {
    Jobs jobs;
    std::array workers{Worker(all_handlers()), Worker(all_handlers())};
    pca::Fitting fitting({"data", true, false, lanes}, data, lanes > 1, 1);
    for (int round = 0;; ++round) {
      REQUIRE(round < 40);
      jobs.begin_round();
      if (const auto fit = fitting.ask(jobs)) return fit->shares;
      jobs.end_round(true);
      for (const Posting& posting : jobs.take_postings())
        jobs.receive(posting.lane, workers[posting.lane].run(posting));
      if (round != 2 && round != 7) continue;
      workers[round % 2 == 0 ? 1 : 0] = Worker(all_handlers());
      jobs.lose_worker(round % 2 == 0 ? 1 : 0);
    }
  };
  const std::vector<double> at_once = shares(1), in_steps = shares(2);
  for (int i = 0; i < 40; ++i) CHECK(std::abs(at_once[i] - in_steps[i]) < 1e-7);
}
