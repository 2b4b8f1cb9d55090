#include "web/app/export_panel.hpp"

#include "web/session/content_names.hpp"
#include "web/widgets/buttons.hpp"

namespace svdlab {
namespace {

// A name with a button for each of its formats. Returns the one that was clicked.
std::optional<int> item(Ui& ui, Rect& column, const std::string& id, const std::string& name,
                        std::initializer_list<const char*> formats, bool ready) {
  Rect row = column.cut_top(30, 6), cells = row.cut_right(formats.size() * 52.0F - 4, 6);
  label(ui, row, name, {ui.theme.text, kSmall});
  std::optional<int> clicked;
  int index = 0;
  for (const char* format : formats) {
    if (button(ui, cells.cut_left(48, 4),
               {.id = "save-" + id + "-" + format,
                .text = format,
                .disabled = !ready,
                .spoken = "Save " + name + " as " + format}))
      clicked = index;
    ++index;
  }
  return clicked;
}

}  // namespace

void export_panel(Ui& ui, Rect& column, const Stage& stage, std::vector<Portrait>& portraits) {
  // Nothing is saved from a scene that is no longer the current one.
  const Progress& progress = ui.session.progress();
  const bool shown = progress.shown == progress.current, settled = progress.settled == progress.current;
  heading(ui, column, "Save pictures");
  for (const Figure& figure : stage.figures) {
    if (item(ui, column, figure.id, figure.title, {"PNG"}, shown && !figure.picture.empty() && !figure.stale))
      portraits.emplace_back(figure);
  }
  heading(ui, column, "Save plots");
  for (const Plot& plot : stage.plots) {
    // A long title is known well enough by its first word.
    const std::string name = plot.title.size() > 18 ? plot.title.substr(0, plot.title.find(' ')) : plot.title;
    const std::optional<int> format =
        item(ui, column, plot.id, name, {"PNG", "CSV"}, settled && !plot.series.empty());
    if (format == 0) portraits.emplace_back(plot);
    if (format == 1)
      ui.requests.downloads.push_back(text_download("svdlab-" + plot.id + ".csv", csv_of(plot)));
  }
  heading(ui, column, "Save numbers");
  const auto get_arrays_name = [&session = ui.session] {
    return make_arrays_name(session.scene(), session.params());
  };
  if (item(ui, column, "arrays", "Pictures and factors", {".npz"}, shown)) {
    ui.session.request_arrays([&requests = ui.requests, get_arrays_name](const std::vector<File>& files) {
      if (!files.empty()) requests.downloads.push_back({get_arrays_name(), Download::Form::kZip, files});
    });
  }
  for (const auto& [name, ending] : {std::pair("NumPy script", ".py"), std::pair("MATLAB script", ".m")}) {
    if (!item(ui, column, "script", name, {ending}, settled)) continue;
    for (File& script : ui.session.model().scripts(get_arrays_name())) {
      if (script.name.ends_with(ending))
        ui.requests.downloads.push_back({.name = script.name, .files = {script}});
    }
  }
  paragraph(
      ui, column, "export-note",
      "Each script reads the .npz of the same scene, takes its own SVD, and prints the numbers on screen.",
      {ui.theme.muted, kTiny + 0.5F});
}

}  // namespace svdlab
