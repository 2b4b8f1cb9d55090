#pragma once

#include "web/labs/pca/model/fitting.hpp"
#include "web/session/lab.hpp"

namespace svdlab::pca {

enum class Subject { kCloud, kTable, kPictures };

// The percentages of the variance for which the lab states the number of components.
inline constexpr int kVarianceLevels[]{90, 95, 99};

struct Outcome {
  Scene scene;
  Subject subject = Subject::kCloud;
  std::shared_ptr<Fitting> fitting;  // holds the bytes that `data` points into
  Dataset data;
  // All that follows is here once this is set. Until then the lab shows progress.
  bool complete = false;
  Shared<Fit> fit;
  Shared<Fit> other;  // for a cloud: uncentred if `fit` is centred, and the reverse
  int kept = 0;
  Shared<std::vector<PictureRow>> pictures;
  Shared<std::vector<float>> scores;
  Shared<std::vector<int>> clusters;

  View view() const { return scene.choice<View>(kView); }
  bool shows_scores() const {
    return subject == Subject::kTable || (subject == Subject::kPictures && view() == View::kScores);
  }
  int components() const { return static_cast<int>(fit->shares.size()); }
  double share_of(int count) const { return fit->cumulative_shares[count - 1]; }
  // The fewest components that keep this share.
  int needed_for(double share) const;
  // The numbers in the kept scores and components, the mean and the scale.
  long long get_stored_number_count() const;
  // That count as a share of the numbers in the data.
  double storage() const { return 1.0 * get_stored_number_count() / data.rows / data.columns; }
  // For a cloud, the angle between the first axes of PCA and of the plain SVD. Otherwise NaN, as it is if all
  // points are equal.
  double compute_axis_angle_degrees() const;
};

class PcaModel : public Model {
 public:
  bool show(const Scene& scene, Jobs& jobs) override;
  void refine(Jobs& jobs) override;
  void decorate(Jobs& jobs) override;
  std::optional<std::vector<File>> arrays(Jobs& jobs) override;
  Stage stage() const override;
  void write_report(Report& report) const override;
  std::vector<File> scripts(const std::string& arrays_name) const override;

  // Null before the first data.
  const Outcome* outcome() const { return outcome_.get(); }
  // The edits that leave a long fit for the last one that was finished.
  Edits cancelling() const;
  // One sample as a picture.
  Picture picture_of(int sample) const;

  // The panels set the first, and take the second once it is made.
  std::optional<Export> wanted_export;
  std::optional<File> made_export;

 private:
  bool is_current() const { return outcome_ && outcome_->fitting == fitting_; }

  std::unique_ptr<Outcome> outcome_;
  std::shared_ptr<Fitting> fitting_;
  Scene finished_;
  int runs_ = 0;
};

// The name of the scene's dataset, or one empty name for the point cloud.
std::vector<std::string> get_data_names(const Scene& scene);

Stage stage_of(const Outcome& outcome);

}  // namespace svdlab::pca
