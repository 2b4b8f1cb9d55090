// The matrix lab's summary sentence and its list of facts.
#include <cmath>

#include "web/labs/matrix/model/matrix_model.hpp"

namespace svdlab::matrix {
namespace {

std::string form_sentence(const Summary& summary, int pairs) {
  const std::string kept =
      printed("This form keeps *%d* %s of singular vectors. ", pairs, pairs == 1 ? "pair" : "pairs");
  if (pairs >= summary.rank)
    return kept + printed("A has rank %d, so the product is still *exactly* A.", summary.rank);
  return kept + "The product misses A by " + format_bold(summary.error_at(pairs)) +
         ", in the Frobenius norm.";
}

std::string format_error_bound(double error) {
  return error == 0 ? "exactly" : "within " + replaced(printed("%.0e", error), "-", "−");
}

}  // namespace

std::string format_bold(double value) { return "*" + entry_text(value) + "*"; }

std::string sentence_for(const Outcome& outcome) {
  const Summary& summary = *outcome.summary;
  const int k = outcome.rank, rank = summary.rank;
  if (rank == 0) return "A is zero, so all its singular values are *0*.";
  if (outcome.view() == View::kSum) {
    if (k >= rank)
      return printed("A has rank *%d*, so the sum of its first %d terms σᵢuᵢvᵢᵀ is A itself.", rank, k);
    return printed("No matrix of rank *%d* is closer to A than this sum of terms σᵢuᵢvᵢᵀ. It misses by σ",
                   k) +
           subscript(k + 1) + " = " + format_bold(summary.sigma[k]) + " in the 2-norm, and by " +
           format_bold(summary.error_at(k)) + " in the Frobenius norm.";
  }
  if (outcome.view() == View::kInverse) {
    if (rank == summary.rows && rank == summary.columns)
      return "A is invertible, so its pseudo-inverse A⁺ = VΣ⁺Uᵀ is its *inverse*.";
    return printed(
        "A has no inverse. Its pseudo-inverse A⁺ = VΣ⁺Uᵀ inverts the nonzero singular values (*%d* here), "
        "and A⁺b is the shortest least-squares solution of Ax = b.",
        rank);
  }
  if (outcome.view() == View::kGeometry) {
    if (!outcome.is_plane())
      return printed("The plane has room for a *2 × 2* matrix, and this one is %d × %d.", summary.rows,
                     summary.columns);
    if (outcome.hides_factors()) return "Move *Steps applied* to send the circle through Vᵀ, then Σ, then U.";
    const Dense& u = outcome.small->svd.u;
    return "Vᵀ turns the circle, Σ stretches it by " + format_bold(summary.sigma[0]) + " and " +
           format_bold(rank > 1 ? summary.sigma[1] : 0) +
           (u(0, 0) * u(1, 1) < u(0, 1) * u(1, 0) ? ", and U mirrors and turns it."
                                                  : ", and U turns it again.");
  }
  if (outcome.view() == View::kSteps && outcome.steps.empty())
    return printed("The derivation is shown for up to *%d* rows and columns.", kMostStepsSide);
  const auto form = outcome.scene.choice<Form>(kForm);
  if (outcome.view() == View::kFactors && form != Form::kFull)
    return form_sentence(summary, form == Form::kCompact ? rank : k);
  return printed("A has rank *%d*. It stretches no vector by more than σ₁ = ", rank) +
         format_bold(summary.sigma[0]) +
         (rank < summary.columns ? ", and sends some to *zero*."
                                 : ", and none by less than σ" + subscript(rank) + " = " +
                                       format_bold(summary.sigma.back()) + ".");
}

std::vector<Fact> list_facts(const Summary& summary) {
  return {
      {"Rank", number_text(summary.rank)},
      {"Condition number", std::isinf(summary.condition()) ? "∞" : entry_text(summary.condition())},
      {"2-norm and Frobenius norm", entry_text(summary.sigma[0]) + " and " + entry_text(summary.error_at(0))},
      {"1-norm and ∞-norm", entry_text(summary.norm_1) + " and " + entry_text(summary.norm_infinity)},
      {"UᵀU = I", format_error_bound(summary.u_error)},
      {"VᵀV = I", format_error_bound(summary.v_error)},
      {"UΣVᵀ = A, relative to σ₁", format_error_bound(summary.product_error)}};
}

}  // namespace svdlab::matrix
