// Choosing a picture, and the settings that belong to it.
#include <algorithm>

#include "web/labs/image/panels/sections.hpp"
#include "web/widgets/picture_view.hpp"

namespace svdlab::image {
namespace {

constexpr int kAcross = 6;
constexpr std::string_view kOrder[]{"camera", "chelsea",  "checkerboard", "dots",   "ring",   "astronaut",
                                    "coffee", "rocket",   "brick",        "gravel", "text",   "stripes",
                                    "disc",   "diagonal", "noise",        "blank",  "ratings"};
static_assert(std::size(kOrder) == std::size(kSources));

void pick(Ui& ui, std::string_view name) {
  Edits edits{edit(kSource, name)};
  // The usual rank is far too high for a table of a few tastes.
  if (name == "ratings" && ui.allows(kRank)) edits.push_back(edit(kRank, ui.scene().text(kTastes)));
  // Another lab may lack the rank.
  std::erase_if(edits, [&](const Edit& e) { return find_param(ui.session.lab().params, e.key) == nullptr; });
  ui.set(edits);
}

void tile(Ui& ui, Rect rect, const Thumbnails& thumbnails, std::string_view name, bool chosen) {
  const auto source = std::ranges::find(kSources, name, &Source::name);
  const std::string title(source->label);
  const Touch touch = press(ui, {.id = "source=" + std::string(name),
                                 .role = "radio",
                                 .label = title,
                                 .help = title + ". " + std::string(source->about),
                                 .rect = rect,
                                 .value = chosen ? "true" : "false",
                                 .disabled = ui.locks(kSource)});
  ui.fill(rect, ui.theme.well, 6);
  draw_picture(ui, thumbnails.of(static_cast<int>(source - std::begin(kSources))), rect, rect, 6,
               ui.locks(kSource) && !chosen);
  ui.outline(rect, faded(ui.theme.track, 0.4F), 6);
  if (chosen || touch.hovered)
    ui.outline(rect.inset(-2.5F, -2.5F), chosen ? ui.theme.accent : ui.theme.track, 8, 2);
  if (touch.clicked && !chosen) pick(ui, name);
}

std::string about_picture(const Scene& scene) {
  if (!scene.text(kUrl).empty()) return "Loaded from a web address.";
  const std::size_t index = scene.choice(kSource);
  return index < std::size(kSources) ? std::string(kSources[index].about)
                                     : "Your picture stays on this device. A link cannot carry it.";
}

}  // namespace

void gallery(Ui& ui, Rect& column, const Thumbnails& thumbnails, bool* expanded) {
  if (ui.offers(kSource.key)) {
    const std::string_view current = ui.scene().text(kUrl).empty() ? ui.scene().text(kSource) : "";
    std::vector<std::string_view> names(std::begin(kOrder), std::end(kOrder));
    if (expanded != nullptr && !*expanded) {
      names.resize(kAcross - 1);
      if (std::ranges::contains(kOrder, current) && !std::ranges::contains(names, current))
        names.back() = current;
    }
    const int across = std::max(kAcross, static_cast<int>(column.w / (ui.is_pared_down() ? 52 : 64))),
              count = static_cast<int>(names.size());
    const float gap = 7, side = column.cell(0, across, gap).w;
    const int rows = (count - (expanded != nullptr ? 0 : 1)) / across + 1;
    const Rect grid = column.cut_top(rows * (side + gap));
    const auto cell = [&](int i) {
      const int row = i / across;
      return Rect{grid.x, grid.y + row * (side + gap), grid.w, side}.cell(i % across, across, gap);
    };
    ui.twins.add({.id = "source", .role = "group", .label = "Picture", .rect = grid});
    ui.twins.enter(grid.min());
    for (int i = 0; i < count; ++i) tile(ui, cell(i), thumbnails, names[i], names[i] == current);
    ui.twins.leave(0);
    if (expanded != nullptr &&
        button(ui, cell(count),
               {.id = "gallery",
                .text = *expanded ? "Less" : printed("+%zu", std::size(kOrder) - count),
                .spoken = *expanded ? "Less: fewer pictures"
                                    : printed("+%zu more pictures", std::size(kOrder) - count)})) {
      *expanded = !*expanded;
    }
  }
  if ((!ui.is_pared_down() || ui.offers(kSource.key)) && !ui.session.has_failed())
    small_print(ui, column, "about", about_picture(ui.scene()));
}

void open_buttons(Ui& ui, Rect& column, bool with_draw) {
  const bool drawing = ui.scene().text(kTool) != "none", opens = ui.get_policy().can_open_files();
  std::vector<Button> buttons;
  if (opens)
    buttons.push_back({.id = "open",
                       .text = "Open…",
                       .help = "Open a picture or an experiment file. You can also drop one here."});
  // In a strip, a tool that is in hand is put down only to pan.
  const bool keeps_tool = drawing && ui.is_pared_down() && !ui.offers("zoom");
  if (with_draw && can_draw(ui) && !keeps_tool)
    buttons.push_back({.id = "draw", .text = "Draw", .on = drawing});
  if (opens && ui.has_twins())
    buttons.push_back({.id = "paste", .text = "Paste", .help = "Paste a picture from the clipboard"});
  if (buttons.empty()) return;
  const std::optional<int> clicked = button_row(ui, ui.control_room(column, kControlHeight, 10), buttons);
  if (clicked)
    buttons[*clicked].id == "draw" ? take_tool(ui, !drawing)
                                   : ui.requests.commands.push_back(buttons[*clicked].id);
}

void source_options(Ui& ui, Rect& column, bool* unfolded) {
  const SourceSpec source = spec_of(ui.scene()).source;
  std::vector<const Param*> params;
  if (source.origin == Origin::kRatings) params = {&kTable, &kTastes, &kUnrated, &kUsers, &kItems};
  if (source.ratings.shifted) std::erase(params, &kTastes);
  if (has_background(source)) params.push_back(&kBackground);
  if (is_pattern(source, Pattern::kRing)) params.push_back(&kEnlarge);
  if (is_pattern(source, Pattern::kDots)) params.insert(params.end(), {&kMissing, &kStrays});
  for (const Pattern pattern : {Pattern::kDots, Pattern::kCheckerboard, Pattern::kStripes}) {
    if (is_pattern(source, pattern)) params.push_back(&kPitch);
  }
  std::erase_if(params, [&](const Param* param) { return !ui.offers(param->key); });
  for (std::size_t i = 0; i < params.size(); ++i) {
    const char* title = source.origin == Origin::kRatings ? "Adjust the table" : "Adjust the grid";
    if (i == 1 && params.size() > 2 && unfolded != nullptr && !disclosure(ui, column, title, *unfolded))
      return;
    control(ui, column, *params[i]);
  }
}

void picture_options(Ui& ui, Rect& column) {
  const SourceSpec source = spec_of(ui.scene()).source;
  if (source.origin == Origin::kRatings) return;
  control(ui, column, kSize);
  if (source.origin == Origin::kPattern && !is_pattern(source, Pattern::kRing)) control(ui, column, kSide);
}

}  // namespace svdlab::image
