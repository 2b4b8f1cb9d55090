#pragma once

#include "web/labs/matrix/model/analysis.hpp"
#include "web/labs/matrix/model/params.hpp"
#include "web/session/lab.hpp"
#include "web/tables/notation.hpp"

namespace svdlab::matrix {

// The largest side that is analysed on the page, edited in the grid, and derived by hand.
inline constexpr int kSmallSide = 24, kMostEditedSide = 16, kMostStepsSide = 8;

// Some words, and the matrices that they lead to.
struct Section {
  std::string text;
  std::vector<Term> terms;
};

struct Outcome {
  Scene scene;
  std::string name;  // of the data
  Shared<Bytes> data;
  std::string note;
  Entries entries;         // as typed; none for a file
  Shared<Analysis> small;  // null if a worker has it
  Shared<Summary> summary;
  int rank = 0;
  std::vector<Term> terms;  // the first is A
  std::vector<Section> steps;

  View view() const { return scene.choice<View>(kView); }
  bool is_plane() const { return summary->rows == 2 && summary->columns == 2; }
  // A lesson asks for a prediction first, which the factors would give away.
  bool hides_factors() const {
    return view() == View::kGeometry && is_plane() && scene.number(kApplied) == 0 &&
           scene.lists(kControls, kApplied.key);
  }
  // Every matrix on screen, those of `steps` included, once each and in order.
  std::vector<Term> collect_displayed_terms() const;
};

class MatrixModel : public Model {
 public:
  bool show(const Scene& scene, Jobs& jobs) override;
  void refine(Jobs& jobs) override;
  void decorate(Jobs&) override {}
  std::optional<std::vector<File>> arrays(Jobs& jobs) override;
  Stage stage() const override;
  void write_report(Report& report) const override;
  std::vector<File> scripts(const std::string& arrays_name) const override;

  // Null before the first matrix.
  const Outcome* outcome() const { return outcome_.get(); }

 private:
  std::unique_ptr<Outcome> outcome_;
};

// The name of the scene's file or address, or one empty name for a preset or a typed matrix.
std::vector<std::string> get_data_names(const Scene& scene);

// The textbook's derivation, with this matrix's numbers.
std::vector<Section> steps_for(const Analysis& analysis, const Summary& summary);

std::string sentence_for(const Outcome& outcome);

// entry_text(value) between the stars that mark bold text.
std::string format_bold(double value);

// A row of the "Facts and checks" card.
struct Fact {
  std::string name;
  std::string value;
};

std::vector<Fact> list_facts(const Summary& summary);

enum class Language { kLatex, kNumpy, kMatlab };

// The terms on screen as source text. Empty if any is too large to have its numbers.
std::string source_text(std::span<const Term> terms, Language language);

}  // namespace svdlab::matrix
