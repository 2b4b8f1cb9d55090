// One atom's update, one patch's code, and the sweep.
#include <algorithm>

#include "web/labs/dictionary/model/findings.hpp"
#include "web/labs/image/model/wording.hpp"

namespace svdlab::dictionary {
namespace {

std::vector<double> doubles(const std::vector<float>& values, double scale = 1) {
  std::vector<double> result;
  result.reserve(values.size());
  for (const float value : values) result.push_back(scale * value);
  return result;
}

void fit_from_zero(Plot& plot, const char* quantity) {
  plot.y_axis = fitted_axis(quantity, plot, 1e-3);
  plot.y_axis.min = 0;
}

Plot row_plot(const AtomJob::Result& atom) {
  Plot plot{.id = "row",
            .title = "Its row of X",
            .x_axis = {"signals, largest first", Scale::kLog, 1, std::max(2.0, 1.0 * atom.signals), true}};
  CoefficientSample sample = sample_coefficients(atom);
  plot.x = std::move(sample.positions);
  plot.series = {{"restricted", std::move(sample.restricted)},
                 {.name = "unrestricted",
                  .y = std::move(sample.unrestricted),
                  .ink = Ink::kSecond,
                  .dash = Dash::kDashed}};
  fit_from_zero(plot, "size of coefficient");
  return plot;
}

// Returns the predicate of the sentence about `patch`. `errors` are its errors on the scale of the plot.
std::string describe_patch_code(const PatchJob::Result& patch, const std::vector<double>& errors,
                                bool has_bound) {
  if (!patch.has_known_pixel)
    return "has no known pixel, so it takes *no atom* and has no part in the result.";
  if (!patch.atoms.empty()) {
    return printed("takes *%zu* of the atoms, which bring its error from *%.1f* to *%.1f*.",
                   patch.atoms.size(), errors.front(), errors.back());
  }
  return has_bound ? "is flat to within the bound, so it takes *no atom*: its mean stands for it."
                   : "takes *no atom*, since none lowers its error: its mean stands for it.";
}

std::string describe_sweep_result(const Findings& f) {
  const SweepJob::Result& last = *f.sweep.cells.back();
  if (std::isnan(last.held_out)) return "There are too few signals to hold any out.";
  const std::string subject =
      printed("With %d atoms, %d per signal, ", f.sweep.sizes.back(), f.sweep.sparsities.back());
  const double training_error = f.error_scale() * last.training;
  const double held_out_error = f.error_scale() * last.held_out;
  if (f.course.setup().method == Method::kFixed) {
    return subject + printed(
                         "the error is *%.3g* on one half of the signals and *%.3g* on the other. The DCT "
                         "learns nothing, so any gap is chance.",
                         training_error, held_out_error);
  }
  return subject + printed(
                       "the error is *%.3g* on the signals that trained them and *%.3g* on others. Any gap "
                       "is what the atoms have learned by heart.",
                       training_error, held_out_error);
}

std::string describe_sweep_training(const Findings& f) {
  const SweepJob::Result& last = *f.sweep.cells.back();
  const std::string training = f.course.setup().method == Method::kFixed
                                   ? "Each dictionary is fixed, and codes "
                                   : printed("Each dictionary has %d iterations on ", SweepJob::kRounds);
  const std::string held_out = last.held_out_count == last.signals ? "as many" : grouped(last.held_out_count);
  return training + grouped(last.signals) + " signals, and " + held_out +
         " are held out. OMP stands in for the slow coders.";
}

}  // namespace

void arrange_atom(const Findings& f, Stage& stage) {
  stage = {.figures = {{"users", "Its users"},
                       {"restricted", "Restricted error"},
                       {"before", "Before"},
                       {"after", "After"},
                       {"unrestricted", "Unrestricted"}},
           .sentence = "The atom's update will appear once its iteration is coded…",
           .plots = {{.id = "spectrum", .title = "Singular values"}, {.id = "row", .title = "Its row of X"}}};
  const auto& [atom, stale] = f.atom;
  if (!atom) return;
  const Planes* planes[]{&atom->patches, &atom->error, &atom->before, &atom->after, &atom->unrestricted};
  const std::string details[]{grouped(atom->users), printed("%d × %d", f.material.length(), atom->users), "",
                              "", grouped(atom->unrestricted_users)};
  for (std::size_t i = 0; i < std::size(planes); ++i) {
    Figure& figure = stage.figures[i];
    figure.picture = picture_of(part_of(atom, *planes[i]), i == 1 ? Palette::kSigned : Palette::kGrey);
    figure.detail = details[i], figure.stale = stale;
  }
  if (stale) return;
  const int number = f.picked_atom() + 1, iteration = f.inspected_iteration() + 1;
  if (atom->users == 0) {
    stage.sentence =
        printed("No signal uses atom *%d* in iteration %d, so it has no error to fit. Pick another.", number,
                iteration);
    return;
  }
  const bool is_ksvd = f.course.setup().method == Method::kKsvd;
  const double fall = atom->error_before > 0 ? std::max(0.0, 1 - atom->error_after / atom->error_before) : 0;
  stage.sentence = printed(
      "In iteration %d, atom *%d* %s the first singular vector of its *%s* users' error, which %s by "
      "*%s*. Without the restriction its row of X would hold *%s* non-zeros.",
      iteration, number, is_ksvd ? "becomes" : "would become", grouped(atom->users).c_str(),
      is_ksvd ? "falls" : "would fall", image::percentage(fall).c_str(),
      grouped(atom->unrestricted_users).c_str());
  stage.note = is_ksvd
                   ? "The restricted error has a column for each user: what it would lack without this atom. "
                     "The strongest users are shown."
                   : "This is the step that K-SVD would take from here. " +
                         method_name(f.course.setup().method) + " does not take it.";
  Plot& spectrum = stage.plots[0];
  spectrum.x = counting(atom->spectrum.size());
  spectrum.x_axis = {"index", Scale::kLog, 1, std::max(2.0, spectrum.x.back()), true};
  spectrum.series = {{"", doubles(atom->spectrum)}};
  spectrum.marks = {{"σ₁: the new atom", 1, atom->spectrum.front()}};
  fit_from_zero(spectrum, "σ of the restricted error");
  stage.plots[1] = row_plot(*atom);
}

void arrange_patch(const Findings& f, Stage& stage) {
  const auto [x, y] = f.picked_patch();
  stage.figures.resize(1);
  stage.figures[0].detail = stage.figures[0].short_detail = "pick a patch";
  stage.figures[0].markers = {{{x + sparse::kPatchSide / 2.0, y + sparse::kPatchSide / 2.0}, Sign::kSquare}};
  stage.plots = {{.id = "patch", .title = "What is left"}};
  stage.note = "Above, each atom as it is chosen. Below, the patch as built so far.";
  const auto& [patch, stale] = f.patch;
  if (!patch) return;
  // Tiles go in pairs, one above the other.
  const auto add = [&](std::string title, const Planes& planes) {
    stage.tiles.push_back(
        {.title = std::move(title), .picture = picture_of(part_of(patch, planes)), .stale = stale});
  };
  add("Patch", patch->patch);
  add("Mean", patch->sums[0]);
  const std::size_t count = patch->atoms.size();
  for (std::size_t i = 0; i < count; ++i) {
    add(printed("Atom %d", patch->atoms[i] + 1), patch->atom_tiles[i]);
    add(printed("Sum %zu", i + 1), patch->sums[i + 1]);
  }
  if (stale) return;
  Plot& plot = stage.plots[0];
  plot.x_axis = {"atoms", Scale::kLinear, 0, std::max(1.0, 1.0 * count), true};
  plot.series = {{"", doubles(patch->errors, f.error_scale())}};
  while (plot.x.size() <= count) plot.x.push_back(plot.x.size());
  if (const double bound = f.get_patch_error_bound(); !std::isnan(bound))
    plot.levels = {{"the bound", f.error_scale() * bound}};
  fit_from_zero(plot, "root mean square");
  stage.sentence = printed("The patch at row %d, column %d ", y + 1, x + 1) +
                   describe_patch_code(*patch, plot.series[0].y, !plot.levels.empty());
}

void arrange_sweep(const Findings& f, Stage& stage) {
  const auto& [sizes, sparsities, cells] = f.sweep;
  stage = {.sentence = "Learning a dictionary for each size and sparsity…"};
  for (const bool held_out : {false, true}) {
    Plot plot{
        .id = held_out ? "held-out" : "training",
        .title = held_out ? "Held-out error" : "Training error",
        .x_axis = {"atoms in the dictionary", Scale::kLog, 1.0 * sizes.front(), 1.0 * sizes.back(), true},
        .x = {sizes.begin(), sizes.end()}};
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::size_t line = i / sizes.size();
      if (line == plot.series.size())
        plot.series.push_back({printed("%d per signal", sparsities[line]),
                               {},
                               static_cast<Ink>(line),
                               static_cast<Dash>(line)});
      plot.series[line].y.push_back(
          cells[i] ? f.error_scale() * (held_out ? cells[i]->held_out : cells[i]->training) : NAN);
    }
    plot.y_axis = fitted_axis("root mean square", plot, 1e-3);
    stage.plots.push_back(std::move(plot));
  }
  // One scale, so that the gap between the two can be seen.
  Axis& shared = stage.plots[0].y_axis;
  shared.min = std::max(0.0, std::min(shared.min, stage.plots[1].y_axis.min));
  shared.max = std::max(shared.max, stage.plots[1].y_axis.max);
  stage.plots[1].y_axis = shared;
  if (cells.empty() || std::ranges::contains(cells, nullptr)) return;
  stage.sentence = describe_sweep_result(f);
  stage.note = describe_sweep_training(f);
}

}  // namespace svdlab::dictionary
