#include "web/platform/browser/outbox.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "web/session/schema.hpp"

namespace svdlab {
namespace {

Json json_of(const Twin& twin) {
  Json json;
  json["id"] = twin.id, json["parent"] = twin.parent, json["role"] = twin.role;
  json["label"] = twin.label, json["help"] = twin.help;
  json["x"] = twin.rect.x, json["y"] = twin.rect.y, json["width"] = twin.rect.w, json["height"] = twin.rect.h;
  json["value"] = twin.value, json["spokenValue"] = twin.spoken_value;
  json["min"] = twin.min, json["max"] = twin.max, json["step"] = twin.step;
  json["disabled"] = twin.disabled, json["keepsTouch"] = twin.keeps_touch;
  return json;
}

Shared<Bytes> shared(Bytes bytes) { return std::make_shared<const Bytes>(std::move(bytes)); }

}  // namespace

Json Outbox::lend(Shared<Bytes> bytes) {
  if (!bytes) return nullptr;
  const Bytes& held = *held_.emplace_back(std::move(bytes));
  return Json::array({reinterpret_cast<std::uintptr_t>(held.data()), held.size()});
}

void Outbox::add_state(Json& answer, Session& session) {
  const auto& [current, shown, settled, failed] = session.progress();
  Json& progress = answer["progress"];
  progress["current"] = current, progress["shown"] = shown, progress["settled"] = settled,
  progress["failed"] = failed;
  if (std::exchange(revision_, current) != current) answer["link"] = link_of(session.scene());
  if (std::exchange(failed_revision_, failed) != failed) answer["failure"] = session.get_failure_message();
  if (!session.notice.empty()) answer["notice"] = std::exchange(session.notice, {});
  answer["updateAt"] = session.wake_at();
  for (const std::string& name : session.jobs().take_loads()) answer["loads"].push_back(name);
  for (const int lane : session.take_hindering_lanes()) answer["hindering"].push_back(lane);
  for (Posting& posting : session.jobs().take_postings()) {
    Json& entry = answer["postings"].emplace_back();
    entry["lane"] = posting.lane;
    entry["request"] = lend(shared(std::move(posting.request)));
    for (const Shared<Bytes>& data : posting.data) entry["data"].push_back(lend(data));
  }
}

void Outbox::add_requests(Json& answer, Requests& requests) {
  auto [commands, downloads, table] = std::exchange(requests, {});
  for (const std::string& command : commands) answer["commands"].push_back(command);
  for (Download& download : downloads) {
    constexpr const char* kForms[]{"plain", "zip", "png"};
    Json& entry = answer["downloads"].emplace_back();
    entry["name"] = download.name, entry["form"] = kForms[static_cast<int>(download.form)],
    entry["width"] = download.size.width;
    entry["files"] = Json::object();
    for (File& file : download.files) entry["files"][file.name] = lend(shared(std::move(file.content)));
  }
  if (table) answer["table"]["title"] = table->title, answer["table"]["rows"] = table_of(*table);
}

void Outbox::add_twins(Json& answer, const Twins& twins) {
  if (!std::ranges::equal(twins.all(), twins_, {}, &Twin::id, &Twin::id)) {
    answer["order"] = Json::array();
    for (const Twin& twin : twins.all()) answer["order"].push_back(twin.id);
  }
  for (const Twin& twin : twins.all()) {
    if (!std::ranges::contains(twins_, twin)) answer["twins"].push_back(json_of(twin));
  }
  twins_ = twins.all();
}

}  // namespace svdlab
