// From a source to a reconstruction, one remembered stage after another.
#pragma once

#include "core/completion/hard_impute.hpp"
#include "core/completion/ratings.hpp"
#include "core/linalg/svd.hpp"
#include "web/jobs/memo.hpp"
#include "web/labs/image/model/jobs.hpp"

namespace svdlab::image {

class Pipeline {
 public:
  Pipeline(const Subject& subject, Memo& memo) : subject_(subject), memo_(memo) {}

  Shared<Matrix> clean();
  // For ratings, with the gaps filled from the means.
  Shared<Matrix> input();
  std::shared_ptr<Svd> svd();
  // The sum of the selected layers of input(), before any threshold or completion.
  Matrix sum_layers(const Selection& selection, Range columns);
  // A large result is never held whole, so ask for it in strips.
  Matrix result(const Selection& selection, Range columns);
  Matrix result(const Selection& selection) { return result(selection, {0, input()->cols()}); }

  // The size before rotation.
  Size source_size();
  // Which ratings are known. Empty for a picture.
  Shared<Mask> observed();
  // Takes one more step of completing the ratings. Null until it has stopped.
  const Completion* advance_completion(int rank);

  // Remembers another stage of this band.
  template <class Key, class Make>
  auto remember(const std::string& stage, const Key& key, Make make) {
    return memo_.get(slot_of(stage), key, make);
  }

 private:
  std::string slot_of(const std::string& stage) const {
    return stage + static_cast<char>('0' + static_cast<int>(subject_.band));
  }
  // For a stage whose change leaves all later ones stale, and earlier ones not worth their memory.
  template <class Key, class Make>
  auto renew(const std::string& stage, const Key& key, Make make) {
    return remember(stage, key, [&] { return memo_.make_room(), make(); });
  }

  Shared<Matrix> source(const SourceSpec& source);
  Shared<Matrix> drawn(const SourceSpec& source);
  Shared<Matrix> rotated(const SourceSpec& source);
  Matrix disturbed();
  Completion start_completing(int rank);

  const Subject& subject_;
  Memo& memo_;
};

// Works out the next few vectors toward `count`, and says whether they are all known.
bool advance_vectors(Svd& svd, Index count);

Ratings ratings_of(const RatingsSpec& spec);

}  // namespace svdlab::image
