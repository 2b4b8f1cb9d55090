#include "web/labs/pca/model/captions.hpp"

#include <cmath>

#include "web/view_model/psnr.hpp"

namespace svdlab::pca {
namespace {

constexpr int kMaxDecimalCount = 6;

std::vector<std::string> make_row_titles(const Outcome& outcome) {
  const std::string kept = printed("%d component%s", outcome.kept, outcome.kept == 1 ? "" : "s");
  if (outcome.view() == View::kDenoise) return {"Originals", "With noise", "Projected onto " + kept};
  if (outcome.view() != View::kMistake) return {"Originals", "From " + kept};
  if (!outcome.fitting->spec().center)
    return {"Originals", "From " + kept, "The same: no mean was subtracted"};
  return {"Originals", "Right: centred, then the mean added", "Wrong: projected without centring"};
}

}  // namespace

std::string percent(double share) {
  if (share >= 0.99995 && share < 1) return "over 99.99%";
  int decimal_count = share > 0.999 && share < 1 ? 2 : 1;
  for (const int level : kVarianceLevels) {
    const double shortfall = level / 100.0 - share;
    while (shortfall > 0 && shortfall <= 0.005 * std::pow(0.1, decimal_count) &&
           decimal_count < kMaxDecimalCount)
      ++decimal_count;
  }
  return printed("%.*f%%", decimal_count, 100 * share);
}

std::string format_component_label(const Outcome& outcome, int index) {
  return printed("PC%d, ", index + 1) + percent(outcome.fit->shares[index]);
}

std::string format_sample_label(const Dataset& data, int row) {
  return (data.matches_file_rows() ? "sample " : "complete sample ") + grouped(data.get_sample_number(row));
}

std::vector<Figure> make_row_captions(const Outcome& outcome) {
  std::vector<Figure> captions;
  for (std::string& title : make_row_titles(outcome)) {
    const double psnr = (*outcome.pictures)[captions.size()].psnr;
    captions.push_back({.title = std::move(title), .detail = format_psnr(psnr)});
  }
  return captions;
}

}  // namespace svdlab::pca
