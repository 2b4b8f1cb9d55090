#include "web/stage/plot.hpp"

#include <algorithm>
#include <cmath>

namespace svdlab {
namespace {

// Linear within about this distance of zero, and logarithmic beyond.
constexpr double kFineSpan = 1;

double warped(Scale scale, double value) {
  if (scale == Scale::kLog) return std::log(std::max(value, 1e-30));
  return scale == Scale::kLinear ? value : std::asinh(value / kFineSpan);
}

std::vector<double> linear_ticks(const Axis& axis, double gap) {
  const double least = std::max((axis.max - axis.min) * gap, axis.whole ? 1 : 1e-30);
  double step = std::pow(10, std::floor(std::log10(least)));
  step *= step >= least ? 1 : 2 * step >= least ? 2 : 5 * step >= least ? 5 : 10;
  std::vector<double> values;
  if (axis.whole && axis.min == 1 && step >= 5) values.push_back(1);
  for (auto i = std::llround(std::ceil(axis.min / step - 1e-9)); i * step <= axis.max + step * 1e-9; ++i)
    values.push_back(i * step);
  return values;
}

std::vector<double> decade_ticks(const Axis& axis, double gap) {
  const double low = axis.scale == Scale::kLog ? axis.min : kFineSpan;
  const double doubling = std::log(2) / (warped(axis.scale, axis.max) - warped(axis.scale, axis.min));
  const int stride = static_cast<int>(std::ceil(gap / (doubling * std::log2(10))));
  std::vector<double> values;
  if (axis.scale != Scale::kLog) values.push_back(0);
  for (int power = static_cast<int>(std::floor(std::log10(low))); power <= std::log10(axis.max); ++power) {
    for (const int digit : {1, 2, 5}) {
      const double value = digit * std::pow(10, power);
      if ((digit == 1 || doubling >= gap) && power % stride == 0 && value >= low && value <= axis.max)
        values.push_back(value);
    }
  }
  return values;
}

}  // namespace

std::vector<double> counting(std::size_t count) {
  std::vector<double> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<double>(i + 1);
  return values;
}

std::optional<double> get_cursor_marker_y(const Plot& plot) {
  if (!plot.cursor || *plot.cursor < plot.x_axis.min || *plot.cursor > plot.x_axis.max) return std::nullopt;
  if (plot.cursor_y) return plot.cursor_y;
  if (plot.series.empty()) return std::nullopt;
  const std::vector<double>& y = plot.series.front().y;
  const std::size_t index = std::ranges::find(plot.x, *plot.cursor) - plot.x.begin();
  if (index >= std::min(plot.x.size(), y.size()) || std::isnan(y[index])) return std::nullopt;
  return y[index];
}

Axis fitted_axis(std::string label, const Plot& plot, double least_span) {
  double low = INFINITY;
  double high = -INFINITY;
  bool has_exact_value = false;
  const auto include = [&](double y) {
    has_exact_value |= y == INFINITY;
    if (!std::isfinite(y)) return;
    low = std::min(low, y);
    high = std::max(high, y);
  };
  for (const Series& series : plot.series) {
    if (series.plotted) std::ranges::for_each(series.y, include);
  }
  for (const Level& level : plot.levels) include(level.y);
  for (const Mark& mark : plot.marks) include(mark.y);
  if (plot.cursor_y) include(*plot.cursor_y);
  if (low > high) low = high = 0;
  const double margin = std::max((least_span - (high - low)) / 2, (high - low) * 0.06);
  return {.label = std::move(label),
          .min = low - margin,
          .max = high + (has_exact_value ? 4 : 2) * margin,
          .exact_at_top = has_exact_value};
}

double fraction_along(const Axis& axis, double value) {
  const double low = warped(axis.scale, axis.min), high = warped(axis.scale, axis.max);
  return high > low ? std::clamp((warped(axis.scale, value) - low) / (high - low), 0.0, 1.0) : 0.5;
}

double value_along(const Axis& axis, double fraction) {
  const double at = std::lerp(warped(axis.scale, axis.min), warped(axis.scale, axis.max), fraction);
  const double value = axis.scale == Scale::kLog      ? std::exp(at)
                       : axis.scale == Scale::kLinear ? at
                                                      : kFineSpan * std::sinh(at);
  return std::clamp(value, axis.min, axis.max);
}

std::vector<double> ticks(const Axis& axis, double gap) {
  if (axis.max <= axis.min) return {axis.min};
  const bool short_count = axis.whole && axis.max <= 6;
  return axis.scale == Scale::kLinear || short_count ? linear_ticks(axis, gap) : decade_ticks(axis, gap);
}

std::vector<std::vector<std::string>> table_of(const Plot& plot, const char* exact_text) {
  std::vector<std::vector<std::string>> rows{{plot.x_axis.label}};
  for (const double x : plot.x) rows.push_back({number_text(x)});
  for (const Series& series : plot.series) {
    if (series.stale) continue;
    rows[0].push_back(series.plotted ? plot.y_axis.label + (series.name.empty() ? "" : ": " + series.name)
                                     : series.name);
    for (std::size_t i = 0; i < plot.x.size(); ++i) {
      const double y = i < series.y.size() ? series.y[i] : NAN;
      rows[i + 1].push_back(std::isnan(y) ? "" : y == INFINITY ? exact_text : printed("%.7g", y));
    }
  }
  return rows;
}

// Every cell is a number or a name of ours, so only the header's commas need quotation marks.
std::string csv_of(const Plot& plot) {
  auto rows = table_of(plot, "inf");
  for (std::string& name : rows[0]) name.insert(0, 1, '"').push_back('"');
  // Without the byte-order mark, spreadsheets misread σ.
  std::string text = "\xEF\xBB\xBF";
  for (const auto& row : rows) text += join(row, ",") + "\r\n";
  return text;
}

}  // namespace svdlab
