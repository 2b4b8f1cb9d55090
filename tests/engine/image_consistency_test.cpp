// Property test over seeded random scenes of the image lab: every displayed number equals the report's, and
// the report equals a recomputation from the exported arrays. SVDLAB_SCENES sets the count for each case.
#include <catch2/generators/catch_generators.hpp>
#include <cstdlib>
#include <numeric>
#include <set>

#include "tests/engine/image_oracle.hpp"
#include "tests/engine/image_scenes.hpp"
#include "web/labs/image/model/pins.hpp"

namespace svdlab::image {
namespace {

using Numbers = std::vector<double>;

// Each entry lists the alternatives for one key. A repeated alternative is more likely.
constexpr const char* kAlternatives[]{
    "source=camera|camera|chelsea|chelsea|blank|ring|dots|dots|checkerboard|disc|diagonal|noise|ratings",
    "side=12|21",
    "size=512|512|512|512|9",
    "pitch=5|7",
    "strays=1|3",
    "missing=0|20",
    "background=0|0|0.3",
    "strokes=||ellipse,48,4,ff4000,6,8,30,20|rectangle,48,2,20c0ff,4,4,20,12",
    "users=14",
    "items=11|13",
    "unrated=0|30|30|0.01",
    "noise=none|none|gaussian|specks",
    "noise-level=4|30",
    "seed=1|2|3",
    "rotate=0|0|0|5|90|-30",
    "turn=0|0|0|35|90",
    "rank=1|2|3|6|13|99|energy|noise|best",
    "energy=80|97.3",
    "noise-known=true|false",
    "chroma-rank=1|4|99",
    "layers-off=|||1|2,5",
    "threshold=false|false|true",
    "threshold-level=47|30",
    "curve=psnr|psnr|energy",
    "form=full|compact|truncated|truncated",
    "channel=1|2|3",
    "first-layer=1|1|3"};

constexpr const char* kPinAlternatives[]{
    "", "", "source=ring", "source=chelsea^color=ycbcr^noise=gaussian^chroma-rank=2",
    "source=disc^side=16^noise=specks|source=disc^side=16^noise=specks^specks=20|source=camera^color=rgb"};

std::string generate_scene(Random& random) {
  std::vector<std::string> assignments;
  for (const std::string_view entry : kAlternatives) {
    const std::size_t value_start = entry.find('=') + 1;
    const std::vector<std::string_view> values = split(entry.substr(value_start), '|');
    assignments.emplace_back(entry.substr(0, value_start)).append(values[random.below(std::ssize(values))]);
  }
  assignments.emplace_back("pins=").append(kPinAlternatives[random.below(std::ssize(kPinAlternatives))]);
  return join(assignments, " ");
}

std::string format_scene(const Scene& scene) {
  std::string text = "lab=image";
  for (const auto& [key, value] : scene.changes()) text.append(" ").append(key).append("=").append(value);
  return text;
}

// The spectrum that the plot and the rules read: luma's, or the root mean square over the channels.
Numbers compute_pooled_spectrum(const Json& report) {
  const Json& spectra = report.at("singular_values");
  const std::size_t channel_count = report.contains("chroma_rank") ? 1 : spectra.size();
  Numbers pooled(spectra[0].size());
  for (std::size_t layer = 0; layer < pooled.size(); ++layer) {
    for (std::size_t channel = 0; channel < channel_count; ++channel)
      pooled[layer] +=
          std::pow(spectra[channel][layer].get<double>(), 2) / static_cast<double>(channel_count);
    pooled[layer] = std::sqrt(pooled[layer]);
  }
  return pooled;
}

// The percentage of Σσ² over the first `channel_count` channels, for k = 1 … r.
Numbers compute_energy_percentages(const Json& report, std::size_t channel_count) {
  const Json& spectra = report.at("singular_values");
  Numbers percentages;
  for (std::size_t rank = 1; rank <= spectra[0].size(); ++rank) {
    double kept = 0;
    double total = 0;
    for (std::size_t channel = 0; channel < channel_count; ++channel) {
      const std::size_t limit = channel > 0 ? report.value("chroma_rank", rank) : rank;
      for (std::size_t layer = 0; layer < spectra[channel].size(); ++layer) {
        const double energy = std::pow(spectra[channel][layer].get<double>(), 2);
        total += energy;
        kept += layer < limit ? energy : 0;
      }
    }
    percentages.push_back(total > 0 ? 100 * kept / total : 100);
  }
  return percentages;
}

Numbers make_single_value_column(int rank, double value) {
  Numbers column(rank, NAN);
  column.back() = value;
  return column;
}

class ScreenChecker {
 public:
  ScreenChecker(Rig& rig, const std::map<std::string, NpyArray>& arrays)
      : scene_(rig.session.scene()),
        report_(rig.report()),
        stage_(rig.session.model().stage()),
        arrays_(arrays),
        settings_(scene_, report_) {
    for (const Scene& pin : pins_of(scene_)) pin_reports_.push_back(compute_report(format_scene(pin)));
  }

