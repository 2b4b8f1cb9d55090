// The entry points of the page's module. The shell sends one JSON call at a time and acts on the answer.
// Input comes from the shell's pointer events, since SDL's own would take the host page's keys and wheel.
#include <SDL.h>
#include <emscripten.h>

#include <nlohmann/json.hpp>

#include "web/labs/labs.hpp"
#include "web/platform/browser/outbox.hpp"
#include "web/session/limits.hpp"
#include "web/session/saved_state.hpp"
#include "web/session/schema.hpp"

namespace {

using namespace svdlab;

struct Page {
  Session session{all_labs(), true};
  App app{session};
  std::unique_ptr<Graphics> graphics;
  Outbox outbox;
  Bytes inbox, parcel;
  std::string answer;
};

Page& page() {
  static Page& instance = *new Page;
  return instance;
}

const std::string& text(const Json& json) { return json.get_ref<const std::string&>(); }

Origin parse_origin(const Json& call) {
  return text(call["origin"]) == "student" ? Origin::kStudent : Origin::kHost;
}

// As parse_edits, except that a null value stands for the default of the key in the lab that the edits
// select.
Edits resolve_defaults(const Json& pairs, const Session& session) {
  const LabCatalog& catalog = session.get_catalog();
  const auto resolve = [&](int lab_index) {
    Edits edits;
    for (const Json& pair : pairs) {
      const Param* param = find_param(catalog.get_params(lab_index), lower_case(trimmed(text(pair[0]))));
      edits.push_back({text(pair[0]), pair[1].is_string()
                                          ? text(pair[1])
                                          : std::string(param != nullptr ? param->initial : "")});
    }
    return edits;
  };
  const int open_index = catalog.get_lab_index(session.scene());
  return resolve(catalog.find_lab_index(resolve(open_index), open_index).value_or(open_index));
}

// shell/page/lettering.ts does the work.
float typeset(std::string_view text, float size, bool bold, std::uint8_t* ink, Size box) {
  return EM_ASM_DOUBLE(return Module.typeset($0, $1, $2, $3, $4, $5, $6), text.data(), text.size(), size,
                              bold, ink, box.width, box.height);
}

Checked<void> start_graphics() {
  SDL_SetHint(SDL_HINT_EMSCRIPTEN_KEYBOARD_ELEMENT, "#canvas");
  auto graphics = Graphics::create({1, 1}, 0);
  if (!graphics) return std::unexpected(graphics.error());
  SDL_SetEventFilter([](void*, SDL_Event*) { return 0; }, nullptr);
  SDL_EventState(SDL_MOUSEBUTTONUP, SDL_DISABLE);
  page().graphics = std::move(*graphics);
  page().graphics->lettering().typeset = typeset;
  return {};
}

void draw_frame(const Json& call, Json& answer) {
  const Environment environment{.size = {call["width"], call["height"]},
                                .scale = {call["scaleX"], call["scaleY"]},
                                .now_ms = call["now"],
                                .prefers_dark = call.value("prefersDark", false),
                                .can_fullscreen = call.value("canFullscreen", false),
                                .for_paper = call.value("forPaper", false)};
  App& app = page().app;
  ImGui::GetIO().DeltaTime = std::max(1e-4, environment.now_ms / 1000 - ImGui::GetTime());
  app.frame(*page().graphics, environment);
  // Before the workers get new jobs, and with them the cores.
  if (call.value("hasNews", false)) page().graphics->paint();
  page().outbox.add_twins(answer, app.twins);
  Json& frame = answer["value"];
  frame["drawAt"] = app.wake_at(), frame["height"] = app.wanted_height(),
  frame["dark"] = app.is_dark(environment);
  const ImGuiMouseCursor cursor = ImGui::GetMouseCursor();
  frame["cursor"] = cursor == ImGuiMouseCursor_ResizeEW    ? "ew-resize"
                    : cursor == ImGuiMouseCursor_ResizeAll ? "grab"
                                                           : "";
}

// Null stands for the state of a new page.
Checked<void> restore_session(const Json& saved, Session& session) {
  return (saved.is_null() ? session.get_editor().make_default_state()
                          : parse_state(saved, session.get_catalog()))
      .transform([&](EditorState&& state) { session.restore_state(std::move(state)); });
}

// The calls that only read.
Json look_up(const std::string& op, const Json& call, Session& session) {
  if (op == "get") return values_of(session);
  if (op == "report") return session.report();
  if (op == "save") return serialize_state(session.get_editor().get_state(), call["includesHistory"]);
  if (op == "schema") return schema_of(session);
  if (op == "limits") return Json::array({kMostFileBytes, kMostPixels, kMaxExperimentBytes});
  if (op == "mayOpen") return session.can_open_files(Origin::kStudent);
  if (op == "reading") return session.lab().reading;
  return op == "dataNames" ? Json(session.lab().data_names(session.scene())) : Json();
}

Checked<void> perform(const std::string& op, const Json& call, Json& answer) {
  Session& session = page().session;
  if (op == "set") return session.apply_assignments(resolve_defaults(call["edits"], session), Origin::kHost);
  if (op == "load") return session.load_link(parse_edits(call["edits"]), parse_edits(call["start"]));
  if (op == "loadExperiment") return session.load_experiment(parse_edits(call["edits"]), parse_origin(call));
  if (op == "open")
    return session.open_upload(text(call["name"]), std::move(page().inbox), parse_origin(call));
  if (op == "check")
    return session.get_catalog().parse_scene(parse_edits(call["edits"])).transform([](Scene&&) {});
  if (op == "restore") return restore_session(call["saved"], session);
  if (op == "startGraphics") return start_graphics();
  if (op == "stopGraphics") page().graphics.reset();
  if (op == "frame") draw_frame(call, answer);
  if (op == "forgetHistory") session.clear_history();
  if (op == "undo") session.undo();
  if (op == "redo") session.redo();
  if (op == "failScene") session.fail_scene(text(call["message"]));
  if (op == "reply") session.jobs().receive(call["lane"], std::move(page().inbox));
  if (op == "lostWorker") session.jobs().lose_worker(call["lane"]);
  if (op == "data") session.jobs().receive_data(text(call["name"]), std::move(page().inbox));
  if (op == "dataFailed") session.jobs().fail_data(text(call["name"]), text(call["message"]));
  if (op == "twin") page().app.twins.give(text(call["id"]), text(call["input"]));
  if (op == "arrays") {
    session.request_arrays([](const std::vector<File>& files) {
      page().app.requests.downloads.push_back({"", Download::Form::kZip, files});
    });
  }
  if (Json value = look_up(op, call, session); !value.is_null()) answer["value"] = std::move(value);
  return {};
}

}  // namespace

