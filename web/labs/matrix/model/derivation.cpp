// The "By hand" view: the textbook's derivation of the SVD from AᵀA.
//
// Eigenvectors are not unique: each has a sign, and a repeated eigenvalue has many bases. So the steps show
// the singular vectors and values of the Analysis, as every other view does. The eigenvalues of the computed
// AᵀA only decide how many singular values this route finds.
#include <algorithm>
#include <cfloat>
#include <cmath>

#include "core/dense/textbook.hpp"
#include "web/labs/matrix/model/matrix_model.hpp"

namespace svdlab::matrix {
namespace {

// For example "σ₁ = *4*, σ₂ = *3*".
std::string format_values(const char* letter, std::span<const double> values) {
  std::vector<std::string> items;
  for (const double value : values)
    items.push_back(letter + subscript(static_cast<int>(items.size()) + 1) + " = " + format_bold(value));
  return join(items, ", ");
}

Term make_term(const char* sign, const char* title, Dense entries) {
  return {sign, title, std::make_shared<Grid>(grid_of(std::move(entries)))};
}

// Entry (i, j) of `gram` is a sum of `row_count` products, whose rounding error scales with the lengths of
// columns i and j. An entry within that error becomes 0.
Dense clear_rounding_errors(Dense gram, int row_count) {
  for (int j = 0; j < gram.columns; ++j) {
    for (int i = 0; i < gram.rows; ++i) {
      const double bound = row_count * DBL_EPSILON * std::sqrt(gram(i, i)) * std::sqrt(gram(j, j));
      if (std::abs(gram(i, j)) <= bound) gram(i, j) = 0;
    }
  }
  return gram;
}

}  // namespace

std::vector<Section> steps_for(const Analysis& analysis, const Summary& summary) {
  const Dense& a = analysis.a;
  const Derivation derivation = derive_svd(a);
  const int found_count = std::min(derivation.images.columns, summary.rank);
  const bool has_lost_values = found_count < summary.rank;
  const Dense u = analysis.grid(Part::kU, kFullForm).numbers;
  const Dense vt = analysis.grid(Part::kVt, kFullForm).numbers;

  std::vector<double> eigenvalues(a.columns);
  std::vector<double> singular_values(summary.sigma.size());
  Dense sigma = zeros(a.rows, a.columns);
  for (int i = 0; i < found_count; ++i) {
    eigenvalues[i] = summary.sigma[i] * summary.sigma[i];
    singular_values[i] = summary.sigma[i];
    sigma(i, i) = summary.sigma[i];
  }

  std::vector<Section> steps{
      {"*1. Form AᵀA.* It is symmetric, and has no negative eigenvalue.",
       {make_term("", "AᵀA", clear_rounding_errors(derivation.gram, a.rows))}},
      {"*2. Find its eigenpairs.* The eigenvalues are " + format_values("λ", eigenvalues) +
           ". Their unit eigenvectors are the columns of V.",
       {make_term("", "V", transposed(vt))}},
      {"*3. Take square roots,* σᵢ = √λᵢ: " + format_values("σ", singular_values) + "."}};
  int step_number = 3;
  if (has_lost_values) {
    const std::string name = "σ" + subscript(found_count + 1);
    steps.push_back({"*This route has lost " + name + ".* The SVD of A itself gives " + name + " = " +
                     format_bold(summary.sigma[found_count]) +
                     ". Its square is below the rounding error of AᵀA, whose entries hold 16 digits. That is "
                     "why libraries never form AᵀA."});
  }
  if (found_count > 0) {
    // AV = UΣ
    steps.push_back(
        {printed("*%d. Apply A to each vᵢ* whose σᵢ is not zero, and divide by its length: uᵢ = Avᵢ/σᵢ.",
                 ++step_number),
         {make_term("", "Avᵢ", left_columns(multiply(u, sigma), found_count)),
          make_term("", "uᵢ", left_columns(u, found_count))}});
  }
  if (found_count < a.rows) {
    steps.push_back({printed("*%d. Complete the basis.* U needs %d %s, and the formula gave %d. Any others "
                             "that make the columns orthonormal will do. To find some, take coordinate "
                             "vectors, subtract their parts along the columns so far, and scale them to "
                             "length 1.",
                             ++step_number, a.rows, a.rows == 1 ? "column" : "columns", found_count),
                     {make_term("", "U", u)}});
  }
  steps.push_back(
      {printed("*%d. Put them together.* The σᵢ go on the diagonal of Σ, and the vᵢ into the rows of Vᵀ.",
               ++step_number),
       {make_term("", "A", a), make_term(has_lost_values ? "≈" : "=", "U", u), make_term("·", "Σ", sigma),
        make_term("·", "Vᵀ", vt)}});
  return steps;
}

}  // namespace svdlab::matrix
