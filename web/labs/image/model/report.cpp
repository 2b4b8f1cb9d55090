#include <array>
#include <cmath>

#include "web/labs/image/model/exports.hpp"
#include "web/labs/image/model/wording.hpp"

namespace svdlab::image {

void write_main_report(const Outcome& outcome, const Details& details, Report& report) {
  report.set_integer("width", outcome.size.width);
  report.set_integer("height", outcome.size.height);
  report.set_integer("rank", outcome.rank);
  if (outcome.target.color == Color::kYcbcr)
    report.set_integer("chroma_rank", outcome.layers_kept(Band::kBlueChroma));
  report.set_integer("numerical_rank", outcome.numerical_rank());
  if (outcome.spectra.size() > 1) {
    report.set_integers("channel_ranks",
                        std::array{outcome.count_channel_rank(0), outcome.count_channel_rank(1),
                                   outcome.count_channel_rank(2)});
  }
  for (const auto& spectrum : outcome.spectra) report.append_numbers("singular_values", *spectrum);
  report.set_number_or_infinity("psnr", outcome.psnr);
  report.set_number_or_infinity("psnr_input", outcome.input_psnr);
  report.set_number("ssim", details.ssim.value_or(NAN));
  report.set_number("energy_kept", outcome.energy_fraction);
  report.set_integer("numbers_stored", outcome.numbers_stored());
  if (details.best_rank) report.set_integer("best_rank", *details.best_rank);
  report.set_number("noise_threshold", outcome.noise_threshold(outcome.knows_noise()));
  if (!details.psnr.stale)
    report.set_numbers_or_infinities("psnr_by_rank", details.psnr.value.get_values_from_rank_one());
  if (const auto& dots = details.dots) {
    Report section = report.get_section("dots");
    section.set_integer("restored", std::ssize(dots->restored));
    section.set_integer("missing", std::ssize(dots->missing));
    section.set_integer("stray", std::ssize(dots->strays));
    section.set_integer("wrong_pixels", dots->wrong_pixels);
  }
  if (const auto& turn = details.turn) {
    Report section = report.get_section("turn");
    section.set_number("values_change", turn->values);
    section.set_number("vectors_change", turn->vectors);
    section.set_integer("vectors_compared", turn->compared);
  }
  if (const auto& completion = details.completion) {
    Report section = report.get_section("ratings");
    section.set_number("rmse", completion->error * kStarsPerUnit);
    section.set_number("baseline_rmse", completion->baseline_error * kStarsPerUnit);
    section.set_integer("iterations", completion->iterations);
    section.set_flag("converged", completion->converged);
    std::vector<double> errors;
    errors.reserve(details.completions.size());
    for (const auto& other : details.completions) errors.push_back(other->error * kStarsPerUnit);
    section.set_numbers("rmse_by_rank", errors);
  }
}

}  // namespace svdlab::image
