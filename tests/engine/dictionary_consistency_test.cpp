// Seeded random scenes of the dictionary lab: every displayed number equals the report's, and the report
// equals a recomputation from the exported arrays.
#include <algorithm>
#include <numbers>

#include "core/random.hpp"
#include "tests/engine/consistency.hpp"
#include "tests/engine/dictionary_oracle.hpp"
#include "web/labs/dictionary/model/dictionary_model.hpp"

using namespace svdlab;

namespace {

using Arrays = std::map<std::string, NpyArray>;
using Numbers = std::vector<double>;

struct TestScene {
  std::string task;
  std::string method;
  std::string view;
  std::string coder;
  int sparsity = 0;  // 0 is automatic
  std::string text;

  bool has_image() const { return task == "denoise" || task == "inpaint"; }
  // The factor from the report's errors to the displayed ones.
  double get_error_scale() const { return has_image() ? 255 : 1; }
};

class SceneGenerator {
 public:
  explicit SceneGenerator(std::uint32_t seed) : random_(seed, Stream::kTests) {}

  TestScene make_scene(const std::string& task, const std::string& method, const std::string& view,
                       const std::string& color) {
    TestScene scene{.task = task,
                    .method = method,
                    .view = view,
                    .coder = pick_value({"omp", "omp", "omp", "mp", "bp", "focuss"}),
                    .sparsity = pick_integer(0, 1) * pick_integer(1, 3)};
    scene.text =
        "lab=dictionary task=" + task + " method=" + method + " view=" + view + " coder=" + scene.coder;
    if (scene.sparsity > 0) add_integer(scene, "sparsity", scene.sparsity, scene.sparsity);
    add_integer(scene, "seed", 1, 1000);
    add_integer(scene, "atoms", 1, task == "recover" ? 60 : 20);
    add_integer(scene, "iterations", 0, 4);
    add_value(scene, "pause", {"end", "end", "0", "1", "2"});
    add_value(scene, "pause-atom", {"0", "0", "1", "5"});
    add_value(scene, "atom", {"auto", "auto", "2", "30"});
    if (scene.has_image()) {
      add_image(scene, color);
    } else {
      add_value(scene, "signals", {"1", "7", "40", "120"});
      add_value(scene, "snr", {"none", "20"});
      add_value(scene, "cloud", {"lines", "clusters"});
      add_integer(scene, "groups", 1, 4);
    }
    return scene;
  }

 private:
  int pick_integer(int min, int max) { return min + static_cast<int>(random_.below(max - min + 1)); }

  std::string pick_value(const std::vector<std::string>& values) {
    return values[random_.below(std::ssize(values))];
  }

  void add_integer(TestScene& scene, const char* key, int min, int max) {
    scene.text += printed(" %s=%d", key, pick_integer(min, max));
  }

  void add_value(TestScene& scene, const std::string& key, const std::vector<std::string>& values) {
    scene.text += " " + key + "=" + pick_value(values);
  }

  void add_image(TestScene& scene, const std::string& color) {
    scene.text += " pitch=5 users=14 items=11 color=" + color;
    add_value(scene, "source", {"disc", "checkerboard", "stripes", "ring", "diagonal", "blank", "ratings"});
    add_integer(scene, "side", 8, 15);
    add_value(scene, "size", {"15", "15", "15", "15", "15", "15", "15", "15", "15", "6"});
    add_value(scene, "strokes", {"", "ellipse,16,2,ff4010,2,3,9,7"});
    add_value(scene, "rotate", {"0", "0", "17"});
    add_value(scene, "noise", {"none", "gaussian", "gaussian", "specks"});
    add_integer(scene, "noise-level", 1, 60);
    add_value(scene, "estimate-noise", {"false", "false", "false", "true"});
    add_value(scene, "removed", {"0", "5", "50", "95"});
    add_value(scene, "scratches", {"", "", "brush,16,2,000000,0,7,15,1", "rectangle,16,2,000000,0,0,12,12"});
    add_integer(scene, "patch-x", 0, 100);
    add_integer(scene, "patch-y", 0, 100);
  }

