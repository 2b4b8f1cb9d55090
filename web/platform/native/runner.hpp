// Drives a session with one thread for each lane, and loads its samples and files.
#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <map>
#include <thread>

#include "web/session/session.hpp"

namespace svdlab {

double now_ms();

class Runner {
 public:
  // `wake` is called from any thread when a reply is waiting.
  explicit Runner(Session& session, std::function<void()> wake = [] {});

  // An experiment file, or what the current lab reads: one picture, or the files of one dataset.
  Checked<void> open(const std::vector<std::filesystem::path>& paths, Origin origin);
  bool has_upload(const std::string& name) const { return uploads_.contains(name); }

  // Takes in the replies so far, and sends out what the session wants next.
  void pump();
  // Pumps until nothing is left to do.
  void finish();

 private:
  void serve(const std::stop_token& stop, int lane);
  void load(const std::string& name);
  Checked<void> open_experiment(const File& file, Origin origin);

  Session& session_;
  std::function<void()> wake_;
  std::map<std::string, Bytes> uploads_;
  int unanswered_ = 0;

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::array<std::deque<Posting>, kWorkerLanes> queues_;
  std::vector<std::pair<int, Bytes>> replies_;
  std::vector<std::jthread> threads_;
};

}  // namespace svdlab
