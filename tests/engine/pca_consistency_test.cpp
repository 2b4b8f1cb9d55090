// Over random scenes of the PCA lab: every displayed number equals the report's, and the report equals a
// recomputation from the input and the exported arrays.
#include <numbers>
#include <numeric>

#include "core/random.hpp"
#include "tests/engine/pca_fixture.hpp"
#include "web/labs/pca/model/captions.hpp"

using namespace svdlab;
using namespace svdlab::pca;
using Eigen::MatrixXd;

namespace {

int draw_integer(Random& random, int min, int max) {
  return min + static_cast<int>(random.below(max - min + 1));
}

enum class ValueType { kBytes, kReals, kLargeMean, kIllScaled, kLowRank, kConstant, kCount };

// A sample in each column.
MatrixXd make_random_values(Random& random, const DatasetShape& shape, ValueType type) {
  const int factor_count = type == ValueType::kLowRank ? draw_integer(random, 1, 3) : shape.columns;
  MatrixXd factors = random.gaussian_matrix(factor_count, shape.rows).cast<double>();
  for (int j = 0; j < factor_count; ++j) factors.row(j) /= j + 1;
  MatrixXd values = random.gaussian_matrix(shape.columns, factor_count).cast<double>().lazyProduct(factors);
  if (type == ValueType::kBytes) values = (100 + 30 * values.array()).round().max(0).min(255);
  if (type == ValueType::kLargeMean) values.array() += 1e4;
  if (type == ValueType::kIllScaled) values.row(random.below(shape.columns)) *= 1e9;
  if (type == ValueType::kConstant) values.setConstant(draw_integer(random, 0, 1) * 2.5);
  return values;
}

Bytes make_random_dataset(Random& random, bool has_pictures) {
  const auto type = static_cast<ValueType>(random.below(static_cast<int>(ValueType::kCount)));
  DatasetShape shape{.rows = draw_integer(random, 2, 30),
                     .columns = draw_integer(random, 1, 20),
                     .in_bytes = type == ValueType::kBytes ? 1 : 0};
  if (has_pictures) {
    shape.width = draw_integer(random, 1, 4);
    shape.height = draw_integer(random, 1, 4);
    shape.channels = draw_integer(random, 0, 1) * 2 + 1;
    shape.columns = shape.width * shape.height * shape.channels;
  }
  std::vector<std::int32_t> sample_numbers;
  if (random.below(3) == 0) {
    shape.rows_left_out = draw_integer(random, 1, 3);
    const int first_missing_row = draw_integer(random, 0, shape.rows);
    for (int i = 0; i < shape.rows; ++i)
      sample_numbers.push_back(i + 1 + (i >= first_missing_row ? shape.rows_left_out : 0));
  }
  const MatrixXd values = make_random_values(random, shape, type);
  const std::vector<double> reals(values.data(), values.data() + values.size());
  const Bytes bytes = shape.in_bytes != 0 ? Bytes(reals.begin(), reals.end()) : Bytes();
  return encode_dataset(shape, std::array{shape.in_bytes != 0 ? bytes_of(bytes) : bytes_of(reals)}, {}, {},
                        sample_numbers);
}

std::string make_random_scene(Random& random, Subject subject, std::string_view view) {
  const auto choose = [&](const std::vector<std::string>& options) {
    return " " + options[random.below(std::ssize(options))];
  };
  std::string scene = "view=" + std::string(view) + printed(" seed=%d", draw_integer(random, 1, 99));
  scene += choose({"center=true", "center=true", "center=false"});
  scene += choose({"scale=false", "scale=false", "scale=true"});
  scene += choose({"components=auto", "components=1", "components=3", "components=7", "components=4096"});
  scene += choose({"groups=label", "groups=cluster"});
  scene += choose({"noise-level=0", "noise-level=5", "noise-level=80"});
  scene += choose({"pc1=0", "pc1=1.5", "pc6=-2"});
  scene += printed(" first=%d", draw_integer(random, 1, 30));
  if (subject != Subject::kCloud) return scene + " source=birds";
  scene += choose({"shift-x=0", "shift-x=4", "shift-y=-7"});
  scene += choose({"unit=1", "unit=0.1", "unit=10"});
  return scene + choose({"count=3", "count=40", "correlation=-0.3", "correlation=1", "points=1,2;2,4;3,6",
                         "points=1,1;1,1", "points=1e9,1;-3e8,2;5e8,-4"});
}

MatrixXd convert_to_matrix(const NpyArray& array) {
  return MatrixXd::Map(array.values.data(), array.shape[0], array.shape.size() > 1 ? array.shape[1] : 1);
}

// The input with a sample in each row, and the exported arrays.
struct Arrays {
  explicit Arrays(PcaFixture& fixture) {
    const auto exported = export_arrays(fixture.rig);
    const Dataset& data = fixture.get_result().data;
    input = MatrixXd::NullaryExpr(data.rows, data.columns, [&](Index i, Index j) { return data.at(i, j); });
    scores = convert_to_matrix(exported.at("scores"));
    components = convert_to_matrix(exported.at("components"));
    mean = convert_to_matrix(exported.at("mean")).transpose();
    scale = convert_to_matrix(exported.at("scale")).transpose();
  }

