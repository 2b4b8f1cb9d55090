// All that is known about the shown scene. It fills up as results arrive.
#pragma once

#include "web/labs/dictionary/model/course.hpp"
#include "web/labs/image/model/details.hpp"
#include "web/session/lab.hpp"

namespace svdlab::dictionary {

// A picture to compare with the clean one.
struct Scored {
  Picture picture;
  double psnr = NAN;
};

struct Sweep {
  std::vector<int> sizes, sparsities;
  std::vector<Shared<SweepJob::Result>> cells;  // for each sparsity, all sizes
};

struct Findings {
  Scene scene;
  Material material;
  Shared<SurveyJob::Result> survey;
  Course course, rival;  // the rival runs beside it where the signals are not patches
  bool reached = false;  // the scene's position
  double restored_share = 0;
  int unreached = 0, svd_rank = 0;
  image::Latest<Picture> mosaic;
  Scored result, dct, svd;   // until a PSNR is known, the picture is a stand-in
  double filled_psnr = NAN;  // of `result` over the missing pixels; NaN if there is none
  image::Latest<Shared<AtomJob::Result>> atom;
  image::Latest<Shared<PatchJob::Result>> patch;
  Sweep sweep;

  View view() const;
  Size size() const { return survey->input.front().size; }
  // Whether there are signals at all: a picture may be smaller than a patch.
  bool can_learn() const;
  double psnr(double squared_error) const;
  // `squared_error` is summed over the missing pixels. Returns NaN if no pixel is missing.
  double compute_filled_psnr(double squared_error) const;
  double get_missing_fraction() const;
  // The run that the playback controls and the status follow.
  const Course& get_playback_run() const;
  // Errors of pictures are given on the scale 0–255.
  double error_scale() const { return material.is_picture() ? 255 : 1; }
  // The iteration, counted from 0, whose update the atom's view shows: the latest, or else the first.
  int inspected_iteration() const;
  int picked_atom() const;
  Pixel picked_patch() const;
  // The root mean square error at which a patch's code ends, on the scale 0–1. NaN if the sparsity is fixed.
  double get_patch_error_bound() const;
};

// An atom's row of X can have tens of thousands of entries, so the plot and the report hold a sample of
// them, at positions that are evenly spread on a log axis.
struct CoefficientSample {
  std::vector<double> positions;  // from 1, in the order of decreasing magnitude
  std::vector<double> restricted;
  std::vector<double> unrestricted;
};

CoefficientSample sample_coefficients(const AtomJob::Result& atom);

std::string method_name(Method method);

Stage stage_of(const Findings& findings);
void arrange_atom(const Findings& findings, Stage& stage);
void arrange_patch(const Findings& findings, Stage& stage);
void arrange_sweep(const Findings& findings, Stage& stage);

// What the result's view says.
std::string main_sentence(const Findings& findings);
std::string main_note(const Findings& findings);
std::string status_text(const Findings& findings);

void write_results_report(const Findings& findings, Report& report);
std::vector<File> scripts_for(const Findings& findings, const std::string& arrays_name);

}  // namespace svdlab::dictionary