  void check_all() const {
    const auto view = scene_.choice<View>(kView);
    if (view == View::kFactors) {
      check_factors();
    } else if (view == View::kBases) {
      check_bases();
    } else if (view == View::kRotations && !settings_.is_ratings) {
      check_rotations();
      return;
    } else {
      check_main_figures();
      check_displayed_numbers(stage_.sentence, list_sentence_numbers());
      check_displayed_numbers(stage_.note, view == View::kRotations ? Numbers() : list_note_numbers());
      check_tiles();
    }
    REQUIRE(stage_.plots.size() == 2);
    check_spectrum_plot(stage_.plots[0]);
    const Plot& plot = stage_.plots[1];
    if (plot.id == "psnr") {
      check_psnr_plot(plot);
    } else if (plot.id == "energy") {
      check_energy_plot(plot);
    } else if (plot.id == "held-out") {
      check_held_out_plot(plot);
    } else {
      check_bases_plot(plot);
    }
  }

 private:
  double get(const char* pointer) const { return get_report_number(report_.at(Json::json_pointer(pointer))); }
  double count_values() const { return 1.0 * settings_.height * settings_.width * settings_.channel_count; }
  int get_shown_channel() const { return std::min(scene_.integer(kChannel), settings_.channel_count) - 1; }
  int get_channel_rank(int channel) const {
    return settings_.channel_count > 1 ? report_.at("channel_ranks").at(channel)
                                       : report_.at("numerical_rank");
  }
  int get_result_rank() const {
    if (settings_.has_gaps) return settings_.rank;
    return std::min<int>(settings_.rank, settings_.is_ycbcr ? get_channel_rank(0) : get("/numerical_rank"));
  }
  bool is_disturbed() const {
    return scene_.text(kNoise) != "none" || scene_.text(kSource) == "dots" || settings_.has_gaps;
  }

  Numbers list_title_numbers(int channel, int result_rank) const {
    const double limit = settings_.get_channel_limit(channel);
    const auto layer_count = static_cast<double>(settings_.list_layers(channel).size());
    if (layer_count < limit) return {layer_count, limit};
    return result_rank < limit ? Numbers{1.0 * result_rank, limit} : Numbers{limit};
  }

  static void check_captions(const Figure& figure, const Numbers& title, const Numbers& detail) {
    check_displayed_numbers(figure.title, title);
    check_displayed_numbers(figure.detail, detail);
    check_displayed_numbers_among(figure.short_detail, detail);
  }

  void check_main_figures() const {
    REQUIRE(stage_.figures.size() == 3);
    Numbers input{get("/height"), get("/width")};
    if (is_disturbed() && !settings_.is_ratings) input.push_back(get("/psnr_input"));
    check_captions(stage_.figures[0], {}, input);
    check_captions(stage_.figures[1], list_title_numbers(0, get_result_rank()),
                   settings_.is_ratings ? Numbers() : Numbers{get("/psnr")});
    check_displayed_numbers_among(stage_.figures[2].detail, {1.0 * get_result_rank()});
  }

  Numbers list_sentence_numbers() const {
    if (settings_.has_gaps && !report_.at("ratings").contains("rmse")) return {get("/rank")};
    if (settings_.has_gaps) return {get("/rank"), get("/ratings/rmse"), get("/ratings/baseline_rmse")};
    if (get("/numerical_rank") == 0) return {0};
    Numbers numbers{1.0 * get_result_rank()};
    const auto off_count = std::ranges::count_if(settings_.disabled_layers,
                                                 [&](int layer) { return layer < get_result_rank(); });
    if (off_count > 0) numbers.push_back(static_cast<double>(off_count));
    if (settings_.is_ycbcr) numbers.push_back(get("/chroma_rank"));
    numbers.insert(numbers.end(), {get("/energy_kept"), get("/numbers_stored") / count_values()});
    const double gain = get("/psnr") - get("/psnr_input");
    if (std::isfinite(gain) && std::abs(gain) >= 0.05) {
      numbers.push_back(std::abs(gain));
      CHECK(stage_.sentence.contains(gain > 0 ? "closer to" : "further from"));
    }
    numbers.push_back(get("/psnr"));
    if (get_result_rank() < settings_.rank) numbers.push_back(get("/rank"));
    return numbers;
  }

