// Property test of the matrix lab. For seeded random matrices in every view and form, each displayed or
// copied number equals the report's, and the report equals a recomputation from the exported arrays.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/random.hpp"
#include "tests/engine/consistency.hpp"
#include "web/labs/matrix/model/matrix_model.hpp"

using namespace svdlab;
using Eigen::MatrixXd;

namespace {

constexpr int kFamilyCount = 7;
// Relative to σ₁, or to 1 for unit vectors.
constexpr double kTolerance = 1e-13;

// Every σ is either far above the bound of the numerical rank, or rounding error.
MatrixXd make_random_matrix(Random& random, int family, Index rows, Index columns) {
  const auto draw_integers = [&](Index row_count, Index column_count) -> MatrixXd {
    return (3 * random.gaussian_matrix(row_count, column_count)).array().round().cast<double>();
  };
  const Index side = std::min(rows, columns);
  MatrixXd a = random.gaussian_matrix(rows, columns).cast<double>();
  if (family == 0) return draw_integers(rows, columns);
  if (family == 1) {
    // Rank-deficient, or zero.
    const Index rank = random.below(side);
    const MatrixXd left = draw_integers(rows, rank);
    return left * draw_integers(rank, columns);
  }
  if (family == 2) {
    // Repeated singular values: rows of a reflection.
    const Eigen::VectorXd normal =
        random.gaussian_matrix(std::max(rows, columns), 1).cast<double>().normalized();
    return 3 * (MatrixXd::Identity(rows, columns) - 2 * normal.head(rows) * normal.head(columns).transpose());
  }
  if (family == 3) {
    // Graded, so that AᵀA loses the smallest singular values.
    for (Index j = 1; j < side; ++j) a.col(j) *= std::pow(1e-10, 1.0 * j / (side - 1.0));
    return a;
  }
  if (family == 4) return a * std::pow(10.0, random.below(25) - 12);
  if (family == 5) return (a * 2e4).array().round();
  return a;
}

std::string format_matrix(const MatrixXd& a) {
  std::string text;
  for (Index i = 0; i < a.rows(); ++i) {
    for (Index j = 0; j < a.cols(); ++j) text += printed("%.17g%s", a(i, j), j + 1 < a.cols() ? "," : ";");
  }
  text.pop_back();
  return text;
}

MatrixXd to_eigen(const Dense& a) { return Eigen::Map<const MatrixXd>(a.values.data(), a.rows, a.columns); }

MatrixXd to_eigen(const NpyArray& array) {
  return Eigen::Map<const MatrixXd>(array.values.data(), array.shape[0],
                                    array.shape.size() > 1 ? array.shape[1] : 1);
}

void check_matrices_near(const MatrixXd& actual, const MatrixXd& expected, double tolerance) {
  REQUIRE(actual.rows() == expected.rows());
  REQUIRE(actual.cols() == expected.cols());
  CHECK((actual - expected).cwiseAbs().maxCoeff<Eigen::PropagateNaN>() <= tolerance);
}

void check_orthonormal_columns(const MatrixXd& q) {
  check_matrices_near(q.transpose() * q, MatrixXd::Identity(q.cols(), q.cols()), kTolerance);
}

const matrix::Outcome& get_outcome(Rig& rig) {
  return *static_cast<matrix::MatrixModel&>(rig.session.model()).outcome();
}

// What a user can take away from one scene.
struct Exports {
  explicit Exports(Rig& rig) : report(rig.report()) {
    const std::map<std::string, NpyArray> arrays = export_arrays(rig);
    a = to_eigen(arrays.at("input"));
    u = to_eigen(arrays.at("u"));
    vt = to_eigen(arrays.at("vt"));
    s = arrays.at("s").values;
  }

  double get_number(const char* name) const { return get_report_number(report.at(name)); }
  int get_integer(const char* name) const { return report.at(name).get<int>(); }

  // The first `count` singular values on the diagonal of a `rows` × `columns` matrix.
  MatrixXd make_sigma(int count, Index rows, Index columns) const {
    MatrixXd sigma = MatrixXd::Zero(rows, columns);
    for (int i = 0; i < count; ++i) sigma(i, i) = s[i];
    return sigma;
  }