  Random random_;
};

double get_field(const Json& report, const char* name) { return get_report_number(report.at(name)); }

Numbers get_list(const Json& report, const char* name, double scale = 1) {
  Numbers values = get_report_numbers(report.at(name));
  for (double& value : values) value *= scale;
  return values;
}

Numbers make_sequence(double first, double step, std::size_t count) {
  Numbers values(count);
  for (std::size_t index = 0; index < count; ++index) values[index] = first + step * index;
  return values;
}

// `series` are the expected columns after x. A plot without data has only the column of x.
void check_plot(const Plot& plot, const Numbers& x, const std::vector<Numbers>& series) {
  CAPTURE(plot.id);
  const std::vector<CsvColumn> columns = parse_plot_csv(plot);
  REQUIRE(columns.size() == series.size() + 1);
  check_csv_column(columns[0], x);
  for (std::size_t index = 0; index < series.size(); ++index)
    check_csv_column(columns[index + 1], series[index]);
}

std::size_t get_max_size(const std::vector<Numbers>& series) {
  std::size_t size = 0;
  for (const Numbers& values : series) size = std::max(size, values.size());
  return size;
}

void check_training_plots(const TestScene& scene, const Stage& stage, const Json& report) {
  std::vector<Json> runs{report};
  if (!scene.has_image()) runs.push_back(report.at("rival"));
  std::vector<Numbers> errors;
  std::vector<Numbers> recovered_counts;
  for (const Json& run : runs) {
    Numbers values;
    for (std::size_t index = 0; index < run.at("error_by_iteration").size(); ++index) {
      values.push_back(run.at("error_after_coding")[index]);
      values.push_back(run.at("error_by_iteration")[index]);
    }
    if (run.contains("partial_iteration")) {
      values.push_back(get_field(run["partial_iteration"], "error_after_coding"));
      values.push_back(get_field(run, "error"));
    }
    REQUIRE(run.contains("error") == !values.empty());
    if (!values.empty()) CHECK(get_field(run, "error") == values.back());
    for (double& value : values) value *= scene.get_error_scale();
    if (!values.empty()) errors.push_back(values);
    if (scene.task != "recover") continue;
    Numbers& counts = recovered_counts.emplace_back(get_list(run, "recovered_by_iteration"));
    counts.insert(counts.begin(), get_field(run, "recovered_at_start"));
    if (!run.contains("partial_iteration")) CHECK(get_field(run, "recovered_atoms") == counts.back());
  }
  // The DCT's values are constant, and are plotted for as long as the run beside it.
  for (std::vector<Numbers>* series : {&errors, &recovered_counts}) {
    if (scene.method != "dct" || series->size() < 2) continue;
    const double last_value = series->front().back();
    series->front().resize(get_max_size(*series), last_value);
  }
  REQUIRE(stage.plots.size() == (scene.task == "points" ? 1 : 2));
  for (const Plot& plot : stage.plots) {
    if (plot.id == "error") {
      check_plot(plot, make_sequence(0.5, 0.5, get_max_size(errors)), errors);
    } else if (plot.id == "recovered") {
      check_plot(plot, make_sequence(0, 1, get_max_size(recovered_counts)), recovered_counts);
    } else {
      const Numbers values = get_list(report, "atoms_per_signal");
      check_plot(plot, make_sequence(1, 1, values.size()), std::vector(values.empty() ? 0 : 1, values));
    }
    for (const double x : plot.x) CHECK(x <= plot.x_axis.max);
  }
}

// Appends the gaps that the sentence states between `psnr` and the other methods' PSNRs.
void append_comparisons(const Json& report, const std::string& sentence, Numbers& expected) {
  for (const auto& [field, name] :
       {std::pair("psnr_dct", "the DCT"), std::pair("psnr_svd", "the best SVD")}) {
    if (!report.contains(field) || (report["method"] == "dct" && field == std::string("psnr_dct"))) continue;
    const double psnr = get_field(report, "psnr");
    const double other = get_field(report, field);
    const double gap = std::abs(psnr - other);
    const char* relation = std::isnan(gap) ? "like "
                           : gap < 0.05    ? "level with "
                           : psnr > other  ? "ahead of "
                                           : "behind ";
    CAPTURE(sentence, relation, name);
    CHECK(sentence.contains(std::string(relation) + name));
    if (std::isfinite(gap) && gap >= 0.05) expected.push_back(gap);
  }
}

Numbers list_image_sentence_numbers(const TestScene& scene, const Json& report, const std::string& sentence) {
  const double psnr = get_field(report, "psnr");
  Numbers expected{get_field(report, "psnr_input"), psnr};
  if (scene.task == "inpaint") {
    if (get_field(report, "missing_fraction") == 0) return {};
    expected = {get_field(report, "missing_fraction"), get_field(report, "psnr_filled"), psnr};
  } else if (std::isinf(expected[0])) {
    const double noise_level = get_field(report, "noise_level");
    return noise_level > 0 ? Numbers{noise_level} : Numbers{get_field(report, "atoms"), psnr};
  }
  append_comparisons(report, sentence, expected);
  return expected;
}

Numbers list_image_note_numbers(const TestScene& scene, const Json& report) {
  const double sampled_count = get_field(report, "training_signals");
  const double coded_count = get_field(report, "coded_signals");
  if (coded_count == 0) return {};
  Numbers expected{sampled_count};
  if (coded_count < sampled_count) expected.push_back(1 - coded_count / sampled_count);
  if (scene.task == "denoise" && report["noise_level"] == 0 && scene.sparsity == 0) expected.push_back(10);
  if (report["stride"] > 1) expected.push_back(get_field(report, "stride"));
  if (scene.text.contains("estimate-noise=true")) expected.push_back(get_field(report, "noise_level"));
  if (report.value("unreached_pixels", 0) > 0) expected.push_back(get_field(report, "unreached_pixels"));
  return expected;
}

void check_captions(const Stage& stage, const std::map<std::string, Numbers>& expected) {
  for (const Figure& figure : stage.figures) {
    CAPTURE(figure.id);
    const Numbers numbers = expected.contains(figure.id) ? expected.at(figure.id) : Numbers();
    CHECK_FALSE(figure.stale);
    check_displayed_numbers(figure.title + " " + figure.detail, numbers);
    check_displayed_numbers_among(figure.short_detail, numbers);
  }
}

Numbers list_input_caption_numbers(const Json& report) {
  const double psnr = get_field(report, "psnr_input");
  return std::isinf(psnr) ? Numbers{get_field(report, "height"), get_field(report, "width")} : Numbers{psnr};
}

void check_result_view(const TestScene& scene, const Stage& stage, const Json& report) {
  CHECK(report["message"] == stage.sentence + " " + stage.note);
  check_training_plots(scene, stage, report);
  if (scene.has_image()) {
    std::map<std::string, Numbers> captions{{"input", list_input_caption_numbers(report)},
                                            {"result", {get_field(report, "psnr")}},
                                            {"dct", {get_field(report, "psnr_dct")}}};
    if (scene.task == "denoise")
      captions["svd"] = {get_field(report, "svd_rank"), get_field(report, "psnr_svd")};
    check_captions(stage, captions);
    check_displayed_numbers(stage.sentence, list_image_sentence_numbers(scene, report, stage.sentence));
    check_displayed_numbers(stage.note, list_image_note_numbers(scene, report));
    return;
  }
  const Json& rival = report.at("rival");
  if (scene.task == "recover") {
    const double own_count = get_field(report, "recovered_atoms");
    const double rival_count = get_field(rival, "recovered_atoms");
    check_captions(stage, {{"planted", {20, 50}}, {"found", {own_count, 50}}, {"rival", {rival_count, 50}}});
    check_displayed_numbers(stage.sentence, {own_count, 50, rival_count});
    check_displayed_numbers(stage.note, {std::acos(0.99) * 180 / std::numbers::pi});
  } else {
    const bool has_errors = report.contains("error") && rival.contains("error");
    check_displayed_numbers(
        stage.sentence,
        has_errors ? Numbers{get_field(report, "error"), get_field(rival, "error")} : Numbers());
    check_displayed_numbers(stage.note, {});
  }
}

void check_atom_view(const Stage& stage, const Json& atom, int signal_length) {
  const double user_count = get_field(atom, "users");
  const double unrestricted_count = get_field(atom, "unrestricted_users");
  check_captions(stage, {{"users", {user_count}},
                         {"restricted", {1.0 * signal_length, user_count}},
                         {"unrestricted", {unrestricted_count}}});
  check_displayed_numbers(stage.note, {});
  if (user_count == 0) {
    check_displayed_numbers(stage.sentence, {get_field(atom, "number"), get_field(atom, "iteration")});
    return;
  }
  const double error_before = get_field(atom, "error_before");
  const double error_after = get_field(atom, "error_after");
  const double decrease = error_before > 0 ? std::max(0.0, 1 - error_after / error_before) : 0;
  check_displayed_numbers(stage.sentence, {get_field(atom, "iteration"), get_field(atom, "number"),
                                           user_count, decrease, unrestricted_count});
  const Numbers values = get_list(atom, "singular_values");
  check_plot(stage.plots[0], make_sequence(1, 1, values.size()), {values});
  CHECK(stage.plots[0].marks.at(0).x == 1);
  CHECK(stage.plots[0].marks.at(0).y == values.front());
  const Json& coefficients = atom.at("coefficients");
  check_plot(stage.plots[1], get_list(coefficients, "positions"),
             {get_list(coefficients, "restricted"), get_list(coefficients, "unrestricted")});

  // By Eckart–Young the update leaves at least Σσᵢ² over i > 1, and it never raises the error.
  double squared_norm = 0;
  for (const double value : values) squared_norm += value * value;
  CHECK(error_after >= squared_norm - values[0] * values[0] - 1e-4 * squared_norm);
  CHECK(error_after <= error_before + 1e-4 * squared_norm);
}

void check_patch_view(const Stage& stage, const Json& report, const Arrays& arrays) {
  const Json& patch = report.at("patch");
  const Numbers errors = get_list(report, "patch_errors", 255);
  const Numbers atom_numbers = get_list(patch, "atoms");
  Numbers expected{get_field(patch, "row"), get_field(patch, "column")};
  if (!atom_numbers.empty())
    expected.insert(expected.end(), {1.0 * atom_numbers.size(), errors.front(), errors.back()});
  check_displayed_numbers(stage.sentence, expected);
  check_captions(stage, {});
  CHECK(stage.figures[0].markers.at(0).at.y == expected[0] + 3);
  CHECK(stage.figures[0].markers.at(0).at.x == expected[1] + 3);
  REQUIRE(stage.tiles.size() == 2 * atom_numbers.size() + 2);
  for (std::size_t index = 0; index < atom_numbers.size(); ++index) {
    check_displayed_numbers(stage.tiles[2 * index + 2].title, {atom_numbers[index]});
    check_displayed_numbers(stage.tiles[2 * index + 3].title, {index + 1.0});
  }
  const Plot& plot = stage.plots.at(0);
  check_plot(plot, make_sequence(0, 1, atom_numbers.size() + 1), {errors});
  REQUIRE(plot.levels.size() == (patch.contains("error_bound") ? 1 : 0));
  if (!plot.levels.empty()) CHECK(plot.levels[0].y == 255 * get_field(patch, "error_bound"));

  const oracle::Signal signal =
      oracle::extract_patch(arrays, patch["row"].get<int>() - 1, patch["column"].get<int>() - 1);
  CHECK(stage.sentence.contains("no known pixel") == (signal.known_count == 0));
  const double mean_error =
      std::sqrt(oracle::compute_squared_norm(signal.values) / std::max(signal.known_count, 1));
  CHECK(is_near(errors.front(), 255 * mean_error, 1e-2));
}

void check_sweep_view(const TestScene& scene, const Stage& stage, const Json& cells) {
  const Json& last = cells.back();
  for (const auto& [plot_index, field] : {std::pair(0, "training"), std::pair(1, "held_out")}) {
    Numbers sizes;
    std::map<int, Numbers> errors_by_sparsity;
    for (const Json& cell : cells) {
      if (cell["sparsity"] == last["sparsity"]) sizes.push_back(cell["atoms"]);
      errors_by_sparsity[cell["sparsity"]].push_back(scene.get_error_scale() *
                                                     cell.value(field, double{NAN}));
    }
    const Plot& plot = stage.plots.at(plot_index);
    std::vector<Numbers> series;
    for (const auto& [sparsity, errors] : errors_by_sparsity) {
      check_displayed_numbers(plot.series.at(series.size()).name, {1.0 * sparsity});
      series.push_back(errors);
    }
    check_plot(plot, sizes, series);
  }
  Numbers expected;
  if (last.contains("held_out")) {
    expected = {get_field(last, "atoms"), get_field(last, "sparsity"),
                scene.get_error_scale() * get_field(last, "training"),
                scene.get_error_scale() * get_field(last, "held_out")};
  }
  check_displayed_numbers(stage.sentence, expected);
  expected = {get_field(last, "training_signals")};
  if (scene.method != "dct") expected.insert(expected.begin(), dictionary::SweepJob::kRounds);
  if (last["held_out_signals"] != last["training_signals"])
    expected.push_back(get_field(last, "held_out_signals"));
  check_displayed_numbers(stage.note, expected);
}

// A PSNR above 90 dB is dominated by float rounding, so only its size is checked.
void check_psnr(const Json& report, const char* field, double expected) {
  const double actual = get_field(report, field);
  CAPTURE(field, actual, expected);
  CHECK(is_near(std::min(actual, 90.0), std::min(expected, 90.0), 1e-2));
  if (std::isinf(expected)) CHECK(std::isinf(actual));
}

void check_image_report(const TestScene& scene, const Json& report, const Arrays& arrays) {
  const NpyArray& clean = arrays.at("clean");
  CHECK(report["height"] == clean.shape[0]);
  CHECK(report["width"] == clean.shape[1]);
  check_psnr(report, "psnr_input", oracle::compute_psnr(arrays.at("input"), clean));
  check_psnr(report, "psnr", oracle::compute_psnr(arrays.at("reconstruction"), clean));
  if (!arrays.contains("dictionary")) return;
  CHECK(report["training_signals"] == (clean.shape[0] - 7) * (clean.shape[1] - 7));
  Rig dct_rig(scene.text + " method=dct view=compare");
  check_psnr(report, "psnr_dct", oracle::compute_psnr(export_arrays(dct_rig).at("reconstruction"), clean));
  CHECK(report.contains("psnr_svd") == (scene.task == "denoise"));
  CHECK(report.contains("svd_rank") == (scene.task == "denoise"));
  if (scene.task == "denoise") {
    const Numbers psnr_by_rank = oracle::compute_truncation_psnrs(arrays.at("input"), clean);
    check_psnr(report, "psnr_svd", std::ranges::max(psnr_by_rank));
    check_psnr(report, "psnr_svd", psnr_by_rank.at(report["svd_rank"].get<int>()));
    return;
  }
  const NpyArray& known = arrays.at("known");
  const double missing_count = std::ranges::count(known.values, 0);
  CHECK(is_near(get_field(report, "missing_fraction"), missing_count / known.values.size(), 1e-12));
  CHECK(report["unreached_pixels"] >= oracle::count_unreachable_pixels(known));
  if (report["stride"] == 1) CHECK(report["unreached_pixels"] == oracle::count_unreachable_pixels(known));
  REQUIRE(report.contains("psnr_filled") == (missing_count > 0));
  if (missing_count > 0)
    check_psnr(report, "psnr_filled", oracle::compute_psnr(arrays.at("reconstruction"), clean, &known));
}

// Codes the signals with the first dictionary of the last whole iteration, and compares the error.
void check_coding_error(const TestScene& scene, const Json& report) {
  const std::size_t iteration_count = report["error_after_coding"].size();
  const bool has_oracle = scene.task != "inpaint" && (scene.method == "kmeans" || scene.coder == "omp");
  if (iteration_count == 0 || !has_oracle) return;
  Rig rig(scene.text + printed(" view=compare pause=%zu pause-atom=0", iteration_count - 1));
  const Arrays arrays = export_arrays(rig);
  oracle::Coding coding{.is_nearest = scene.method == "kmeans", .max_atom_count = scene.sparsity};
  if (scene.sparsity == 0)
    coding.max_atom_count = scene.task == "recover" ? 3 : scene.task == "points" ? 1 : 32;
  if (scene.sparsity == 0 && scene.has_image()) {
    const double level = (report["noise_level"] == 0 ? 10 : get_field(report, "noise_level")) / 255;
    const double channel_count = arrays.at("dictionary").shape[0] / 64.0;
    coding.tolerance = level * level * (1 + (1.15 * 1.15 - 1) / std::sqrt(channel_count));
  }
  const double actual = report["error_after_coding"].back();
  const double expected = oracle::compute_coding_error(arrays, coding);
  CAPTURE(actual, expected);
  // A greedy coder may break a tie between atoms either way.
  CHECK(is_near(actual, expected, 0.02 * expected + 1e-3));
}

void check_signals_report(const TestScene& scene, const Json& report, const Arrays& arrays) {
  CHECK(report["training_signals"] == arrays.at("input").shape[1]);
  for (const char* field : {"psnr", "psnr_input", "psnr_filled"}) CHECK_FALSE(report.contains(field));
  const Json& rival = report.at("rival");
  REQUIRE(report.contains("recovered_atoms") == (scene.task == "recover"));
  if (scene.task == "recover")
    CHECK(report["recovered_atoms"] ==
          oracle::count_recovered_atoms(arrays.at("planted"), arrays.at("dictionary")));

  // The comparison run equals a run of its method alone. MOD has no partial iteration:
  // as the comparison it waits before one, and as the chosen method it takes both runs past it.
  const std::string method = rival["method"];
  std::string changes = " view=compare method=" + method;
  if (method == "mod" && report.contains("partial_iteration")) changes += " pause-atom=0";
  if (scene.method == "mod")
    changes += printed(" pause=%zu pause-atom=0", report["error_by_iteration"].size());
  const Json standalone = report_for(scene.text + changes);
  for (const auto& [field, value] : rival.items()) {
    CAPTURE(field);
    CHECK(standalone.at(field) == value);
  }
}

void check_status(Rig& rig, const TestScene& scene, const Json& report) {
  const auto& results = *static_cast<const dictionary::DictionaryModel&>(rig.session.model()).findings();
  const Json& run = scene.method == "dct" && !scene.has_image() ? report.at("rival") : report;
  const double iteration_count = run["error_by_iteration"].size();
  const double planned_count = run["method"] == "dct" ? 1 : results.scene.number(dictionary::kIterations);
  check_displayed_numbers(
      dictionary::status_text(results),
      run.contains("partial_iteration")
          ? Numbers{iteration_count + 1, get_field(run["partial_iteration"], "atoms_updated")}
          : Numbers{iteration_count, planned_count});
}

void check_scene(const TestScene& scene) {
  CAPTURE(scene.text);
  Rig rig(scene.text);
  const Json report = Json::parse(rig.report().dump());
  const Stage stage = rig.session.model().stage();
  const Arrays arrays = export_arrays(rig);
  scene.has_image() ? check_image_report(scene, report, arrays) : check_signals_report(scene, report, arrays);
  if (!arrays.contains("dictionary")) {
    check_captions(stage, {{"input", list_input_caption_numbers(report)}});
    check_displayed_numbers(stage.sentence, {8, 8});
    CHECK(stage.plots.empty());
    return;
  }
  const NpyArray& atoms = arrays.at("dictionary");
  CHECK(report["atoms"] == atoms.shape[1]);
  check_coding_error(scene, report);
  check_status(rig, scene, report);
  if (scene.view == "atom") {
    check_atom_view(stage, report.at("atom"), atoms.shape[0]);
  } else if (scene.view == "patch" && scene.has_image()) {
    check_patch_view(stage, report, arrays);
  } else if (scene.view == "sweep") {
    check_sweep_view(scene, stage, report.at("sweep"));
  } else {
    check_result_view(scene, stage, report);
  }
}

}  // namespace

TEST_CASE("In random dictionary scenes the screen, the report and the arrays agree") {
  const std::vector<std::string> colors{"grey", "rgb", "ycbcr"};
  SceneGenerator generator(1);
  for (const std::string task : {"denoise", "inpaint", "recover", "points"}) {
    for (const std::string method : {"ksvd", "mod", "kmeans", "dct"}) {
      for (const std::string view : {"compare", "compare", "atom", "patch", "sweep"}) {
        for (const std::string& color : colors) {
          // A sweep learns up to 24 dictionaries, so only the methods with a cheap update run it in color.
          const bool is_slow = view == "sweep" && color != "grey" && (method == "ksvd" || method == "mod");
          if (!is_slow) check_scene(generator.make_scene(task, method, view, color));
        }
      }
    }
  }
}
