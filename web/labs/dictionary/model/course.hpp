// One course of learning, as the page follows it. The page holds each iteration's dictionary and hands it to
// the workers, so pausing is not asking for more, and going back costs nothing.
#pragma once

#include "web/jobs/jobs.hpp"
#include "web/labs/dictionary/model/jobs.hpp"

namespace svdlab::dictionary {

// Who does the work, and how soon.
struct Crew {
  Jobs& jobs;
  Shared<Bytes> source;
  int workers = 1;
  Priority priority = Priority::kNow;

  Placement place(int lane, const Shared<Step>& step = nullptr) const;
  // With whichever worker is free.
  Placement share(const Shared<Step>& step) const;
};

Picture picture_of(const Shared<Planes>& planes, Palette palette = Palette::kGrey);

class Course {
 public:
  // Starts afresh unless it is the setup that is being followed.
  void follow(const Setup& setup);
  // Asks for the next work toward `goal`. Returns whether it is reached.
  bool advance(const Crew& crew, Position goal);
  Shared<AtomJob::Result> inspect(const Crew& crew, int iteration, int atom);

  const Setup& setup() const { return setup_; }
  Position position() const { return position_; }
  // Null before the start is here.
  const Shared<Step>& current() const { return current_; }
  // The start, and each whole iteration up to the position.
  std::span<const Shared<Step>> steps() const {
    return std::span(steps_).first(current_ ? position_.iteration + 1 : 0);
  }
  // How much of the iteration under way is coded, from 0 to 1.
  double progress() const { return progress_; }

 private:
  // Where a job on this iteration's codes goes. Empty until they are all here.
  std::optional<Placement> with_codes(const Crew& crew, int iteration);
  Shared<Step> update(const Crew& crew, int iteration, int atoms);

  Setup setup_;
  std::vector<Shared<Step>> steps_;
  Shared<Step> current_;
  Position position_;
  int coded_iteration_ = -1;
  std::vector<Shared<Bytes>> shards_;
  double progress_ = 0;
};

// A picture that is restored tile by tile.
struct Restoration {
  Shared<Planes> planes;
  std::vector<float> values;
  double error = 0;
  double filled_error = 0;  // the part of `error` that lies in missing pixels
  int unreached = 0;
};

class Restorer {
 public:
  // `job` has the whole picture's size. Null until every tile is here.
  Shared<Restoration> ask(const Crew& crew, RestoreJob job, const Shared<Step>& step);
  double progress() const { return progress_; }

 private:
  Bytes key_;
  std::vector<Shared<RestoreJob::Result>> tiles_;
  Shared<Restoration> whole_;
  double progress_ = 0;
};

}  // namespace svdlab::dictionary