  MatrixXd truncate_to(int rank) const {
    return u.leftCols(rank) * make_sigma(rank, rank, rank) * vt.topRows(rank);
  }

  Json report;
  MatrixXd a;
  MatrixXd u;
  MatrixXd vt;
  std::vector<double> s;
};

void check_report(const Exports& exports, const MatrixXd& input, int requested_rank) {
  const auto& [report, a, u, vt, s] = exports;
  const int side = static_cast<int>(std::min(a.rows(), a.cols()));
  const double tolerance = kTolerance * s[0];
  check_matrices_near(a, input, 0);
  CHECK(report["rows"] == a.rows());
  CHECK(report["columns"] == a.cols());
  // Orthonormal vectors and sorted non-negative values whose product is A are the SVD, by definition.
  check_orthonormal_columns(u);
  check_orthonormal_columns(vt.transpose());
  check_matrices_near(exports.truncate_to(side), a, tolerance);
  CHECK(std::ranges::is_sorted(s, std::greater()));
  CHECK(s.back() >= 0);
  CHECK(get_report_numbers(report["singular_values"]) == s);

  const double rank_bound = std::max(a.rows(), a.cols()) * DBL_EPSILON * s[0];
  const auto numerical_rank = std::ranges::count_if(s, [&](double value) { return value > rank_bound; });
  const int rank = std::min(requested_rank, side);
  CHECK(report["numerical_rank"] == numerical_rank);
  CHECK(report["rank"] == rank);
  CHECK(is_near(exports.get_number("error"), (a - exports.truncate_to(rank)).norm(), tolerance));
  CHECK(is_near(exports.get_number("frobenius_norm"), a.norm(), tolerance));
  CHECK(exports.get_number("condition_number") == (numerical_rank < side ? INFINITY : s[0] / s.back()));
  for (const char* name : {"u_error", "v_error", "product_error"})
    CHECK(exports.get_number(name) <= kTolerance);
}

// The numbers of the summary sentence, in order. "Exactly" is +∞.
std::vector<double> list_sentence_numbers(const Exports& exports, std::string_view view,
                                          std::string_view form) {
  const auto& [report, a, u, vt, s] = exports;
  const double rank = exports.get_number("numerical_rank");
  const double k = exports.get_number("rank");
  const double error = exports.get_number("error");
  if (rank == 0) return {0};
  if (view == "sum")
    return k >= rank ? std::vector{rank, k} : std::vector{k, s[exports.get_integer("rank")], 2.0, error};
  if (view == "inverse")
    return rank == a.rows() && rank == a.cols() ? std::vector<double>() : std::vector{rank};
  if (view == "geometry" && a.rows() == 2 && a.cols() == 2) return {s[0], rank > 1 ? s[1] : 0};
  if (view == "geometry") return {2, 2, 1.0 * a.rows(), 1.0 * a.cols()};
  if (view == "steps" && std::max(a.rows(), a.cols()) > matrix::kMostStepsSide)
    return {matrix::kMostStepsSide};
  if (view == "factors" && form == "compact") return {rank, rank, INFINITY};
  if (view == "factors" && form == "truncated")
    return k >= rank ? std::vector<double>{k, rank, INFINITY} : std::vector{k, error};
  return rank < a.cols() ? std::vector{rank, s[0]} : std::vector{rank, s[0], s.back()};
}

void check_facts(const Exports& exports, const matrix::Summary& summary) {
  const auto list_error = [&](const char* name) {
    return std::vector{exports.get_number(name) == 0 ? INFINITY : exports.get_number(name)};
  };
  const double condition = exports.get_number("condition_number");
  const MatrixXd magnitudes = exports.a.cwiseAbs();
  const std::map<std::string, std::vector<double>> expected{
      {"Rank", {exports.get_number("numerical_rank")}},
      {"Condition number", std::isinf(condition) ? std::vector<double>() : std::vector{condition}},
      {"2-norm and Frobenius norm", {exports.s[0], exports.get_number("frobenius_norm")}},
      {"1-norm and ∞-norm", {magnitudes.colwise().sum().maxCoeff(), magnitudes.rowwise().sum().maxCoeff()}},
      {"UᵀU = I", list_error("u_error")},
      {"VᵀV = I", list_error("v_error")},
      {"UΣVᵀ = A, relative to σ₁", list_error("product_error")}};
  const std::vector<matrix::Fact> facts = matrix::list_facts(summary);
  CHECK(facts.size() == expected.size());
  for (const auto& [name, value] : facts) check_displayed_numbers(value, expected.at(name));
}

void check_plot(const Exports& exports, const Plot& plot, bool has_cursor) {
  const std::vector<CsvColumn> columns = parse_plot_csv(plot);
  REQUIRE(columns.size() == 2);
  check_csv_column(columns[0], counting(exports.s.size()));
  check_csv_column(columns[1], exports.s);
  CHECK(plot.cursor == (has_cursor ? std::optional(exports.get_number("rank")) : std::nullopt));
  CHECK(plot.cursor.value_or(1) >= plot.x_axis.min);
  CHECK(plot.cursor.value_or(1) <= plot.x_axis.max);
}

// The number of singular values that the derivation's Σ holds, or of pairs that a form keeps.
int count_nonzero_diagonal(const Dense& sigma) {
  return static_cast<int>((to_eigen(sigma).diagonal().array() != 0).count());
}

// Checks a displayed U or V, which in the full form has more columns than the exported one.
void check_vectors(const MatrixXd& displayed, const MatrixXd& exported, Index column_count) {
  REQUIRE(displayed.cols() == column_count);
  check_orthonormal_columns(displayed);
  const Index shared_count = std::min(column_count, exported.cols());
  check_matrices_near(displayed.leftCols(shared_count), exported.leftCols(shared_count), kTolerance);
}

// `pair_count` is empty for the full form. `sigma_count` singular values are displayed as nonzero.
void check_term(const Exports& exports, const Term& term, std::optional<int> pair_count, int sigma_count) {
  CAPTURE(term.title);
  const auto& [report, a, u, vt, s] = exports;
  const MatrixXd displayed = to_eigen(term.grid->numbers);
  const int k = exports.get_integer("rank");
  const int rank = exports.get_integer("numerical_rank");
  const double tolerance = kTolerance * s[0];
  CHECK(term.grid->largest == displayed.cwiseAbs().maxCoeff());
  if (term.title == "A") {
    check_matrices_near(displayed, a, 0);
  } else if (term.title == "U") {
    check_vectors(displayed, u, pair_count.value_or(a.rows()));
  } else if (term.title == "V" || term.title == "Vᵀ") {
    check_vectors(term.title == "V" ? displayed : displayed.transpose(), vt.transpose(),
                  pair_count.value_or(a.cols()));
  } else if (term.title == "Σ") {
    check_matrices_near(
        displayed,
        exports.make_sigma(sigma_count, pair_count.value_or(a.rows()), pair_count.value_or(a.cols())), 0);
  } else if (term.title == "AᵀA") {
    check_matrices_near(displayed, a.transpose() * a, tolerance * s[0]);
  } else if (term.title == "Avᵢ") {
    check_matrices_near(displayed, a * vt.topRows(sigma_count).transpose(), tolerance);
  } else if (term.title == "uᵢ") {
    check_vectors(displayed, u, sigma_count);
  } else if (term.title == "Left out") {
    check_matrices_near(displayed, a - exports.truncate_to(k), tolerance);
    if (exports.get_number("error") == 0) CHECK(term.grid->largest == 0);
  } else if (term.title == "A⁺") {
    MatrixXd inverse = MatrixXd::Zero(a.cols(), a.rows());
    for (int i = 0; i < rank; ++i) inverse += vt.row(i).transpose() * u.col(i).transpose() / s[i];
    check_matrices_near(displayed, inverse, kTolerance * inverse.norm());
  } else {
    CHECK(term.title == "A" + subscript(pair_count.value_or(k)));
    check_matrices_near(displayed, exports.truncate_to(pair_count.value_or(k)), tolerance);
  }
}

void check_steps(const Exports& exports, const std::vector<matrix::Section>& steps, int found_count) {
  const std::vector<double>& s = exports.s;
  const double row_count = exports.get_number("rows");
  const bool has_lost_values = found_count < exports.get_integer("numerical_rank");
  // Each text starts with the number of its step.
  std::vector<std::vector<double>> expected{{1}, {2}, {3}};
  for (int i = 0; i < exports.a.cols(); ++i) expected[1].push_back(i < found_count ? s[i] * s[i] : 0);
  for (int i = 0; i < std::ssize(s); ++i) expected[2].push_back(i < found_count ? s[i] : 0);
  if (has_lost_values) {
    CHECK(s[found_count] < 1e-7 * s[0]);
    expected.push_back({s[found_count], 16});
  }
  double step_number = 3;
  if (found_count > 0) expected.push_back({++step_number});
  if (found_count < row_count) expected.push_back({++step_number, row_count, 1.0 * found_count, 1});
  expected.push_back({++step_number});
  REQUIRE(steps.size() == expected.size());
  for (std::size_t index = 0; index < steps.size(); ++index)
    check_displayed_numbers(steps[index].text, expected[index]);
  CHECK(steps.back().terms[1].sign == (has_lost_values ? "≈" : "="));
}

// Parses copied source into its matrices, by name.
std::map<std::string, Dense> parse_source(const std::string& source) {
  std::string marked = replaced(source, "\\quad\n", "");
  for (const char* ending : {"\\end{bmatrix}\n", "])\n", "];\n"})
    marked = replaced(marked, ending, printed("%s@", ending));
  std::map<std::string, Dense> matrices;
  for (const std::string_view statement : split(marked, '@')) {
    if (statement.empty()) continue;
    const std::size_t equals_index = statement.find(" = ");
    const Checked<Entries> entries = read_notation(statement.substr(equals_index + 3));
    REQUIRE(entries.has_value());
    CHECK(matrices.emplace(statement.substr(0, equals_index), evaluate_all(*entries)).second);
  }
  return matrices;
}

// `displayed` may repeat a matrix, which is copied once.
void check_copies(const matrix::Outcome& outcome, const std::vector<Term>& displayed) {
  std::map<std::string, std::pair<std::string, std::string>> names{
      {"A", {"A", "A"}},       {"U", {"U", "U"}},         {"V", {"V", "V"}},
      {"Σ", {"S", "\\Sigma"}}, {"Vᵀ", {"Vt", "V^\\top"}}, {"AᵀA", {"AtA", "A^\\top A"}},
      {"Avᵢ", {"Av", "Av_i"}}, {"uᵢ", {"u", "u_i"}},      {"A⁺", {"A_pinv", "A^+"}},
      {"Left out", {"E", "E"}}};
  for (const int k : {0, outcome.rank}) names["A" + subscript(k)] = {printed("A%d", k), printed("A_{%d}", k)};
  using enum matrix::Language;
  for (const matrix::Language language : {kLatex, kNumpy, kMatlab}) {
    const std::string source = matrix::source_text(outcome.collect_displayed_terms(), language);
    CAPTURE(source);
    const std::map<std::string, Dense> copies = parse_source(source);
    for (const Term& term : displayed) {
      const auto& [variable, latex_name] = names.at(term.title);
      const Dense& copy = copies.at(language == kLatex ? latex_name : variable);
      const Dense& entries = term.grid->numbers;
      REQUIRE(copy.rows == entries.rows);
      // LaTeX has four significant digits, and the whole part of a number below 1e6, as the screen has.
      const auto is_copy_of = [&](double actual, double expected) {
        if (language != kLatex) return actual == expected;
        const double tolerance = 5.001e-4 * std::abs(expected);
        return is_near(actual, expected, std::abs(expected) < 1e6 ? std::min(tolerance, 0.5) : tolerance);
      };
      CHECK(std::ranges::equal(copy.values, entries.values, is_copy_of));
    }
  }
}

void check_view(Rig& rig, const Exports& exports, std::string_view view, std::string_view form) {
  const matrix::Outcome& outcome = get_outcome(rig);
  const Stage stage = rig.session.model().stage();
  const int rank = exports.get_integer("numerical_rank");
  const bool is_truncated = view == "factors" && form == "truncated";
  check_displayed_numbers(stage.sentence, list_sentence_numbers(exports, view, form));
  check_facts(exports, *outcome.summary);
  check_plot(exports, stage.plots.at(0), is_truncated || view == "sum");

  std::optional<int> pair_count;
  if (view == "factors" && form != "full") pair_count = is_truncated ? exports.get_integer("rank") : rank;
  int sigma_count = std::min(rank, pair_count.value_or(rank));
  std::vector<Term> displayed = outcome.terms;
  if (view == "steps" && std::max(exports.a.rows(), exports.a.cols()) <= matrix::kMostStepsSide) {
    REQUIRE(!outcome.steps.empty());
    sigma_count = count_nonzero_diagonal(outcome.steps.back().terms.at(2).grid->numbers);
    check_steps(exports, outcome.steps, sigma_count);
    for (const matrix::Section& step : outcome.steps) displayed.append_range(step.terms);
  } else if (view == "factors") {
    CHECK(displayed.at(1).sign == (sigma_count < rank ? "≈" : "="));
  }
  for (const Term& term : displayed) check_term(exports, term, pair_count, sigma_count);
  check_copies(outcome, displayed);
}

std::map<std::string, Dense> copy_matrices(Rig& rig) {
  return parse_source(
      matrix::source_text(get_outcome(rig).collect_displayed_terms(), matrix::Language::kNumpy));
}

}  // namespace