  MatrixXd standardize_values(const MatrixXd& values, bool subtracts_mean = true) const {
    return (values.rowwise() - (subtracts_mean ? 1.0 : 0.0) * mean).array().rowwise() / scale.array();
  }

  MatrixXd project_values(const MatrixXd& values, bool subtracts_mean = true) const {
    const MatrixXd weights = standardize_values(values, subtracts_mean).lazyProduct(components.transpose());
    const MatrixXd scaled = weights.lazyProduct(components).array().rowwise() * scale.array();
    return scaled.rowwise() + (subtracts_mean ? 1.0 : 0.0) * mean;
  }

  MatrixXd input;
  MatrixXd scores;
  MatrixXd components;
  Eigen::RowVectorXd mean;
  Eigen::RowVectorXd scale;
};

void check_variances(const Json& report, const Arrays& arrays) {
  const std::vector<double> variances = get_report_numbers(report["explained_variance"]);
  const std::vector<double> ratios = get_report_numbers(report["explained_variance_ratio"]);
  const MatrixXd z = arrays.standardize_values(arrays.input);
  const double total = z.squaredNorm();
  CHECK(report["samples"] == arrays.scores.rows());
  CHECK(report["features"] == arrays.components.cols());
  REQUIRE(report["components"] == arrays.scores.cols());
  for (Index j = 0; j < arrays.scores.cols(); ++j) {
    CAPTURE(j);
    const double squared_norm = arrays.scores.col(j).squaredNorm();
    // A component without variance has scores of the size of float's rounding error.
    const double rounding_error = (ratios[j] < 1e-14 ? 1e-12 : 0) * total;
    CHECK(is_near(variances[j] * (z.rows() - 1), squared_norm, 1e-4 * squared_norm + rounding_error));
    CHECK(is_near(ratios[j] * total, squared_norm, 1e-4 * squared_norm + rounding_error));
  }
  CHECK((z.lazyProduct(arrays.components.transpose()) - arrays.scores).norm() <= 1e-6 * z.norm());
  CHECK(is_near(report["variance_kept"], total > 0 ? arrays.scores.squaredNorm() / total : 0, 1e-5));
  for (const int level : kVarianceLevels) {
    const int count = report["components_for"][number_text(level)];
    const double previous_sum = std::accumulate(ratios.begin(), ratios.begin() + count - 1, 0.0);
    CHECK(previous_sum < level / 100.0);
    CHECK((total == 0 || previous_sum + ratios[count - 1] >= level / 100.0));
  }
}

void check_stored_count(const Json& report, const Arrays& arrays, const Scene& scene) {
  CHECK(report["numbers_stored"] == arrays.scores.size() + arrays.components.size() +
                                        (scene.flag(kCenter) ? arrays.mean.size() : 0) +
                                        (scene.flag(kScale) ? arrays.scale.size() : 0));
}

// The first axis of a 2 × 2 scatter matrix is at half the angle of (Sxx − Syy, 2·Sxy).
void check_axis_angle(const Json& report, const Arrays& arrays) {
  const MatrixXd plain = arrays.standardize_values(arrays.input, false);
  const MatrixXd centered = plain.rowwise() - plain.colwise().mean();
  REQUIRE(report.contains("axis_angle") == (centered.norm() > 1e-12));
  if (!report.contains("axis_angle")) return;
  const auto compute_direction = [](const MatrixXd& z) {
    return std::atan2(2 * z.col(0).dot(z.col(1)), z.col(0).squaredNorm() - z.col(1).squaredNorm()) / 2;
  };
  const double angle =
      std::remainder(compute_direction(plain) - compute_direction(centered), std::numbers::pi);
  CHECK(is_near(report["axis_angle"], std::abs(angle) * 180 / std::numbers::pi, 1e-3));
}

void check_psnrs(const Json& report, const Arrays& arrays, const Outcome& result) {
  const int count = std::min(kShownPictures, result.data.rows);
  int first = 0;
  while (first + count < result.data.rows &&
         result.data.get_sample_number(first) < result.scene.integer(kFirst))
    ++first;
  const MatrixXd originals = arrays.input.middleRows(first, count);
  const double range = result.data.in_bytes != 0 && arrays.input.maxCoeff() > 64
                           ? 255
                           : arrays.input.maxCoeff() - arrays.input.minCoeff();
  std::vector<MatrixXd> rows;
  MatrixXd input = originals;
  if (result.view() == View::kDenoise) {
    Random random(result.scene.integer(kSeed), Stream::kPcaNoise);
    const MatrixXd noise = random.gaussian_matrix(input.cols(), count).cast<double>().transpose();
    input += result.scene.number(kNoiseLevel) / 255 * range * noise;
    rows.push_back(input);
  }
  rows.push_back(arrays.project_values(input));
  if (result.view() == View::kMistake) rows.push_back(arrays.project_values(input, false));

  const std::vector<double> psnrs = get_report_numbers(report["psnr"]);
  REQUIRE(psnrs.size() == rows.size());
  const double peak = range > 0 ? range : 1;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    CAPTURE(i, psnrs[i]);
    const double error = (rows[i] - originals).norm();
    const double reported_error = peak * std::sqrt(originals.size()) * std::pow(10, -psnrs[i] / 20);
    const bool is_mistake = result.view() == View::kMistake && i == 1;
    const double norm = is_mistake ? arrays.input.norm() : (arrays.input.rowwise() - arrays.mean).norm();
    // An exact truncation drops at most min(n, d) singular values, each at most 1e-5·σ₁.
    const double tolerance = std::isinf(psnrs[i]) ? 1e-5 * std::sqrt(result.components()) : 1e-6;
    CHECK(is_near(reported_error, error, 1e-4 * error + tolerance * norm));
  }
  const bool has_noise = input != originals;
  if (report["variance_kept"] == 1 && !has_noise)
    CHECK(std::isinf(psnrs[result.view() == View::kDenoise ? 1 : 0]));
}

