#include "web/labs/pca/model/pca_model.hpp"

#include <algorithm>
#include <numbers>

#include "web/labs/pca/model/cloud.hpp"
#include "web/tables/notation.hpp"

namespace svdlab::pca {
namespace {

constexpr int kMostClusteredComponents = 50;

// Leaves out what the view does not use, so that changing it repeats no work.
PicturesJob pictures_job(const Outcome& outcome) {
  const Scene& scene = outcome.scene;
  PicturesJob job{outcome.fitting->spec(), outcome.view()};
  if (job.view == View::kCompose) {
    for (const Param& weight : kWeights) job.weights.push_back(scene.number(weight));
  } else if (job.view != View::kComponents) {
    job.components = outcome.kept;
    job.first = std::max(
        0, std::min(outcome.data.find_row(scene.integer(kFirst)), outcome.data.rows - kShownPictures));
  }
  if (job.view == View::kDenoise)
    job.noise = scene.number(kNoiseLevel) / 255, job.seed = static_cast<std::uint32_t>(scene.number(kSeed));
  return job;
}

// Returns whether all is here.
bool ask_results(Outcome& outcome, Jobs& jobs) {
  const Scene& scene = outcome.scene;
  const Spec& spec = outcome.fitting->spec();
  const Placement placement = outcome.fitting->place();
  const int awaited = jobs.awaited();
  if (outcome.subject == Subject::kCloud)
    outcome.other = jobs.get(FitJob{{spec.data, !spec.center, spec.scale}}, placement);
  outcome.fit = outcome.fitting->ask(jobs);
  if (!outcome.fit) return false;
  const int usual = outcome.subject == Subject::kCloud   ? 1
                    : outcome.subject == Subject::kTable ? 2
                                                         : outcome.needed_for(0.9);
  outcome.kept =
      std::min(scene.text(kComponents) == "auto" ? usual : scene.integer(kComponents), outcome.components());
  if (outcome.shows_scores()) {
    outcome.scores = jobs.get(ScoresJob{spec}, placement);
    if (scene.text(kGroups) == "cluster") {
      outcome.clusters =
          jobs.get(ClustersJob{spec, std::min(outcome.kept, kMostClusteredComponents),
                               scene.integer(kClusters), static_cast<std::uint32_t>(scene.number(kSeed))},
                   placement);
    }
  } else if (outcome.subject == Subject::kPictures) {
    outcome.pictures = jobs.get(pictures_job(outcome), placement);
  }
  return outcome.complete = jobs.awaited() == awaited && jobs.failure().empty();
}

}  // namespace

std::vector<std::string> get_data_names(const Scene& scene) {
  if (shows_cloud(scene)) return {""};
  if (!scene.text(kUrl).empty()) return {data_name(scene.text(kUrl), kAsSamples)};
  const std::string source(scene.text(kSource));
  return {source.starts_with(kUploadPrefix) ? source : data_name(source, kAsSamples)};
}

std::vector<Plane> planes_of(const DatasetShape& shape, std::span<const double> values, double low,
                             double high) {
  std::vector<Plane> planes(shape.channels,
                            {{shape.width, shape.height}, Bytes(values.size() / shape.channels)});
  const double gain = high > low ? 255 / (high - low) : 0;
  const double* value = values.data();
  for (int y = 0; y < shape.height; ++y) {
    for (int x = 0; x < shape.width; ++x) {
      for (Plane& plane : planes)
        plane.shades[x * shape.height + y] =
            static_cast<std::uint8_t>(std::min(255.0, std::max(0.0, (*value++ - low) * gain + 0.5)));
    }
  }
  return planes;
}

int Outcome::needed_for(double share) const {
  const std::vector<double>& shares = fit->cumulative_shares;
  return fit->rank == 0 ? 1 : 1 + static_cast<int>(std::ranges::lower_bound(shares, share) - shares.begin());
}

long long Outcome::get_stored_number_count() const {
  const int vector_count = (fitting->spec().center ? 1 : 0) + (fitting->spec().scale ? 1 : 0);
  return 1LL * kept * (data.rows + data.columns) + 1LL * vector_count * data.columns;
}

double Outcome::compute_axis_angle_degrees() const {
  if (!other || fit->rank == 0 || other->rank == 0) return NAN;
  const Dense& a = fit->loadings;
  const Dense& b = other->loadings;
  const double sine = a(0, 0) * b(1, 0) - a(1, 0) * b(0, 0);
  const double cosine = a(0, 0) * b(0, 0) + a(1, 0) * b(1, 0);
  return std::atan2(std::abs(sine), std::abs(cosine)) * 180 / std::numbers::pi;
}

bool PcaModel::show(const Scene& scene, Jobs& jobs) {
  const bool is_cloud = shows_cloud(scene);
  const Shared<Bytes> bytes =
      is_cloud ? std::make_shared<Bytes>(cloud_dataset(scene)) : jobs.data(get_data_names(scene).front());
  if (!bytes) return false;
  const DatasetShape shape = dataset_of(*bytes).value_or(Dataset());
  const Spec spec{is_cloud ? make_content_name(*bytes) : get_data_names(scene).front(), scene.flag(kCenter),
                  scene.flag(kScale), lanes_for(shape)};
  if (!fitting_ || fitting_->spec() != spec)
    fitting_ = std::make_shared<Fitting>(spec, bytes, takes_long(shape), ++runs_);
  Outcome outcome{scene,
                  is_cloud             ? Subject::kCloud
                  : shape.channels > 0 ? Subject::kPictures
                                       : Subject::kTable,
                  fitting_, dataset_of(fitting_->data()).value_or(Dataset())};
  // A long fit goes on screen as progress, so that the next scene need not wait for its end.
  if (!ask_results(outcome, jobs) && (outcome.fit || !takes_long(shape))) return false;
  if (outcome.complete) finished_ = scene;
  outcome_ = std::make_unique<Outcome>(std::move(outcome));
  return true;
}

void PcaModel::refine(Jobs& jobs) {
  if (!outcome_) return;
  // Asking keeps the data in the cache.
  if (outcome_->subject != Subject::kCloud) jobs.data(outcome_->fitting->spec().data);
  if (is_current() && !outcome_->complete && ask_results(*outcome_, jobs)) finished_ = outcome_->scene;
}

void PcaModel::decorate(Jobs& jobs) {
  if (!is_current() || !outcome_->complete) return;
  if (outcome_->subject == Subject::kPictures) fitting_->prepare(jobs);
  if (!wanted_export) return;
  if (const auto files =
          jobs.get(ExportJob{fitting_->spec(), *wanted_export, outcome_->kept}, fitting_->place()))
    made_export = files->front();
  if (made_export || !jobs.failure().empty()) wanted_export.reset();
}

std::optional<std::vector<File>> PcaModel::arrays(Jobs& jobs) {
  const auto files = jobs.get(ExportJob{outcome_->fitting->spec(), Export::kArrays, outcome_->kept},
                              outcome_->fitting->place());
  return files ? std::optional(*files) : std::nullopt;
}

Edits PcaModel::cancelling() const {
  Edits edits;
  for (const Param* param : {&kSource, &kUrl, &kPoints, &kCenter, &kScale})
    edits.push_back(edit(*param, finished_.text(*param)));
  return edits;
}

Picture PcaModel::picture_of(int sample) const {
  const Dataset& data = outcome_->data;
  std::vector<double> values(data.columns);
  for (int j = 0; j < data.columns; ++j) values[j] = data.at(sample, j);
  Picture picture{.palette = data.channels == 3 ? Palette::kRgb : Palette::kGrey};
  for (Plane& plane : planes_of(data, values, outcome_->fit->low, outcome_->fit->high))
    picture.planes.push_back(std::make_shared<Plane>(std::move(plane)));
  return picture;
}

Stage PcaModel::stage() const { return outcome_ && outcome_->complete ? stage_of(*outcome_) : Stage(); }

void PcaModel::write_report(Report& report) const {
  const Outcome& outcome = *outcome_;
  report.set_integer("samples", outcome.data.rows);
  report.set_integer("features", outcome.data.columns);
  report.set_integer("rows_left_out", outcome.data.rows_left_out);
  if (!outcome.data.note.empty()) report.set_text("note", outcome.data.note);
  report.set_integer("components", outcome.kept);
  report.set_numbers("explained_variance", outcome.fit->variances);
  report.set_numbers("explained_variance_ratio", outcome.fit->shares);
  report.set_number("variance_kept", outcome.share_of(outcome.kept));
  for (const int level : kVarianceLevels)
    report.get_section("components_for").set_integer(number_text(level), outcome.needed_for(level / 100.0));
  report.set_integer("numbers_stored", outcome.get_stored_number_count());
  report.set_number("axis_angle", outcome.compute_axis_angle_degrees());
  std::vector<double> psnrs;
  for (std::size_t i = 0; outcome.pictures && i < outcome.pictures->size(); ++i) {
    if (const double psnr = (*outcome.pictures)[i].psnr; !std::isnan(psnr)) psnrs.push_back(psnr);
  }
  if (!psnrs.empty()) report.set_numbers_or_infinities("psnr", psnrs);
}

std::vector<File> PcaModel::scripts(const std::string& arrays_name) const {
  const std::string
      numpy =
          R"(# The .npz holds the result. The SVD of its scores gives the variance of each kept component again.
import numpy as np

arrays = np.load(")" +
          arrays_name + R"(")
scores = arrays["scores"]
s = np.linalg.svd(scores, compute_uv=False)
print("variances", s**2 / (len(scores) - 1))
rebuilt = scores @ arrays["components"] * arrays["scale"] + arrays["mean"]
print("rebuilt data", rebuilt.shape)
)",
      matlab = R"(% The SVD of the scores gives the variance of each kept component again.
% scores.npy holds a header of 128 bytes, then %types column after column.
unzip(')" + arrays_name +
               R"(');
file = fopen('scores.npy'); fseek(file, 128, 'bof');
scores = fread(file, [%rows, Inf], '%type'); fclose(file);
variances = svd(scores) .^ 2 / (size(scores, 1) - 1)
)";
  const std::string filled = replaced(replaced(matlab, "%rows", number_text(outcome_->data.rows)), "%type",
                                      outcome_->fit->is_refined ? "double" : "single");
  return {{"svdlab.py", {numpy.begin(), numpy.end()}}, {"svdlab.m", {filled.begin(), filled.end()}}};
}

}  // namespace svdlab::pca
