// Tells the user how the values of a float image were changed on their way to the matrix.
#pragma once

#include "web/jobs/jobs.hpp"
#include "web/labs/image/model/spec.hpp"

namespace svdlab::image {

class SourceNote {
 public:
  // Scans the image once for each source, as soon as its data is loaded.
  void update_text(const SourceSpec& source, Jobs& jobs);

  // Empty for 8-bit and 16-bit images, and for values that are used and displayed as they are.
  const std::string& get_text() const { return text_; }

 private:
  std::string data_name_;  // of the image that `text_` describes
  std::string text_;
};

}  // namespace svdlab::image