  void append_turn_numbers(Numbers& numbers) const {
    if (!report_.contains("turn")) return;
    numbers.insert(numbers.end(), {scene_.number(kTurn), get("/turn/values_change")});
    if (get("/turn/vectors_compared") > 0) numbers.push_back(get("/turn/vectors_change"));
    // The sentence calls the changes rounding.
    CHECK(get("/turn/values_change") < 1e-5);
    CHECK(get("/turn/vectors_change") < 1e-2);
  }

  Numbers list_note_numbers() const {
    Numbers numbers;
    if (!settings_.is_ratings) numbers.push_back(get("/numerical_rank"));
    for (int channel = 0; settings_.is_ycbcr && channel < 3; ++channel)
      numbers.push_back(get_channel_rank(channel));
    if (const auto rule = scene_.choice<Rule>(kRank); rule == Rule::kEnergy || rule == Rule::kNoise) {
      numbers.push_back(get("/rank"));
      if (is_disturbed() && report_.value("best_rank", settings_.rank) != settings_.rank)
        numbers.push_back(get("/best_rank"));
    }
    if (report_.contains("dots"))
      numbers.insert(numbers.end(), {get("/dots/restored"), get("/dots/missing"), get("/dots/stray")});
    if (report_.contains("ratings")) numbers.push_back(get("/ratings/iterations"));
    append_turn_numbers(numbers);
    if (report_.contains("ssim")) numbers.push_back(get("/ssim"));
    return numbers;
  }

  void check_tiles() const {
    const int channel = get_shown_channel();
    CHECK(stage_.tiles.empty() ==
          (scene_.choice<View>(kView) != View::kLayers || get("/numerical_rank") == 0));
    for (const Tile& tile : stage_.tiles) {
      check_displayed_numbers(tile.title,
                              {report_.at("singular_values").at(channel).at(tile.number - 1).get<double>()});
      CHECK(tile.on == std::ranges::contains(settings_.list_layers(channel), tile.number - 1));
    }
  }

  std::vector<int> list_factor_layers(int channel) const {
    const auto form = scene_.choice<Form>(kForm);
    if (form == Form::kTruncated) return settings_.list_layers(channel);
    std::vector<int> layers(form == Form::kFull ? std::min(settings_.height, settings_.width)
                                                : get_channel_rank(channel));
    std::iota(layers.begin(), layers.end(), 0);
    return layers;
  }

  void check_factors() const {
    const int channel = get_shown_channel();
    const auto form = scene_.choice<Form>(kForm);
    const double height = settings_.height;
    const double width = settings_.width;
    const auto count_numbers = [&](int index) {
      const auto layer_count = static_cast<double>(list_factor_layers(index).size());
      return layer_count +
             (form == Form::kFull ? height * height + width * width : layer_count * (height + width));
    };
    double total = 0;
    for (int index = 0; index < settings_.channel_count; ++index) total += count_numbers(index);
    CHECK(get("/factors/numbers") == count_numbers(channel));
    if (settings_.channel_count > 1) CHECK(get("/factors/total_numbers") == total);
    if (form == Form::kTruncated) CHECK(total == get("/numbers_stored"));
    const double first_costly_rank = get("/factors/last_paying_rank") + 1;
    CHECK(first_costly_rank == std::ceil(height * width / (height + width + 1)));
    Numbers sentence{count_numbers(channel), total / count_values(), count_values(), first_costly_rank};
    if (settings_.channel_count > 1) sentence.insert(sentence.begin() + 1, total);
    check_displayed_numbers(stage_.sentence, sentence);

    const double u_columns = get("/factors/u_columns");
    const double v_columns = get("/factors/v_columns");
    const auto layer_count = static_cast<double>(list_factor_layers(channel).size());
    CHECK(u_columns == (form == Form::kFull ? height : layer_count));
    CHECK(v_columns == (form == Form::kFull ? width : layer_count));
    REQUIRE(stage_.figures.size() == 4);
    check_captions(
        stage_.figures[0],
        form == Form::kTruncated ? list_title_numbers(channel, get_channel_rank(channel)) : Numbers(),
        {height, width});
    check_captions(stage_.figures[1], {}, {height, u_columns});
    check_captions(stage_.figures[2], {}, {u_columns, v_columns});
    check_captions(stage_.figures[3], {}, {v_columns, width});
    if (u_columns > 0) CHECK(stage_.figures[1].picture.size().width == u_columns);
    REQUIRE(stage_.figures[0].picture.planes.size() == 1);
    check_factor_product(*stage_.figures[0].picture.planes[0], scene_, channel, list_factor_layers(channel),
                         arrays_);
  }

