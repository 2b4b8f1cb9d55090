// The gallery's small pictures, for every lab that shows it.
#pragma once

#include "web/jobs/jobs.hpp"
#include "web/labs/image/model/jobs.hpp"

namespace svdlab::image {

class Thumbnails {
 public:
  void ask(Jobs& jobs, Priority priority) {
    if (const Shared<Bytes> strip = planes_ ? nullptr : jobs.data("thumbnails"))
      planes_ = jobs.get(ThumbnailsJob{}, {kSpareLane, priority, {strip}});
  }

  // Empty until they are here.
  Picture of(int source) const {
    Picture picture{.palette = source == kRatingsSource ? Palette::kGaps : Palette::kRgb};
    for (int c = 0; planes_ && c < 3; ++c)
      picture.planes.push_back(part_of(planes_, (*planes_)[3 * source + c]));
    return picture;
  }

 private:
  Shared<std::vector<Plane>> planes_;
};

}  // namespace svdlab::image
