#include "web/platform/native/runner.hpp"

#include <algorithm>

#include "web/app/embedded.hpp"
#include "web/labs/labs.hpp"
#include "web/platform/native/files.hpp"
#include "web/platform/native/tables.hpp"
#include "web/readers/experiment.hpp"
#include "web/scene/common_params.hpp"
#include "web/session/content_names.hpp"

namespace svdlab {
namespace {

std::string name_upload(std::span<const File> files, std::string_view reading) {
  std::multimap<std::string_view, ByteView> sorted_files;
  for (const File& file : files) sorted_files.emplace(file.name, file.content);
  ContentHash hash;
  for (const auto& [name, content] : sorted_files) {
    if (files.size() > 1) hash.add_text(name);
    hash.add_bytes(content);
  }
  return make_upload_name(hash, reading);
}

}  // namespace

double now_ms() {
  static const auto start = std::chrono::steady_clock::now();
  return 1 + std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

Runner::Runner(Session& session, std::function<void()> wake) : session_(session), wake_(std::move(wake)) {
  for (int lane = 0; lane < kWorkerLanes; ++lane)
    threads_.emplace_back([this, lane](const std::stop_token& stop) { serve(stop, lane); });
}

void Runner::serve(const std::stop_token& stop, int lane) {
  Worker worker(all_handlers());
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return !queues_[lane].empty(); }) && !stop.stop_requested()) {
    const Posting posting = std::move(queues_[lane].front());
    queues_[lane].pop_front();
    lock.unlock();
    Bytes reply = worker.run(posting);
    lock.lock();
    replies_.emplace_back(lane, std::move(reply));
    changed_.notify_all();
    wake_();
  }
}

Checked<void> Runner::open(const std::vector<std::filesystem::path>& paths, Origin origin) {
  std::vector<File> files;
  for (const std::filesystem::path& path : paths) {
    Checked<Bytes> content = read_file(path);
    if (!content) return std::unexpected(content.error());
    files.push_back({path.filename().string(), std::move(*content)});
  }
  const std::string_view reading = session_.lab().reading;
  const File& last = files.back();
  if (reading.empty() ? is_zip(last.content) : is_experiment(last.content))
    return open_experiment(last, origin);
  const std::string upload = name_upload(reading.empty() ? std::span(&last, 1) : files, reading);
  Checked<Bytes> data =
      reading.empty() ? decode_picture(last.content, last.name) : import_table(std::move(files), reading);
  if (!data) return std::unexpected(data.error());
  return session_.open_upload(upload, uploads_[upload] = std::move(*data), origin);
}

Checked<void> Runner::open_experiment(const File& file, Origin origin) {
  const std::string& name = file.name;
  Checked<Experiment> experiment = read_experiment(file.content, in_quotes(name));
  if (!experiment) return std::unexpected(experiment.error());
  for (auto& [upload, reading] : experiment->uploads) {
    Checked<Bytes> data = reading.empty() ? decode_picture(upload.content, name)
                                          : import_table({{name, std::move(upload.content)}}, reading);
    if (!data) return std::unexpected(data.error());
    uploads_[upload.name] = std::move(*data);
  }
  return session_.load_experiment(experiment->scene, origin);
}

void Runner::load(const std::string& name) {
  Checked<Bytes> data =
      std::unexpected("url works only in a browser. Download the file, and give file=PATH.");
  if (const auto sample = std::ranges::find(embedded_samples(), name, &EmbeddedFile::name);
      sample != embedded_samples().end()) {
    data = name.ends_with(kAsSamples)
               ? import_table({{name, {sample->content.begin(), sample->content.end()}}}, kAsSamples)
               : decode_picture(sample->content, name);
  } else if (uploads_.contains(name)) {
    data = uploads_[name];
  } else if (name.starts_with(kUploadPrefix)) {
    data =
        std::unexpected(in_quotes(name) + " names a file that was opened elsewhere. Give it as file=PATH.");
  }
  data ? session_.jobs().receive_data(name, std::move(*data)) : session_.jobs().fail_data(name, data.error());
}

void Runner::pump() {
  std::unique_lock lock(mutex_);
  auto replies = std::exchange(replies_, {});
  lock.unlock();
  for (auto& [lane, reply] : replies) session_.jobs().receive(lane, std::move(reply)), --unanswered_;
  std::vector<std::string> loads;
  do {
    for (const std::string& name : loads) load(name);
    session_.update(now_ms());
  } while (!(loads = session_.jobs().take_loads()).empty());
  lock.lock();
  for (Posting& posting : session_.jobs().take_postings())
    queues_[posting.lane].push_back(std::move(posting)), ++unanswered_;
  changed_.notify_all();
}

void Runner::finish() {
  for (pump(); unanswered_ > 0 || session_.wake_at() > 0; pump()) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, std::chrono::milliseconds(20), [&] { return !replies_.empty(); });
  }
}

}  // namespace svdlab