  void check_bases() const {
    const Numbers scores{get("/psnr"), get("/bases/dct"), get("/bases/fourier"), get("/bases/haar")};
    REQUIRE(stage_.figures.size() == scores.size());
    for (std::size_t index = 0; index < scores.size(); ++index)
      check_captions(stage_.figures[index], {}, {scores[index]});
    Numbers sentence{get("/numbers_stored")};
    if (sentence[0] > count_values())
      sentence.push_back(get("/bases/coefficients") * settings_.channel_count);
    const auto best_fixed = std::max_element(scores.begin() + 1, scores.end());
    const double lead = std::abs(scores[0] - *best_fixed);
    if (!settings_.has_gaps && lead >= 0.05) {
      sentence.push_back(lead);
      const std::string winner =
          stage_.figures[scores[0] > *best_fixed ? 0 : best_fixed - scores.begin()].title;
      CHECK(stage_.sentence.contains("*" + winner + (std::isinf(lead) ? "* is" : "* comes closest")));
    }
    check_displayed_numbers(stage_.sentence, sentence);
  }

  // The marker must show `expected` at x = `rank`, and be absent if the axis does not reach that rank.
  static void check_marker(const Plot& plot, int rank, double expected) {
    const std::optional<double> marker = get_cursor_marker_y(plot);
    CAPTURE(plot.id, expected, marker.value_or(NAN));
    CHECK(marker.has_value() == (rank >= 1 && rank <= std::ssize(plot.x)));
    if (!marker) return;
    CHECK(plot.cursor == rank);
    CHECK(is_near(*marker, expected, 1e-6));
    CHECK((std::isinf(expected) ? plot.y_axis.exact_at_top : expected <= plot.y_axis.max + 1e-6));
  }

  static void check_csv(const Plot& plot, const std::vector<Numbers>& expected, double tolerance = 0) {
    const std::vector<CsvColumn> columns = parse_plot_csv(plot);
    CAPTURE(plot.id);
    REQUIRE(columns.size() == expected.size() + 1);
    std::set<std::string> headers;
    for (std::size_t index = 0; index < expected.size(); ++index) {
      check_csv_column(columns[index + 1], expected[index], tolerance);
      CHECK(headers.insert(columns[index + 1].header).second);
    }
  }

  Json compute_variant_report(const std::string& assignments) const {
    return compute_report(format_scene(scene_) + " view=compare pins= " + assignments);
  }

  void check_spectrum_plot(const Plot& plot) const {
    std::vector<Numbers> expected{compute_pooled_spectrum(report_)};
    for (int channel = settings_.is_ycbcr; settings_.channel_count > 1 && channel < 3; ++channel)
      expected.push_back(get_report_numbers(report_.at("singular_values").at(channel)));
    if (is_disturbed())
      expected.push_back(
          compute_pooled_spectrum(compute_variant_report("noise=none missing=0 strays=0 unrated=0 rank=1")));
    for (const Json& pin : pin_reports_) expected.push_back(compute_pooled_spectrum(pin));
    check_csv(plot, expected, 1e-6 * expected[0][0]);
    check_marker(plot, settings_.rank, expected[0][std::max(settings_.rank - 1, 0)]);
    REQUIRE(plot.levels.size() == (scene_.choice<Rule>(kRank) == Rule::kNoise ? 1 : 0));
    for (const Level& level : plot.levels) CHECK(level.y == get("/noise_threshold"));
  }