TEST_CASE("The matrix lab's screen, copies, report and arrays agree for random matrices") {
  constexpr std::pair<const char*, const char*> kViews[]{
      {"factors", "full"},    {"factors", "compact"},    {"factors", "truncated"}, {"sum", "full"},
      {"steps", "truncated"}, {"geometry", "truncated"}, {"inverse", "compact"}};
  Rig rig("lab=matrix");
  for (int seed = 0; seed < 12 * kFamilyCount; ++seed) {
    Random random(seed, Stream::kTests);
    // Each family has a 2 × 2 matrix for the geometry, and one that is large enough to go to a worker.
    const int round = seed / kFamilyCount;
    Index rows = round == 0 ? 2 : 1 + random.below(matrix::kMostStepsSide);
    Index columns = round == 0 ? 2 : 1 + random.below(matrix::kMostStepsSide);
    if (round == 1) (seed % 2 == 0 ? rows : columns) += matrix::kSmallSide;
    const MatrixXd input = make_random_matrix(random, seed % kFamilyCount, rows, columns);
    const int rank = static_cast<int>(random.below(std::min(rows, columns) + 2));
    const std::string scene = printed("rank=%d matrix=", rank) + format_matrix(input);
    CAPTURE(seed, scene);
    rig.set(scene);
    const Exports exports(rig);
    check_report(exports, input, rank);
    for (const auto& [view, form] : kViews) {
      CAPTURE(view, form);
      rig.set(printed("view=%s form=%s", view, form));
      CHECK(rig.report() == exports.report);
      check_view(rig, exports, view, form);
    }
  }
}

TEST_CASE("By hand copies the same U and Vᵀ as Factors, including the vectors that complete the bases") {
  for (const Choice& preset : matrix::kSources) {
    CAPTURE(preset.value);
    Rig rig("lab=matrix source=" + std::string(preset.value));
    const std::map<std::string, Dense> factors = copy_matrices(rig);
    rig.set("view=steps");
    const std::map<std::string, Dense> steps = copy_matrices(rig);
    CHECK(steps.size() == 8);
    for (const char* name : {"A", "U", "Vt"}) CHECK(steps.at(name).values == factors.at(name).values);
  }
}

TEST_CASE("Geometry copies only A while it hides the factors") {
  Rig rig("lab=matrix source=stretch view=geometry applied=0");
  CHECK(copy_matrices(rig).size() == 1);
  rig.set("applied=1");
  CHECK(copy_matrices(rig).size() == 4);
}
