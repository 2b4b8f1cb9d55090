#include "web/readers/experiment.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "web/readers/archives.hpp"
#include "web/scene/common_params.hpp"
#include "web/session/limits.hpp"
#include "web/tables/dataset.hpp"

namespace svdlab {
namespace {

Checked<Edits> scene_of(const Bytes& text) {
  if (text.size() > kMostSceneBytes) return std::unexpected("its scene.json is too large");
  const auto damaged = std::unexpected("its scene.json is damaged");
  const auto keys = nlohmann::json::parse(text, nullptr, false);
  if (!keys.is_object()) return damaged;
  Edits scene;
  for (const auto& [key, value] : keys.items()) {
    if (value.is_structured()) return damaged;
    scene.push_back({key, value.is_string() ? value.get<std::string>() : value.dump()});
  }
  return scene;
}

// Nothing for an entry that no scene can name.
std::optional<Experiment::Upload> upload_of(File& entry) {
  const std::string name = entry.name.substr(0, entry.name.rfind('.'));
  const bool is_image = entry.name == name + ".png" || entry.name == name + ".pfm";
  if (check_upload_name(name) && is_image) return {{{name, std::move(entry.content)}, ""}};
  for (const std::string_view reading : {kAsMatrix, kAsSamples}) {
    if (check_table_upload(name, reading) && entry.name == name + ".table")
      return {{{name, std::move(entry.content)}, reading}};
  }
  return std::nullopt;
}

Checked<Experiment> experiment_of(ByteView file) {
  // The page saves without compression, so an experiment file never unpacks to more than its own size. A
  // compressed one has the limit of any archive.
  if (zip_contents(file).bytes > std::max(kMostFileBytes, file.size()))
    return std::unexpected("it is too large when unpacked");
  Checked<std::vector<File>> entries = unzip(file);
  if (!entries) return std::unexpected(entries.error());
  Checked<Edits> scene = std::unexpected("it holds no scene.json");
  std::vector<Experiment::Upload> uploads;
  for (File& entry : *entries) {
    if (entry.name == "scene.json") scene = scene_of(entry.content);
    if (std::optional<Experiment::Upload> upload = upload_of(entry)) uploads.push_back(std::move(*upload));
  }
  return scene.transform([&](Edits& edits) { return Experiment{std::move(edits), std::move(uploads)}; });
}

}  // namespace

Checked<Experiment> read_experiment(ByteView file, std::string_view subject) {
  return experiment_of(file).transform_error([&](const std::string& cause) {
    return std::string(subject) + " is not a picture or an experiment file: " + cause + ".";
  });
}

}  // namespace svdlab
