#pragma once

#include "web/labs/image/model/source_note.hpp"
#include "web/labs/image/model/thumbnails.hpp"
#include "web/labs/image/model/views/view.hpp"

namespace svdlab::image {

class ImageModel : public Model {
 public:
  bool show(const Scene& scene, Jobs& jobs) override;
  void refine(Jobs& jobs) override;
  void decorate(Jobs& jobs) override;
  std::optional<std::vector<File>> arrays(Jobs& jobs) override;
  Stage stage() const override;
  void write_report(Report& report) const override;
  std::vector<File> scripts(const std::string& arrays_name) const override;

  // Null before the first picture.
  const Outcome* outcome() const { return outcome_.get(); }
  // The pixel that the figures' values belong to.
  std::optional<Pixel> probed() const {
    return details_.probes.empty() ? std::nullopt : std::optional(details_.probed);
  }
  const Thumbnails& thumbnails() const { return thumbnails_; }

  // The pixel whose values are wanted.
  std::optional<Pixel> pointed;

 private:
  std::unique_ptr<Outcome> outcome_;
  Details details_;
  std::unique_ptr<ViewModel> view_;
  Thumbnails thumbnails_;
  SourceNote source_note_;
};

}  // namespace svdlab::image