extern "C" {

// SDL only asks this for extensions. Emscripten's own would link a wrapper of every GL function.
void* eglGetProcAddress(const char* /*name*/) { return nullptr; }

// Room for the bytes that go with the next call.
EMSCRIPTEN_KEEPALIVE std::uint8_t* new_inbox(std::size_t size) {
  return (page().inbox = grown({}, size)).data();
}

// Room for the next piece of large bytes, up to `size`. Other calls may come between the pieces.
EMSCRIPTEN_KEEPALIVE std::uint8_t* extend_parcel(std::size_t whole, std::size_t size) {
  Bytes& parcel = page().parcel;
  const std::size_t start = parcel.size();
  parcel.reserve(whole);
  parcel = grown(std::move(parcel), size);
  return &parcel[start];
}

EMSCRIPTEN_KEEPALIVE void deliver_parcel() { page().inbox = std::exchange(page().parcel, {}); }

EMSCRIPTEN_KEEPALIVE char* new_call(std::size_t size) { return page().answer.assign(size, '\0').data(); }

EMSCRIPTEN_KEEPALIVE const char* run_call() {
  Page& state = page();
  const Json call = Json::parse(state.answer);
  Json answer;
  if (!call["keepsLent"]) state.outbox.begin();
  if (const Checked<void> done = perform(text(call["op"]), call, answer); !done)
    answer["error"] = done.error();
  // Workers start with the code of the first lab alone. The shell replaces them when it sees another lab
  // open.
  const bool has_worker_code = call.value("hasAllLabs", false) || &state.session.lab() == all_labs().data();
  if (call["working"] && has_worker_code) state.session.update(call["now"]);
  state.outbox.add_state(answer, state.session);
  state.outbox.add_requests(answer, state.app.requests);
  state.answer = answer.dump(-1, ' ', false, Json::error_handler_t::replace);
  return state.answer.c_str();
}

// Off the lab, x is NaN.
EMSCRIPTEN_KEEPALIVE void move_pointer(float x, float y) {
  if (page().graphics)
    ImGui::GetIO().AddMousePosEvent(std::isnan(x) ? -FLT_MAX : x, std::isnan(x) ? -FLT_MAX : y);
}

// Shows the last frame.
EMSCRIPTEN_KEEPALIVE void paint() {
  if (page().graphics) page().graphics->paint();
}

EMSCRIPTEN_KEEPALIVE void press_pointer(bool down) {
  if (page().graphics) ImGui::GetIO().AddMouseButtonEvent(0, down);
}
}
