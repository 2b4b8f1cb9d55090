#include "web/labs/image/model/stroke_text.hpp"

#include <algorithm>

#include "web/labs/image/model/params.hpp"

namespace svdlab::image {
namespace {

constexpr std::span<const Choice> kToolNames = std::span(kTools).subspan(1);

Checked<Stroke> parse_stroke(std::string_view text) {
  const std::vector<std::string_view> fields = split(text, ',');
  if (fields.size() < 6 || fields.size() % 2 != 0) return std::unexpected("it is cut short");
  Stroke stroke;
  std::string_view name = fields[0];
  const auto take_suffix = [&](std::string_view suffix) {
    return name.ends_with(suffix) && (name.remove_suffix(suffix.size()), true);
  };
  stroke.outline = take_suffix("-outline");
  stroke.soft = take_suffix("-soft");
  const auto tool = std::ranges::find(kToolNames, name, &Choice::value);
  if (tool == kToolNames.end()) return std::unexpected("there is no tool " + in_quotes(fields[0]));
  stroke.tool = static_cast<Tool>(tool - kToolNames.begin());
  if (!is_freehand(stroke.tool) && fields.size() != 8)
    return std::unexpected("a line or shape needs two points");

  std::string fault;
  const auto number = [&](std::size_t field, int least, int most, int base = 10) {
    const std::optional<int> value = whole_number(fields[field], base);
    if (value && *value >= least && *value <= most) return *value;
    if (fault.empty()) fault = in_quotes(fields[field]) + " is out of place";
    return least;
  };
  stroke.grid = number(1, 1, kLargestSide);
  stroke.width = number(2, 1, static_cast<int>(kBrush.max));
  stroke.colour = number(3, 0, 0xffffff, 16);
  // Points may lie up to a canvas outside the picture.
  const int least = -stroke.grid, most = 2 * stroke.grid;
  Pixel at;
  for (std::size_t i = 4; i < fields.size(); i += 2) {
    at = {at.x + number(i, least - at.x, most - at.x), at.y + number(i + 1, least - at.y, most - at.y)};
    stroke.points.push_back(at);
  }
  if (!fault.empty()) return std::unexpected(fault);
  return stroke;
}

}  // namespace

Checked<std::vector<Stroke>> parse_strokes(std::string_view text) {
  const auto count = std::ranges::count(text, ';') + 1;
  if (count > kMostStrokes || std::ranges::count(text, ',') > 2L * kMostPoints + 3 * count) {
    return std::unexpected("A drawing holds at most " + grouped(kMostStrokes) + " strokes and " +
                           grouped(kMostPoints) + " points.");
  }
  std::vector<Stroke> strokes;
  for (const std::string_view part : split(text, ';')) {
    Checked<Stroke> stroke = parse_stroke(part);
    if (!stroke)
      return std::unexpected(
          printed("Stroke %zu of strokes is damaged: %s.", strokes.size() + 1, stroke.error().c_str()));
    strokes.push_back(std::move(*stroke));
  }
  return strokes;
}

std::string with_stroke(std::string_view text, const Stroke& stroke) {
  std::string result(text);
  result.append(text.empty() ? "" : ";").append(kToolNames[static_cast<int>(stroke.tool)].value);
  result += printed("%s%s,%d,%d,%06x", stroke.soft ? "-soft" : "", stroke.outline ? "-outline" : "",
                    stroke.grid, stroke.width, stroke.colour);
  Pixel before;
  for (const Pixel point : stroke.points) {
    result += ',' + std::to_string(point.x - before.x) + ',' + std::to_string(point.y - before.y);
    before = point;
  }
  return result;
}

Checked<std::string> check_strokes(std::string_view text) {
  return parse_strokes(text).transform([&](const auto&) { return std::string(text); });
}

}  // namespace svdlab::image
