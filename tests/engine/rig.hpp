// A session whose workers are run by hand.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <deque>
#include <nlohmann/json.hpp>

#include "web/labs/labs.hpp"
#include "web/session/session.hpp"

namespace svdlab {

// From "key=value key=value".
inline Edits edits(std::string_view text) {
  Edits result;
  for (const std::string_view pair : split(text, ' ')) {
    const std::size_t equals = pair.find('=');
    result.push_back({std::string(pair.substr(0, equals)), std::string(pair.substr(equals + 1))});
  }
  return result;
}

class Rig {
 public:
  explicit Rig(std::string_view scene = "source=ring", bool has_screen = false)
      : session(all_labs(), has_screen) {
    for (int lane = 0; lane < kWorkerLanes; ++lane) workers_.emplace_back(all_handlers());
    require(session.load_link(edits(scene), edits(scene)));
    session.clear_history();
    update();
  }

  void set(std::string_view changes, Gesture gesture = kOwnStep) {
    require(session.apply_assignments(edits(changes), Origin::kHost, gesture));
    update();
  }

  void update() {
    session.update(now);
    for (Posting& posting : session.jobs().take_postings()) waiting.push_back(std::move(posting));
  }

  // Runs the oldest job that has been sent, if there is one.
  bool step() {
    if (waiting.empty()) return false;
    const Posting posting = std::move(waiting.front());
    waiting.pop_front();
    const auto request = decode<Request>(posting.request);
    ran.push_back(decode<std::string>(request.job));
    session.jobs().receive(posting.lane, workers_[posting.lane].run(posting));
    update();
    return true;
  }

  void finish() {
    while (step()) {
    }
  }

  Json report() {
    finish();
    REQUIRE(session.progress().settled == session.progress().current);
    return session.report();
  }

  void kill_worker(int lane) {
    std::erase_if(waiting, [&](const Posting& posting) { return posting.lane == lane; });
    workers_[lane] = Worker(all_handlers());
    session.jobs().lose_worker(lane);
    update();
  }

  Session session;
  double now = 1;
  std::deque<Posting> waiting;
  std::vector<std::string> ran;  // the names of the jobs so far

 private:
  static void require(const Checked<void>& outcome) {
    if (!outcome) FAIL(outcome.error());
  }

  std::vector<Worker> workers_;
};

inline Json report_for(std::string_view scene) { return Rig(scene).report(); }

}  // namespace svdlab