std::vector<double> get_sentence_numbers(const Json& report, const Outcome& result,
                                         const std::string& sentence) {
  const std::vector<double> ratios = get_report_numbers(report["explained_variance_ratio"]);
  const double kept_count = report["components"];
  std::vector<double> kept_clause{kept_count, 1.0 * ratios.size(), report["variance_kept"].get<double>()};
  if (ratios[0] == 0) return {};
  if (result.subject == Subject::kTable) return kept_clause;
  if (result.subject == Subject::kCloud) {
    const double angle = report.value("axis_angle", 0.0);
    return angle > 0.5 ? std::vector{ratios[0], angle} : std::vector{ratios[0]};
  }
  if (result.view() == View::kCompose) return {};
  if (result.view() == View::kComponents) return kept_clause;
  if (result.view() == View::kRebuild || result.view() == View::kScores) {
    const double value_count = report["samples"].get<double>() * report["features"].get<double>();
    kept_clause.push_back(report["numbers_stored"].get<double>() / value_count);
    return kept_clause;
  }
  const std::vector<double> psnrs = get_report_numbers(report["psnr"]);
  const double gain = psnrs[0] == psnrs[1] ? 0 : psnrs[1] - psnrs[0];
  if (result.view() == View::kMistake) {
    CHECK(sentence.contains("gain") == (std::isfinite(gain) && gain >= 0.05));
    CHECK(sentence.contains("costs") == (std::isfinite(gain) && gain <= -1));
    return sentence.contains("dB") ? std::vector{std::abs(gain)} : std::vector<double>();
  }
  if (std::isinf(psnrs[0])) return {};
  CHECK(sentence.contains("further") == (gain <= -0.05));
  std::vector<double> numbers{report["features"].get<double>(), kept_count};
  if (std::abs(gain) >= 0.05) numbers.push_back(std::abs(gain));
  return numbers;
}

