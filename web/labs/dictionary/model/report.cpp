// The dictionary lab's report. docs/dictionary-lab.md lists its fields.
#include "web/labs/dictionary/model/findings.hpp"

namespace svdlab::dictionary {
namespace {

void write_training_report(const Course& run, Report report) {
  std::vector<double> coded_errors;
  std::vector<double> updated_errors;
  std::vector<double> atoms_per_signal;
  std::vector<double> recovered_counts;
  for (const Shared<Step>& step : run.steps()) {
    if (step->uses.empty()) continue;
    coded_errors.push_back(step->coded_error);
    updated_errors.push_back(step->updated_error);
    atoms_per_signal.push_back(step->atoms_per_signal);
    recovered_counts.push_back(step->recovered);
  }
  report.set_text("method", kMethods[static_cast<int>(run.setup().method)].value);
  report.set_numbers("error_by_iteration", updated_errors);
  report.set_numbers("error_after_coding", coded_errors);
  report.set_numbers("atoms_per_signal", atoms_per_signal);
  const Shared<Step>& current = run.current();
  if (!current) return;
  if (!current->uses.empty()) report.set_number("error", current->updated_error);
  if (run.position().atom > 0) {
    Report section = report.get_section("partial_iteration");
    section.set_integer("atoms_updated", run.position().atom);
    section.set_number("error_after_coding", current->coded_error);
  }
  if (run.setup().material.task != Task::kRecover) return;
  report.set_integer("recovered_atoms", current->recovered);
  report.set_integer("recovered_at_start", run.steps().front()->recovered);
  report.set_numbers("recovered_by_iteration", recovered_counts);
}

void write_image_report(const Findings& results, Report& report) {
  const double input_psnr = results.psnr(results.survey->error);
  report.set_integer("width", results.size().width);
  report.set_integer("height", results.size().height);
  report.set_number("noise_level", 255.0 * results.survey->noise);
  report.set_number_or_infinity("psnr_input", input_psnr);
  report.set_number_or_infinity("psnr", results.can_learn() ? results.result.psnr : input_psnr);
  if (!results.can_learn()) return;
  report.set_number_or_infinity("psnr_dct", results.dct.psnr);
  report.set_integer("stride", results.course.setup().stride);
  if (results.material.task == Task::kDenoise) {
    report.set_number_or_infinity("psnr_svd", results.svd.psnr);
    report.set_integer("svd_rank", results.svd_rank);
  } else {
    report.set_number_or_infinity("psnr_filled", results.filled_psnr);
    report.set_number("missing_fraction", results.get_missing_fraction());
    report.set_integer("unreached_pixels", results.unreached);
  }
}

void write_atom_report(const Findings& results, Report report) {
  const AtomJob::Result& atom = *results.atom.value;
  report.set_integer("number", results.picked_atom() + 1);
  report.set_integer("iteration", results.inspected_iteration() + 1);
  report.set_numbers("singular_values", atom.spectrum);
  report.set_integer("users", atom.users);
  report.set_integer("unrestricted_users", atom.unrestricted_users);
  report.set_number("error_before", atom.error_before);
  report.set_number("error_after", atom.error_after);
  const CoefficientSample sample = sample_coefficients(atom);
  Report coefficients = report.get_section("coefficients");
  coefficients.set_numbers("positions", sample.positions);
  coefficients.set_numbers("restricted", sample.restricted);
  coefficients.set_numbers("unrestricted", sample.unrestricted);
}

void write_patch_report(const Findings& results, Report& report) {
  const PatchJob::Result& patch = *results.patch.value;
  report.set_numbers("patch_errors", patch.errors);
  std::vector<int> atom_numbers = patch.atoms;
  for (int& number : atom_numbers) ++number;
  Report section = report.get_section("patch");
  section.set_integer("row", results.picked_patch().y + 1);
  section.set_integer("column", results.picked_patch().x + 1);
  section.set_integers("atoms", atom_numbers);
  section.set_number("error_bound", results.get_patch_error_bound());
}

void write_sweep_report(const Sweep& sweep, Report& report) {
  for (std::size_t index = 0; index < sweep.cells.size(); ++index) {
    const SweepJob::Result& result = *sweep.cells[index];
    Report cell = report.append_section("sweep");
    cell.set_integer("atoms", sweep.sizes[index % sweep.sizes.size()]);
    cell.set_integer("sparsity", sweep.sparsities[index / sweep.sizes.size()]);
    cell.set_number("training", result.training);
    cell.set_number("held_out", result.held_out);
    cell.set_integer("training_signals", result.signals);
    cell.set_integer("held_out_signals", result.held_out_count);
  }
}

}  // namespace

void write_results_report(const Findings& results, Report& report) {
  write_training_report(results.course, report);
  report.set_text("message", main_sentence(results) + " " + main_note(results));
  report.set_integer("atoms", results.course.setup().atoms);
  report.set_integer("training_signals", results.can_learn() ? results.course.current()->sampled : 0);
  report.set_integer("coded_signals", results.can_learn() ? results.course.current()->signals : 0);
  if (results.material.is_picture()) {
    write_image_report(results, report);
  } else {
    write_training_report(results.rival, report.get_section("rival"));
  }
  if (results.view() == View::kAtom) write_atom_report(results, report.get_section("atom"));
  if (results.view() == View::kPatch) write_patch_report(results, report);
  if (results.view() == View::kSweep) write_sweep_report(results.sweep, report);
}

}  // namespace svdlab::dictionary
