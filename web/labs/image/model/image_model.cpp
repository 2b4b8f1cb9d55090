#include "web/labs/image/model/image_model.hpp"

#include <cmath>

#include "web/labs/image/model/exports.hpp"
#include "web/labs/image/model/plots.hpp"
#include "web/labs/image/model/wording.hpp"

namespace svdlab::image {
namespace {

// More would hide the picture.
constexpr std::size_t kMostMarkers = 300;

std::unique_ptr<ViewModel> make_view(View view) {
  constexpr std::unique_ptr<ViewModel> (*kMakers[])(){
      std::make_unique<ViewModel>, make_wipe_view,  make_layers_view,
      make_factors_view,           make_bases_view, make_rotations_view};
  return kMakers[static_cast<int>(view)]();
}

std::vector<Marker> markers_of(const DotScore& dots) {
  std::vector<Marker> markers;
  for (const auto& [points, sign] :
       {std::pair(&dots.restored, Sign::kRing), std::pair(&dots.missing, Sign::kSquare),
        std::pair(&dots.strays, Sign::kCross)}) {
    for (std::size_t i = 0; i < std::min(points->size(), kMostMarkers); ++i)
      markers.push_back({(*points)[i], sign});
  }
  return markers;
}

std::vector<Figure> main_figures(const Outcome& outcome, const Details& details) {
  const bool ratings = is_ratings(outcome.target.spec),
             scored = is_disturbed(outcome.target.spec) && !ratings;
  const std::string extent = printed("%d × %d", outcome.size.height, outcome.size.width);
  const std::string before = format_psnr(outcome.input_psnr);
  const std::string after = ratings ? "" : format_psnr(outcome.psnr);
  const std::string title = result_title(outcome);
  const bool is_only_rank = outcome.is_plain_truncation() && title == printed("Rank %d", outcome.rank);
  std::vector<Figure> figures{
      {"input", ratings ? "Ratings" : "Input", scored ? extent + " · " + before : extent,
       scored ? before : extent, outcome.input},
      {"result", title, after, after, outcome.result},
      {"left-out", "Left out", "input − " + (is_only_rank ? lower_case(title) : "result"), "",
       outcome.left_out}};
  for (Figure& figure : figures) figure.value = probe_text(outcome, details, figure.id);
  if (details.dots) figures[1].markers = markers_of(*details.dots);
  return figures;
}

}  // namespace

bool ImageModel::show(const Scene& scene, Jobs& jobs) {
  std::optional<Outcome> outcome = ask_outcome(scene, jobs);
  if (!outcome) return false;
  const auto view = scene.choice<View>(kView);
  // Old curves may stand in, faded, only for a picture of the same shape.
  const bool same_shape =
      outcome_ && outcome_->size == outcome->size && outcome_->target.color == outcome->target.color;
  if (!same_shape) details_ = {};
  details_.probes.clear();
  if (!same_shape || outcome_->scene.choice<View>(kView) != view) view_ = make_view(view);
  outcome_ = std::make_unique<Outcome>(std::move(*outcome));
  return true;
}

void ImageModel::refine(Jobs& jobs) {
  if (!outcome_) return;
  // Keeps the source at hand, although every result may already be here.
  place(jobs, outcome_->target, 0, Priority::kNext);
  source_note_.update_text(outcome_->target.spec.source, jobs);
  view_->refine(*outcome_, jobs);
  details_.refine(*outcome_, jobs);
}

void ImageModel::decorate(Jobs& jobs) {
  if (outcome_) details_.decorate(*outcome_, pointed, jobs);
  // The thumbnails wait for the first picture, unless it has failed and so nothing is awaited.
  if (outcome_ || jobs.awaited() == 0) thumbnails_.ask(jobs, Priority::kNext);
}

std::optional<std::vector<File>> ImageModel::arrays(Jobs& jobs) { return ask_arrays(*outcome_, jobs); }

Stage ImageModel::stage() const {
  if (!outcome_) return {};
  Stage stage{.figures = main_figures(*outcome_, details_),
              .sentence = main_sentence(*outcome_, details_),
              .note = main_note(*outcome_, details_),
              .plots = {spectrum_plot(*outcome_, details_), curve_plot(*outcome_, details_)}};
  view_->arrange(*outcome_, details_, stage);
  if (const std::string& text = source_note_.get_text(); !text.empty())
    stage.note += (stage.note.empty() ? "" : " ") + text;
  return stage;
}

void ImageModel::write_report(Report& report) const {
  write_main_report(*outcome_, details_, report);
  view_->write_report(*outcome_, report);
  if (!source_note_.get_text().empty()) report.set_text("note", source_note_.get_text());
}

std::vector<File> ImageModel::scripts(const std::string& arrays_name) const {
  return outcome_ ? scripts_for(*outcome_, details_, arrays_name) : std::vector<File>();
}

}  // namespace svdlab::image