std::vector<double> get_note_numbers(const Json& report, const Outcome& result) {
  if (result.subject == Subject::kCloud) return {};
  std::vector<double> numbers{report["samples"].get<double>()};
  if (result.subject == Subject::kTable) {
    numbers.push_back(report["features"]);
  } else {
    numbers.insert(numbers.end(), {1.0 * result.data.height, 1.0 * result.data.width});
    if (result.data.channels == 3) numbers.push_back(3);
    if (result.view() != View::kCompose && report["variance_kept"] > 0) {
      numbers.insert(numbers.end(), {90, 95, 0.99});
      for (const char* level : {"90", "95", "99"}) numbers.push_back(report["components_for"][level]);
    }
  }
  if (report["rows_left_out"] > 0) numbers.push_back(report["rows_left_out"]);
  return numbers;
}

void check_captions(const Json& report, const Outcome& result) {
  const std::vector<double> ratios = get_report_numbers(report["explained_variance_ratio"]);
  for (int j = 0; j < std::ssize(ratios); ++j)
    check_displayed_numbers(format_component_label(result, j), {j + 1.0, ratios[j]});
  if (!report.contains("psnr")) return;
  const std::vector<double> psnrs = get_report_numbers(report["psnr"]);
  const std::vector<Figure> captions = make_row_captions(result);
  REQUIRE(captions.size() == psnrs.size() + 1);
  CHECK(captions[0].detail.empty());
  for (std::size_t i = 0; i < psnrs.size(); ++i) {
    check_displayed_numbers(captions[i + 1].detail, {psnrs[i]});
    check_displayed_numbers_among(captions[i + 1].title, {report["components"].get<double>()});
  }
}

void check_plots(const Json& report, const Stage& stage) {
  std::vector<double> percentages = get_report_numbers(report["explained_variance_ratio"]);
  for (double& value : percentages) value *= 100;
  const Plot& cumulative = stage.plots.at(0);
  const Plot& scree = stage.plots.at(1);
  const int kept_count = report["components"];
  check_csv_column(parse_plot_csv(scree).at(1), percentages);
  CHECK(scree.cursor == kept_count);
  CHECK(get_cursor_marker_y(scree) == percentages[kept_count - 1]);
  std::partial_sum(percentages.begin(), percentages.end(), percentages.begin());
  check_csv_column(parse_plot_csv(cumulative).at(1), percentages);
  CHECK(cumulative.cursor == kept_count);
  CHECK(get_cursor_marker_y(cumulative) == 100 * report["variance_kept"].get<double>());
  CHECK(cumulative.marks.size() == (percentages[0] > 0 ? 3 : 0));
  for (const Mark& mark : cumulative.marks) {
    CHECK(report["components_for"][mark.label.substr(0, 2)] == mark.x);
    CHECK(is_near(mark.y, percentages.at(static_cast<std::size_t>(mark.x) - 1), 1e-9));
  }
}

void check_csv_values(const CsvRows& rows, const MatrixXd& expected) {
  REQUIRE(std::ssize(rows) == expected.rows() + 1);
  MatrixXd actual(expected.rows(), expected.cols());
  for (Index i = 0; i < expected.rows(); ++i) {
    REQUIRE(std::ssize(rows[i + 1]) == expected.cols() + 1);
    for (Index j = 0; j < expected.cols(); ++j)
      actual(i, j) = std::strtod(rows[i + 1][j + 1].c_str(), nullptr);
  }
  CHECK(((actual - expected).array().abs() <= 1e-6 * expected.array().abs()).all());
}

