// A plot as a value: drawn by widgets/plot_view, read out as a table, and saved as CSV.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "web/scene/param.hpp"

namespace svdlab {

enum class Ink { kFirst, kSecond, kThird, kFourth, kQuiet };

// Series differ in more than colour.
enum class Dash { kSolid, kDashed, kDotted, kLong };

struct Axis {
  std::string label;
  Scale scale = Scale::kLinear;
  double min = 0, max = 1;
  bool whole = false;
  bool zero_at_foot = false;  // a log axis on which zeros lie at the bottom, and are labelled so
  bool exact_at_top = false;  // +∞, an exact PSNR, is drawn at the top and labeled "exact"
};

struct Series {
  std::string name;
  std::vector<double> y;  // NaN where there is none, +∞ for an exact PSNR
  Ink ink = Ink::kFirst;
  Dash dash = Dash::kSolid;
  bool stale = false;   // from an earlier scene: faded, and left out of tables
  bool plotted = true;  // otherwise only in the table and the read-out
};

struct Level {
  std::string label;
  double y = 0;
  Ink ink = Ink::kQuiet;
};

struct Mark {
  std::string label;
  double x = 0, y = 0;
};

struct Plot {
  std::string id, title;
  Axis x_axis, y_axis;
  std::vector<double> x;
  std::vector<Series> series;  // the first is in front, and carries the cursor
  std::vector<Level> levels;
  std::vector<Mark> marks;
  std::optional<double> cursor;
  std::optional<double> cursor_y;  // replaces the first series' value at the cursor
  bool shade_to_cursor = false;
  const Param* dragged = nullptr;  // the parameter that a drag along x sets
  std::string placeholder;         // shown while there is no series
};

// 1, 2, … count.
std::vector<double> counting(std::size_t count);

// Returns the y of the marker on the cursor: `cursor_y`, or else the first series' value at x = `cursor`.
// Empty if the cursor is outside the x axis or the series has no value there.
std::optional<double> get_cursor_marker_y(const Plot& plot);

// A linear axis with some room around every finite value in the plot.
Axis fitted_axis(std::string label, const Plot& plot, double least_span);

// Where `value` lies along a range, from 0 to 1, and back.
double fraction_along(const Axis& axis, double value);
double value_along(const Axis& axis, double fraction);

// Round values for labels, no closer than `gap` as a fraction of the axis.
std::vector<double> ticks(const Axis& axis, double gap);

// The header, then a row for each x. A value of +∞ is written as `exact_text`.
std::vector<std::vector<std::string>> table_of(const Plot& plot, const char* exact_text = "exact");

// Writes +∞ as "inf".
std::string csv_of(const Plot& plot);

}  // namespace svdlab
