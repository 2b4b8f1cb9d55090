// The input, the result and the clean picture in one frame.
#include "web/labs/image/model/views/view.hpp"
#include "web/labs/image/model/wording.hpp"

namespace svdlab::image {
namespace {

class WipeView : public ViewModel {
 public:
  void refine(const Outcome& outcome, Jobs& jobs) override {
    const Target clean = outcome.target.aside(clean_spec(outcome.target.spec));
    clean_.update(picture_of(ask_input(jobs, clean, Priority::kNext), clean));
  }

  void arrange(const Outcome& outcome, const Details& details, Stage& stage) const override {
    stage.figures.back() = {.id = "clean",
                            .title = "Clean",
                            .picture = clean_.value,
                            .stale = clean_.stale,
                            .value = probe_text(outcome, details, "clean")};
  }

 private:
  Latest<Picture> clean_;
};

}  // namespace

std::unique_ptr<ViewModel> make_wipe_view() { return std::make_unique<WipeView>(); }

}  // namespace svdlab::image
