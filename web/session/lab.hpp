// What the application needs to know of a lab, apart from its panels.
#pragma once

#include <memory>
#include <optional>

#include "web/jobs/jobs.hpp"
#include "web/scene/scene.hpp"
#include "web/session/files.hpp"
#include "web/stage/stage.hpp"
#include "web/view_model/report.hpp"

namespace svdlab {

// Turns scenes into jobs, and their results into something to show. Each call asks afresh for all it wants.
class Model {
 public:
  virtual ~Model() = default;

  // Asks for the main picture and spectrum. Once they are all here they replace what is shown.
  virtual bool show(const Scene& scene, Jobs& jobs) = 0;
  // With a screen, after `show`: asks for a quick stand-in that is worth waiting for. Whether it is here.
  virtual bool sketch(Jobs&) { return true; }
  // Asks for the rest of the shown scene's numbers.
  virtual void refine(Jobs& jobs) = 0;
  // Asks for what only a screen needs.
  virtual void decorate(Jobs& jobs) = 0;
  // Asks for the shown scene's arrays, as .npy files.
  virtual std::optional<std::vector<File>> arrays(Jobs& jobs) = 0;

  virtual Stage stage() const = 0;
  virtual void write_report(Report& report) const = 0;
  // Scripts that reproduce the numbers on screen from the arrays in the .npz file `arrays_name`.
  virtual std::vector<File> scripts(const std::string& arrays_name) const = 0;
};

struct Lab {
  std::string_view key, title;
  Params params;
  const Param* source = nullptr;
  // The parameters whose values were chosen for the data or task of `before`, and do not suit `after`.
  // Null if there are none.
  std::vector<const Param*> (*get_outdated_params)(const Scene& before, const Scene& after) = nullptr;
  // The names of all samples, uploads and addresses that a scene uses, the main one first.
  std::vector<std::string> (*data_names)(const Scene& scene) = nullptr;
  std::unique_ptr<Model> (*make_model)() = nullptr;
  // What it reads files as, if not as one picture: see web/tables/dataset.hpp.
  std::string_view reading;
  // Numbers in the scene itself, which stand in for the source until another is picked.
  const Param* typed = nullptr;
};

}  // namespace svdlab
