// The command line.
#include <CLI/CLI.hpp>
#include <iostream>
#include <nlohmann/json.hpp>

#include "web/labs/labs.hpp"
#include "web/platform/native/files.hpp"
#include "web/platform/native/window.hpp"
#include "web/scene/common_params.hpp"
#include "web/session/content_names.hpp"
#include "web/session/schema.hpp"

namespace {

using namespace svdlab;

constexpr int kBadInput = 2;

// The keys of a link may name an upload. The file that was opened then takes its place, as in the page.
Edits replace_missing_upload(Edits edits, const Session& session, const Runner& runner) {
  const Param& source = *session.lab().source;
  const auto assignment = std::ranges::find(edits, source.key, &Edit::key);
  const std::string opened_name(session.scene().text(source));
  if (assignment == edits.end() || !assignment->value.starts_with(kUploadPrefix) ||
      runner.has_upload(assignment->value) || !runner.has_upload(opened_name))
    return edits;
  const std::string missing_name = assignment->value;
  if (!has_same_hash(missing_name, opened_name)) std::cerr << kReplacedUploadNotice << '\n';
  return rename_upload(std::move(edits), missing_name, opened_name);
}

// The lab comes first, since it decides how files are read. The other keys then apply to the files, or to the
// experiment that they hold.
Checked<void> start(Session& session, Runner& runner, const std::vector<std::string>& arguments) {
  Edits edits, lab;
  std::vector<std::filesystem::path> paths;
  for (const std::string& argument : arguments) {
    const std::size_t equals = argument.find('=');
    if (equals == std::string::npos)
      return std::unexpected(in_quotes(argument) + " is not of the form KEY=VALUE. See svdlab --help.");
    Edit pair{argument.substr(0, equals), argument.substr(equals + 1)};
    if (lower_case(pair.key) == "lab") lab.push_back(pair);
    lower_case(pair.key) == "file" ? void(paths.emplace_back(pair.value)) : edits.push_back(std::move(pair));
  }
  if (!paths.empty()) {
    Checked<void> opened = check_total_size(paths)
                               .and_then([&] { return session.apply_assignments(lab, Origin::kHost); })
                               .and_then([&] { return runner.open(paths, Origin::kHost); });
    if (!opened) return opened;
    edits = replace_missing_upload(std::move(edits), session, runner);
  }
  return session.apply_assignments(edits, Origin::kHost)
      .and_then([&] { return session.load_link(session.scene().changes(), session.scene().changes()); })
      .transform([&] { session.clear_history(); });
}

Checked<void> finish(Session& session, Runner& runner) {
  runner.finish();
  if (session.progress().failed > 0) return std::unexpected(session.notice);
  return {};
}

Checked<void> report(Session& session, Runner& runner, const std::string& arrays_path) {
  Checked<void> saved;
  if (!arrays_path.empty()) {
    session.request_arrays([&](const std::vector<File>& files) {
      if (session.progress().failed == 0) saved = save({"", Download::Form::kZip, files}, arrays_path);
    });
  }
  return finish(session, runner).and_then([&] { return saved; }).transform([&] {
    std::cout << session.report() << '\n';
  });
}

int run(int argc, char** argv) {
  CLI::App cli("SVD Lab: with no command, opens the lab in a window.", "svdlab");
  std::vector<std::string> arguments;
  std::string arrays_path, picture_path;
  Size size{1280, 800};
  int scale = 1;
  CLI::App* reporting = cli.add_subcommand("report", "Print the scene's numbers as JSON");
  reporting->add_option("--arrays", arrays_path, "Also save its arrays")->type_name("OUT.npz");
  CLI::App* shooting = cli.add_subcommand("screenshot", "Save the window's picture, without a display");
  shooting->add_option("OUT.png", picture_path)->required();
  shooting->add_option("--scale", scale, "Device pixels for each pixel of layout")->check(CLI::Range(1, 3));
  CLI::App* listing = cli.add_subcommand("keys", "List the keys and their values");
  for (CLI::App* command : {&cli, reporting, shooting, listing}) {
    command->add_option(
        "KEY-VALUE", arguments,
        "The scene, as KEY=VALUE pairs: see svdlab keys. file=PATH opens a picture or an experiment file.");
    if (command == reporting || command == listing) continue;
    command->add_option("--width", size.width)->check(CLI::Range(320, 2560))->capture_default_str();
    command->add_option("--height", size.height)->check(CLI::Range(320, 2560))->capture_default_str();
  }
  try {
    cli.require_subcommand(0, 1)->parse(argc, argv);
  } catch (const CLI::Success& help) {
    return cli.exit(help);
  }

  Session session(all_labs(), !*reporting);
  Runner runner(session, *reporting || *shooting ? [] {} : wake_window);
  const Checked<void> done = start(session, runner, arguments).and_then([&]() -> Checked<void> {
    if (*reporting) return report(session, runner, arrays_path);
    if (*shooting)
      return finish(session, runner).and_then([&] {
        return save_screenshot(session, picture_path, size, scale);
      });
    if (!*listing) return run_window(session, runner, size);
    std::cout << manual_of(session);
    return {};
  });
  if (!done) std::cerr << done.error() << '\n';
  return done ? 0 : kBadInput;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::bad_alloc&) {
    std::cerr << "There is not enough memory for this.\n";
    return kBadInput;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return kBadInput;
  }
}