  void check_psnr_plot(const Plot& plot) const {
    std::vector<Numbers> expected{get_report_numbers(report_.at("psnr_by_rank"))};
    for (const Json& pin : pin_reports_) expected.push_back(get_report_numbers(pin.at("psnr_by_rank")));
    if (!settings_.is_plain() && settings_.rank > 0)
      expected.push_back(make_single_value_column(settings_.rank, get("/psnr")));
    // A pin's own report holds a measured value at its rank, where the pin's curve has the formula's.
    check_csv(plot, expected, pin_reports_.empty() ? 0 : 1e-3);
    check_marker(plot, settings_.rank, get("/psnr"));
    REQUIRE(plot.levels.size() == (std::isinf(get("/psnr_input")) ? 0 : 1));
    for (const Level& level : plot.levels) CHECK(level.y == get("/psnr_input"));

    const int best_rank = report_.at("best_rank");
    const Mark& best = plot.marks.at(0);
    CHECK(best.x == best_rank);
    if (best_rank > 0) CHECK(best.y == expected[0][best_rank - 1]);
    check_displayed_numbers(best.label, std::isinf(best.y) ? Numbers{INFINITY, best.x} : Numbers{best.x});
    if (best.label.starts_with("exact from")) {
      CHECK(best_rank == (settings_.is_ycbcr ? get_channel_rank(0) : get("/numerical_rank")));
      CHECK(std::all_of(expected[0].begin() + best_rank, expected[0].end(),
                        [](double y) { return std::isinf(y); }));
    }
  }

  void check_energy_plot(const Plot& plot) const {
    std::vector<Numbers> expected{compute_energy_percentages(report_, settings_.channel_count)};
    if (settings_.is_ycbcr) expected.push_back(compute_energy_percentages(report_, 1));
    for (const Json& pin : pin_reports_)
      expected.push_back(compute_energy_percentages(pin, pin.at("singular_values").size()));
    if (!settings_.disabled_layers.empty())
      expected.push_back(make_single_value_column(settings_.rank, 100 * get("/energy_kept")));
    check_csv(plot, expected, 1e-6);
    check_marker(plot, settings_.rank, 100 * get("/energy_kept"));
    CHECK(plot.levels.at(0).y == scene_.number(kEnergy));
    check_displayed_numbers(plot.levels.at(0).label, {scene_.number(kEnergy) / 100});
  }

  void check_held_out_plot(const Plot& plot) const {
    REQUIRE(report_.contains("best_rank") == report_.at("ratings").contains("rmse"));
    REQUIRE(plot.series.empty() == !report_.contains("best_rank"));
    if (plot.series.empty()) return;
    const Numbers errors = get_report_numbers(report_.at("ratings").at("rmse_by_rank"));
    check_csv(plot, {errors});
    check_marker(plot, settings_.rank, get("/ratings/rmse"));
    CHECK(plot.levels.at(0).y == get("/ratings/baseline_rmse"));
    CHECK(get("/best_rank") == std::ranges::min_element(errors) - errors.begin() + 1);
    check_displayed_numbers(plot.marks.at(0).label, {get("/best_rank")});
    CHECK(plot.marks.at(0).y == std::ranges::min(errors));
  }

  void check_bases_plot(const Plot& plot) const {
    REQUIRE(plot.id == "bases");
    const auto storage_rank = static_cast<int>(settings_.list_layers(0).size());
    check_marker(plot, storage_rank, get("/psnr"));
    const std::vector<CsvColumn> columns = parse_plot_csv(plot);
    const std::size_t first_fixed = settings_.has_gaps ? 1 : 2;
    if (!settings_.has_gaps) {
      Numbers svd = get_report_numbers(report_.at("psnr_by_rank"));
      svd.resize(plot.x.size());
      check_csv_column(columns.at(1), svd);
    }
    const Numbers scores{get("/bases/dct"), get("/bases/fourier"), get("/bases/haar")};
    for (int rank = 1; rank <= std::ssize(plot.x); ++rank) {
      const int layer_count =
          settings_.is_ycbcr ? rank + 2 * settings_.chroma_rank : rank * settings_.channel_count;
      const int stored = layer_count * (settings_.height + settings_.width + 1);
      const Numbers expected = compute_basis_psnrs(arrays_, stored / settings_.channel_count);
      for (std::size_t basis = 0; basis < 3; ++basis) {
        CAPTURE(rank, basis);
        if (!std::isnan(expected[basis]))
          CHECK(is_same_psnr(columns.at(first_fixed + basis).values[rank - 1], expected[basis]));
        if (rank != storage_rank) continue;
        const std::size_t column = (settings_.is_thresholded ? columns.size() - 3 : first_fixed) + basis;
        CHECK(is_near(columns.at(column).values[rank - 1], scores[basis], 1e-4));
      }
    }
  }