void check_csv_exports(PcaFixture& fixture, const Arrays& arrays) {
  check_csv_values(fixture.export_csv(Export::kComponents), arrays.components.transpose());
  const CsvRows rows = fixture.export_csv(Export::kScores);
  check_csv_values(rows, arrays.scores);
  const Dataset& data = fixture.get_result().data;
  for (int i = 0; i < data.rows; ++i)
    check_displayed_numbers(format_sample_label(data, i), {std::stod(rows[i + 1][0])});
}

// The scatter of scores, and the heat maps of loadings and covariances.
void check_figures(const Outcome& result, const Arrays& arrays) {
  for (Index j = 0; result.scores && j < std::min<Index>(3, arrays.scores.cols()); ++j) {
    const auto plotted = Matrix::Map(result.scores->data(), 3, result.data.rows).row(j).cast<double>();
    CHECK((plotted.transpose() - arrays.scores.col(j)).norm() <= 1e-6 * arrays.scores.col(j).norm());
  }
  if (result.subject == Subject::kPictures) return;
  const auto view_matrix = [](const Dense& a) { return MatrixXd::Map(a.values.data(), a.rows, a.columns); };
  const Index count = std::min<Index>(kMostLoadings, arrays.components.rows());
  CHECK(view_matrix(result.fit->loadings).leftCols(count) == arrays.components.topRows(count).transpose());
  const MatrixXd z = arrays.standardize_values(arrays.input);
  const MatrixXd moments = z.transpose().lazyProduct(z) / (z.rows() - 1);
  const Eigen::VectorXd deviations = moments.diagonal().cwiseSqrt();
  const MatrixXd tolerance = 1e-9 * deviations.lazyProduct(deviations.transpose());
  CHECK(((view_matrix(result.fit->moments) - moments).array().abs() <= tolerance.array()).all());
}

void check_scene(const std::string& scene, const Bytes& dataset) {
  CAPTURE(scene);
  PcaFixture fixture(scene, dataset);
  const Json report = fixture.rig.report();
  const Arrays arrays(fixture);
  const Outcome& result = fixture.get_result();
  const Stage stage = fixture.get_model().stage();
  CAPTURE(stage.sentence, stage.note);

  check_variances(report, arrays);
  check_stored_count(report, arrays, result.scene);
  if (result.subject == Subject::kCloud) check_axis_angle(report, arrays);
  const bool has_psnr =
      result.subject == Subject::kPictures &&
      std::ranges::contains(std::array{View::kRebuild, View::kDenoise, View::kMistake}, result.view());
  REQUIRE(report.contains("psnr") == has_psnr);
  if (has_psnr) check_psnrs(report, arrays, result);

  check_displayed_numbers(stage.sentence, get_sentence_numbers(report, result, stage.sentence));
  check_displayed_numbers(stage.note, get_note_numbers(report, result));
  check_captions(report, result);
  check_plots(report, stage);
  check_figures(result, arrays);
  check_csv_exports(fixture, arrays);
}

}  // namespace

TEST_CASE("The PCA lab's screen, report and exports agree for points and tables", "[pca][consistency]") {
  Random random(1, Stream::kTests);
  for (int trial = 0; trial < 200; ++trial) {
    CAPTURE(trial);
    const Bytes dataset = make_random_dataset(random, false);
    check_scene(make_random_scene(random, trial % 2 == 0 ? Subject::kCloud : Subject::kTable, "rebuild"),
                dataset);
  }
}

TEST_CASE("The PCA lab's screen, report and exports agree in every view of pictures", "[pca][consistency]") {
  Random random(2, Stream::kTests);
  for (int trial = 0; trial < 80; ++trial) {
    for (const Choice& view : kViews) {
      CAPTURE(trial);
      const Bytes dataset = make_random_dataset(random, true);
      check_scene(make_random_scene(random, Subject::kPictures, view.value), dataset);
    }
  }
}
