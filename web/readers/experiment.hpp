// An experiment file: a zip of scene.json, with the keys of a link, and for each upload a PNG, a PFM file or
// a dataset. shell/page/experiment.ts writes them.
#pragma once

#include "web/scene/scene.hpp"
#include "web/session/files.hpp"

namespace svdlab {

struct Experiment {
  struct Upload {
    File file;                 // under the name that the scene knows it by
    std::string_view reading;  // empty for a picture
  };

  Edits scene;
  std::vector<Upload> uploads;
};

// Fails with a whole sentence that starts with `subject`.
Checked<Experiment> read_experiment(ByteView file, std::string_view subject);

}  // namespace svdlab
