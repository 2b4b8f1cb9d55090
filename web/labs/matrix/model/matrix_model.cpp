#include "web/labs/matrix/model/matrix_model.hpp"

#include <algorithm>

#include "core/dense/jacobi.hpp"

namespace svdlab::matrix {
namespace {

// Larger matrices belong in files, not in links.
constexpr std::size_t kLongestText = 500'000, kMostTypedSide = 256;
// The image lab's first lanes keep their decompositions.
constexpr int kLane = 2;

// Empty if the matrix is a file's.
std::string_view typed_text(const Scene& scene) {
  const std::size_t preset = scene.choice(kSource);
  if (!scene.text(kMatrix).empty() || !scene.text(kUrl).empty() || preset == std::size(kPresets))
    return scene.text(kMatrix);
  return kPresets[preset].entries;
}

// Returns whether the data is here.
bool find_data(Outcome& outcome, Jobs& jobs) {
  if (Checked<Entries> entries = read_notation(typed_text(outcome.scene))) {
    const Dense by_rows = transposed(evaluate_all(*entries));
    outcome.data = std::make_shared<Bytes>(encode_dataset({.rows = by_rows.columns, .columns = by_rows.rows},
                                                          std::array{bytes_of(by_rows.values)}, {}, {}));
    outcome.name = make_content_name(*outcome.data);
    outcome.entries = std::move(*entries);
  } else {
    outcome.name = get_data_names(outcome.scene).front();
    outcome.data = jobs.data(outcome.name);
  }
  return outcome.data != nullptr;
}

Placement place(const Outcome& outcome) { return {kLane, Priority::kNow, {outcome.data}}; }

// Returns whether they are all here.
bool ask_terms(Outcome& outcome, Jobs& jobs) {
  const auto add = [&](const char* sign, const std::string& title, Part part, int pairs) {
    outcome.terms.push_back({sign, title,
                             outcome.small ? std::make_shared<Grid>(outcome.small->grid(part, pairs))
                                           : jobs.get(GridJob{outcome.name, part, pairs}, place(outcome))});
  };
  const int k = outcome.rank, rank = outcome.summary->rank;
  add("", "A", Part::kInput, 0);
  if (outcome.view() == View::kSum) {
    add("=", "A" + subscript(k), Part::kSum, k);
    add("+", "Left out", Part::kRest, k);
  } else if (outcome.view() == View::kInverse) {
    add("", "A⁺", Part::kInverse, rank);
  } else if (outcome.view() != View::kSteps) {
    const Form form = outcome.view() == View::kGeometry ? Form::kFull : outcome.scene.choice<Form>(kForm);
    const int pairs = form == Form::kFull ? kFullForm : form == Form::kCompact ? rank : k;
    const char* sign = form == Form::kTruncated && pairs < rank ? "≈" : "=";
    if (pairs == 0) {
      // The factors are empty, so their product, the zero matrix, is displayed instead.
      add(sign, "A" + subscript(0), Part::kSum, 0);
    } else {
      add(sign, "U", Part::kU, pairs);
      add("·", "Σ", Part::kSigma, pairs);
      add("·", "Vᵀ", Part::kVt, pairs);
    }
  }
  return std::ranges::all_of(outcome.terms, [](const Term& term) { return term.grid != nullptr; });
}

Plot spectrum_plot(const Outcome& outcome) {
  const Summary& summary = *outcome.summary;
  Plot plot{.id = "spectrum",
            .title = "Singular values",
            .x_axis = {"index i", Scale::kLinear, 1, 1.0 * summary.sigma.size(), true},
            .y_axis = {"σᵢ", Scale::kLinear, 0, summary.sigma[0] > 0 ? 1.1 * summary.sigma[0] : 1},
            .x = counting(summary.sigma.size()),
            .series = {{.y = summary.sigma}}};
  if (outcome.view() == View::kSum ||
      (outcome.view() == View::kFactors && outcome.scene.choice<Form>(kForm) == Form::kTruncated)) {
    plot.cursor = outcome.rank;
    plot.shade_to_cursor = true;
    plot.dragged = &kRank;
    // A cursor outside the axis would be drawn at index 1.
    if (outcome.rank == 0) plot.x_axis.min = 0;
  }
  return plot;
}

}  // namespace

std::vector<std::string> get_data_names(const Scene& scene) {
  if (!typed_text(scene).empty()) return {""};
  return {scene.text(kUrl).empty() ? std::string(scene.text(kSource))
                                   : data_name(scene.text(kUrl), kAsMatrix)};
}

Checked<std::string> check_matrix(std::string_view text) {
  if (text.empty()) return "";
  const auto too_large = std::unexpected(printed(
      "A typed matrix may have up to %zu rows and columns, and %zu characters. Open a larger one as a file.",
      kMostTypedSide, kLongestText));
  if (text.size() > kLongestText) return too_large;
  const Checked<Entries> entries = read_notation(text);
  if (entries && std::max(entries->size(), entries->front().size()) > kMostTypedSide) return too_large;
  return entries.transform(notation_of);
}

std::vector<Term> Outcome::collect_displayed_terms() const {
  if (hides_factors()) return {terms.front()};
  std::vector<Term> displayed = terms;
  for (const Section& step : steps) {
    for (const Term& term : step.terms) {
      if (!std::ranges::contains(displayed, term.title, &Term::title)) displayed.push_back(term);
    }
  }
  return displayed;
}

bool MatrixModel::show(const Scene& scene, Jobs& jobs) {
  Outcome outcome{scene};
  if (!find_data(outcome, jobs)) return false;
  const Dataset data = dataset_of(*outcome.data).value_or(Dataset());
  const int side = std::max(data.rows, data.columns);
  if (side <= kSmallSide) {
    const Dense a = dense_of(data);
    outcome.small = std::make_shared<Analysis>(a, jacobi_svd(a), multiply, gram);
  }
  outcome.summary = outcome.small ? std::make_shared<Summary>(outcome.small->summary())
                                  : jobs.get(SummaryJob{outcome.name}, place(outcome));
  if (!outcome.summary) return false;
  outcome.note = data.note;
  outcome.rank = std::min({scene.integer(kRank), data.rows, data.columns});
  if (!ask_terms(outcome, jobs)) return false;
  if (outcome.view() == View::kSteps && side <= kMostStepsSide)
    outcome.steps = steps_for(*outcome.small, *outcome.summary);
  outcome_ = std::make_unique<Outcome>(std::move(outcome));
  return true;
}

// Asking keeps a file's data and its summary in the cache.
void MatrixModel::refine(Jobs& jobs) {
  if (!outcome_ || !outcome_->entries.empty()) return;
  jobs.data(outcome_->name);
  if (!outcome_->small) jobs.get(SummaryJob{outcome_->name}, place(*outcome_));
}

std::optional<std::vector<File>> MatrixModel::arrays(Jobs& jobs) {
  if (outcome_->small) return outcome_->small->arrays();
  const auto files = jobs.get(ArraysJob{outcome_->name}, place(*outcome_));
  return files ? std::optional(*files) : std::nullopt;
}

Stage MatrixModel::stage() const {
  if (!outcome_) return {};
  return {.sentence = sentence_for(*outcome_), .note = outcome_->note, .plots = {spectrum_plot(*outcome_)}};
}

void MatrixModel::write_report(Report& report) const {
  const Summary& summary = *outcome_->summary;
  report.set_integer("rows", summary.rows);
  report.set_integer("columns", summary.columns);
  if (!outcome_->note.empty()) report.set_text("note", outcome_->note);
  report.set_numbers("singular_values", summary.sigma);
  report.set_integer("rank", outcome_->rank);
  report.set_integer("numerical_rank", summary.rank);
  report.set_number("error", summary.error_at(outcome_->rank));
  report.set_number_or_infinity("condition_number", summary.condition());
  report.set_number("frobenius_norm", summary.error_at(0));
  report.set_number("u_error", summary.u_error);
  report.set_number("v_error", summary.v_error);
  report.set_number("product_error", summary.product_error);
}

std::vector<File> MatrixModel::scripts(const std::string& arrays_name) const {
  const std::string numpy = R"(import numpy as np

A = np.load(")" + arrays_name +
                            R"(")["input"]
U, s, Vt = np.linalg.svd(A)
print("singular values", s)
print("rank", np.linalg.matrix_rank(A))
print("error of rank k", np.linalg.norm(s[%k:]))
)",
                    matlab = R"(% Each .npy holds a header of 128 bytes, then doubles column after column.
unzip(')" + arrays_name + R"(');
file = fopen('input.npy'); fseek(file, 128, 'bof');
A = fread(file, [%rows, Inf], 'double'); fclose(file);
s = svd(A)
r = rank(A)
error_of_rank_k = norm(s(%k + 1:end))
)";
  std::vector<File> files;
  for (const auto& [name, text] : {std::pair("svdlab.py", numpy), std::pair("svdlab.m", matlab)}) {
    const std::string script = replaced(replaced(text, "%k", number_text(outcome_->rank)), "%rows",
                                        number_text(outcome_->summary->rows));
    files.push_back({name, {script.begin(), script.end()}});
  }
  return files;
}

}  // namespace svdlab::matrix
