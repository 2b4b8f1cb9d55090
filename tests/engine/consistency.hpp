// Support for the property tests that compare a lab's screen, its report and its exported arrays.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "tests/engine/rig.hpp"

namespace svdlab {

// A number parsed from display text, with the interval of values that are displayed as that text.
struct DisplayedNumber {
  std::string text;
  double min = 0;
  double max = 0;
  bool is_percentage = false;

  // A percentage matches a fraction: "24.6%" matches 0.246. "exact" and "exactly" match +∞.
  bool matches(double value) const;
};

// Parses "1,025", "−3.5", "2e-07", "24.6%", "over 99.99%", "under 0.01%", "exact" and "exactly", in order.
// Subscripts and superscripts are not numbers.
std::vector<DisplayedNumber> parse_displayed_numbers(std::string_view text);

// Checks that `text` displays the values of `expected`, in that order, and no other number.
void check_displayed_numbers(std::string_view text, const std::vector<double>& expected);

// Checks that every number in `text` displays one of `candidates`.
void check_displayed_numbers_among(std::string_view text, const std::vector<double>& candidates);

// Returns a report value as a number. An exact PSNR (null once serialized) is +∞. Fails on NaN.
double get_report_number(const Json& value);
std::vector<double> get_report_numbers(const Json& list);

// Whether |actual − expected| ≤ `tolerance`. Equal infinities are near, and NaN is near nothing.
bool is_near(double actual, double expected, double tolerance);

struct CsvColumn {
  std::string header;
  std::vector<double> values;  // NaN for an empty cell, +∞ for "inf"
};

// Parses the CSV that `plot` exports. Column 0 holds x.
std::vector<CsvColumn> parse_plot_csv(const Plot& plot);

// Checks that `column` holds `expected` to the CSV's 7 significant digits, plus `tolerance`. NaN in
// `expected` and rows past its end must be empty cells.
void check_csv_column(const CsvColumn& column, const std::vector<double>& expected, double tolerance = 0);

struct NpyArray {
  std::vector<int> shape;
  std::vector<double> values;  // the first index varies fastest

  // Indices past the array's last axis must be 0.
  double at(int i, int j = 0, int k = 0) const;
};

// Parses a float32 or float64 .npy file in Fortran order.
NpyArray parse_npy(const File& file);

// Runs all pending jobs, and returns the scene's exported arrays by name, without ".npy".
std::map<std::string, NpyArray> export_arrays(Rig& rig);

}  // namespace svdlab
