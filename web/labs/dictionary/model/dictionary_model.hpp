#pragma once

#include "web/labs/dictionary/model/findings.hpp"
#include "web/labs/image/model/thumbnails.hpp"

namespace svdlab::dictionary {

// A scene is shown as soon as its input and a quick preview are here. Learning follows in short jobs, so an
// edit never waits long.
class DictionaryModel : public Model {
 public:
  bool show(const Scene& scene, Jobs& jobs) override;
  bool sketch(Jobs& jobs) override;
  void refine(Jobs& jobs) override;
  void decorate(Jobs& jobs) override;
  std::optional<std::vector<File>> arrays(Jobs& jobs) override;
  Stage stage() const override { return findings() != nullptr ? stage_of(found_) : Stage(); }
  void write_report(Report& report) const override;
  std::vector<File> scripts(const std::string& arrays_name) const override {
    return scripts_for(found_, arrays_name);
  }

  // Null before the first input.
  const Findings* findings() const { return found_.survey ? &found_ : nullptr; }
  const image::Thumbnails& thumbnails() const { return thumbnails_; }

 private:
  std::optional<Crew> crew(Jobs& jobs, Priority priority) const;
  Shared<Restoration> restore(const Crew& crew, Restorer& restorer, bool with_values) const;
  Setup preview_setup() const;
  // Whether it is here.
  bool preview(const Crew& crew);
  void inspect(const Crew& crew);
  void compare(const Crew& crew);
  void ask_svd(Jobs& jobs);
  void ask_sweep(const Crew& crew);

  Findings found_;
  Setup cosines_;
  Restorer result_, preview_, dct_, values_;
  Shared<Step> previewed_;
  std::optional<Position> preview_position_;
  image::Thumbnails thumbnails_;
};

}  // namespace svdlab::dictionary
