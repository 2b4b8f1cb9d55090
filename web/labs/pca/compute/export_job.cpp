// Scores and components, as arrays and as CSV.
#include "web/labs/pca/compute/compute.hpp"
#include "web/tables/notation.hpp"

namespace svdlab::pca {
namespace {

template <class Values>
File transposed_file(const std::string& name, const Values& a) {
  const Eigen::MatrixX<typename Values::Scalar> t = a.transpose();
  return npy_file(name, std::array{static_cast<int>(t.rows()), static_cast<int>(t.cols())},
                  std::span(t.data(), t.size()));
}

// The data is rebuilt as scores · components · scale + mean, so `mean` is what was subtracted.
std::vector<File> arrays_of(const Fitted& from, int count) {
  const Frame& frame = from.pca->frame();
  std::vector<double> scale = frame.stretch;
  for (double& factor : scale) factor /= frame.unit;
  std::vector<File> files;
  files.push_back(npy_file("mean", std::array{from.data.columns}, frame.offset));
  files.push_back(npy_file("scale", std::array{from.data.columns}, scale));
  const Range rows{0, from.samples.count};
  if (from.pca->is_refined()) {
    files.push_back(transposed_file("components", from.pca->compute_double_components(from.samples, count)));
    files.push_back(transposed_file("scores", from.pca->compute_double_scores(from.samples, rows, count)));
  } else {
    files.push_back(transposed_file("components", from.pca->components(from.samples, count)));
    files.push_back(transposed_file("scores", from.pca->scores(from.samples, rows, count)));
  }
  if (const auto numbers = from.data.sample_numbers; !numbers.empty())
    files.push_back(
        npy_file("index", std::array{from.data.rows}, std::vector<double>(numbers.begin(), numbers.end())));
  return files;
}

// A spreadsheet would run text that starts like a formula, but not after an apostrophe.
std::string text_cell(std::string_view text) {
  const std::string_view start = trimmed(text);
  const bool is_formula =
      !start.empty() && std::string_view("=+-@").contains(start[0]) && !whole_number(start);
  return (is_formula ? "\"'" : "\"") + replaced(text, "\"", "\"\"") + '"';
}

// `values` has a column for each line. `format_key` returns the cells that precede a line's values.
template <class FormatKey>
Bytes format_csv(const std::string& key_header, FormatKey format_key, const Eigen::MatrixXd& values,
                 int digit_count) {
  // Without the byte-order mark, spreadsheets misread labels in other scripts.
  std::string line = "\xEF\xBB\xBF" + key_header;
  for (int j = 0; j < values.rows(); ++j) line += printed(",PC%d", j + 1);
  Bytes content;
  for (int i = 0;; ++i) {
    line += "\r\n";
    content.insert(content.end(), line.begin(), line.end());
    if (i == values.cols()) return content;
    line = format_key(i);
    for (const double value : values.col(i)) line += printed(",%.*g", digit_count, value);
  }
}

int get_digit_count(const Pca& pca) { return pca.is_refined() ? 16 : 7; }

File make_components_csv(const Fitted& from, int count) {
  const auto format_key = [&](int feature) { return text_cell(from.data.column_name(feature)); };
  const Eigen::MatrixXd values = from.pca->compute_double_components(from.samples, count).transpose();
  return {"svdlab-components.csv", format_csv("feature", format_key, values, get_digit_count(*from.pca))};
}

// The index is the sample's number in the file. Beside labels, it is written only if rows are missing.
File make_scores_csv(const Fitted& from, int count) {
  const Dataset& data = from.data;
  const bool has_label = data.classes > 0;
  const bool has_index = !has_label || !data.sample_numbers.empty();
  const auto join_keys = [&](const std::string& label, const std::string& index) {
    return !has_label ? index : has_index ? label + "," + index : label;
  };
  const auto format_key = [&](int row) {
    return join_keys(has_label ? text_cell(data.class_names[data.labels[row]]) : "",
                     printed("%d", data.get_sample_number(row)));
  };
  const std::string header = join_keys("label", data.matches_file_rows() ? "index" : "complete sample");
  const Eigen::MatrixXd values = from.pca->compute_double_scores(from.samples, {0, data.rows}, count);
  return {"svdlab-scores.csv", format_csv(header, format_key, values, get_digit_count(*from.pca))};
}

}  // namespace

std::vector<File> compute(const ExportJob& job, Memo& memo) {
  const Fitted from = fitted(job.spec, memo);
  if (job.what == Export::kArrays) return arrays_of(from, job.components);
  return {(job.what == Export::kScores ? make_scores_csv : make_components_csv)(from, job.components)};
}

}  // namespace svdlab::pca
