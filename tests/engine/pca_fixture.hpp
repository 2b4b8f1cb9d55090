// A session of the PCA lab on a dataset that the test supplies.
#pragma once

#include "tests/engine/consistency.hpp"
#include "web/labs/pca/model/pca_model.hpp"
#include "web/tables/notation.hpp"

namespace svdlab {

using CsvRows = std::vector<std::vector<std::string>>;

class PcaFixture {
 public:
  // `dataset` replaces the sample that `scene` names, if it names one.
  PcaFixture(const std::string& scene, const Bytes& dataset) : rig("lab=pca " + scene, true) {
    for (const std::string& name : rig.session.jobs().take_loads())
      rig.session.jobs().receive_data(name, dataset);
    rig.update();
    rig.finish();
  }

  pca::PcaModel& get_model() { return static_cast<pca::PcaModel&>(rig.session.model()); }
  const pca::Outcome& get_result() { return *get_model().outcome(); }

  // The cells of the exported CSV, header first. Labels must not contain commas.
  CsvRows export_csv(pca::Export type) {
    get_model().wanted_export = type;
    rig.update();
    rig.finish();
    const Bytes content = std::exchange(get_model().made_export, {}).value_or(File()).content;
    REQUIRE(content.size() > kByteOrderMarkSize);
    const std::string text =
        replaced(std::string(content.begin() + kByteOrderMarkSize, content.end()), "\r", "");
    CsvRows rows;
    for (const std::string_view line : split(text, '\n')) {
      const std::vector<std::string_view> cells = split(line, ',');
      if (!line.empty()) rows.emplace_back(cells.begin(), cells.end());
    }
    return rows;
  }

  Rig rig;

 private:
  static constexpr std::size_t kByteOrderMarkSize = 3;
};

}  // namespace svdlab