  void check_rotations() const {
    const Numbers upright = compute_pooled_spectrum(compute_variant_report("rotate=0 turn=0"));
    const Numbers rotated = compute_pooled_spectrum(compute_variant_report("turn=0"));
    check_csv(stage_.plots.at(0),
              {compute_pooled_spectrum(compute_variant_report("rotate=0")), rotated, upright});
    check_captions(stage_.figures.at(1), {scene_.number(kRotate)}, {});
    check_captions(stage_.figures.at(2), {scene_.number(kTurn)}, {});
    double max_change = 0;
    for (std::size_t layer = 0; layer < upright.size(); ++layer)
      max_change = std::max(max_change, std::abs(rotated[layer] - upright[layer]));
    CHECK(is_near(get("/rotation_change") * upright[0], max_change, 1e-5 * upright[0]));
    Numbers sentence;
    if (scene_.number(kRotate) != 0) sentence = {scene_.number(kRotate), get("/rotation_change")};
    append_turn_numbers(sentence);
    check_displayed_numbers(stage_.sentence, sentence);
    REQUIRE(report_.at("sweep").contains("ranks") == !std::isinf(get("/psnr_input")));
    if (report_.at("sweep").contains("ranks")) check_sweep(report_.at("sweep"));
  }

  void check_sweep(const Json& sweep) const {
    const auto get_sparse_numbers = [&](const char* field) {
      Numbers numbers;
      for (const Json& value : sweep.at(field))
        numbers.push_back(value.is_null() ? NAN : value.get<double>());
      return numbers;
    };
    // The report omits the list if one gain is unavailable.
    const Numbers plotted_gains = parse_plot_csv(find_plot(stage_, "gain")).at(1).values;
    const bool has_gap = std::ranges::any_of(plotted_gains, [](double gain) { return std::isnan(gain); });
    CHECK((!has_gap || settings_.is_ycbcr));
    REQUIRE(sweep.contains("gains") == !has_gap);
    const Numbers gains = has_gap ? plotted_gains : get_report_numbers(sweep.at("gains"));
    const Numbers turn_gains = get_sparse_numbers("turn_gains");
    check_csv(find_plot(stage_, "gain"), {gains, turn_gains});
    check_csv(find_plot(stage_, "best-rank"),
              {get_report_numbers(sweep.at("ranks")), get_sparse_numbers("turn_ranks")});
    for (const auto& [index, is_turn] : {std::pair(0, false), std::pair(7, false), std::pair(12, true)}) {
      const double angle = sweep.at("angles").at(index);
      const Json best =
          compute_variant_report(printed("rank=best threshold=false layers-off= rotate=%g turn=%g",
                                         is_turn ? 0 : angle, is_turn ? angle : 0));
      const double psnr = get_report_number(best.at("psnr"));
      const double input_psnr = get_report_number(best.at("psnr_input"));
      CAPTURE(angle, psnr, input_psnr, gains[index]);
      const double gain = (is_turn ? turn_gains : gains)[index];
      const double expected = psnr == input_psnr ? 0 : psnr - input_psnr;
      CHECK((expected == -INFINITY ? std::isnan(gain) : is_near(gain, expected, 1e-2)));
      CHECK(sweep.at(is_turn ? "turn_ranks" : "ranks").at(index) == best.at("rank"));
    }
  }

  Scene scene_;
  Json report_;
  Stage stage_;
  const std::map<std::string, NpyArray>& arrays_;
  ExpectedSettings settings_;
  std::vector<Json> pin_reports_;
};

}  // namespace

TEST_CASE("the image lab's screen, report and arrays agree in random scenes", "[consistency][image]") {
  const int view = GENERATE(0, 1, 2, 3, 4, 5);
  const int color = GENERATE(0, 1, 2);
  const char* requested_count = std::getenv("SVDLAB_SCENES");
  const int scene_count = requested_count != nullptr ? std::stoi(requested_count) : 20;
  Random random(3 * view + color, Stream::kTests);
  // One session runs all scenes, so that a value left over from the previous scene is detected too.
  Rig rig("source=ring", true);
  for (int index = 0; index < scene_count; ++index) {
    const std::string scene = generate_scene(random) + " view=" + std::string(kViewChoices[view].value) +
                              " color=" + std::string(kColors[color].value);
    CAPTURE(scene);
    rig.set(scene);
    run_until_idle(rig);
    const std::map<std::string, NpyArray> arrays = export_arrays(rig);
    check_report_against_arrays(rig.session.scene(), rig.report(), arrays);
    ScreenChecker(rig, arrays).check_all();
  }
}

}  // namespace svdlab::image
