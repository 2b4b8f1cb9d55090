#include "web/view_model/report.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

namespace svdlab {
namespace {

bool is_finite(double value) { return std::isfinite(value); }

// False for NaN. The JSON library serializes +infinity as null.
bool is_finite_or_infinity(double value) { return value > -INFINITY; }

template <class T>
Json make_list(std::span<const T> values) {
  return Json::array_t(values.begin(), values.end());
}

}  // namespace

Report Report::get_section(std::string_view name) {
  return Report(fields_.emplace(name, Json::object()).first.value());
}

Report Report::append_section(std::string_view name) {
  return Report(fields_[name].emplace_back(Json::object()));
}

void Report::set_text(std::string_view name, std::string_view value) { fields_[name] = value; }

void Report::set_flag(std::string_view name, bool value) { fields_[name] = value; }

void Report::set_integer(std::string_view name, long long value) { fields_[name] = value; }

void Report::set_number(std::string_view name, double value) {
  if (is_finite(value)) fields_[name] = value;
}

void Report::set_number_or_infinity(std::string_view name, double value) {
  if (is_finite_or_infinity(value)) fields_[name] = value;
}

void Report::set_integers(std::string_view name, std::span<const int> values) {
  fields_[name] = make_list(values);
}

void Report::set_numbers(std::string_view name, std::span<const float> values) {
  if (std::ranges::all_of(values, is_finite)) fields_[name] = make_list(values);
}

void Report::set_numbers(std::string_view name, std::span<const double> values) {
  if (std::ranges::all_of(values, is_finite)) fields_[name] = make_list(values);
}

void Report::set_numbers_or_infinities(std::string_view name, std::span<const double> values) {
  if (std::ranges::all_of(values, is_finite_or_infinity)) fields_[name] = make_list(values);
}

void Report::set_sparse_numbers(std::string_view name, std::span<const double> values) {
  fields_[name] = make_list(values);
}

void Report::append_numbers(std::string_view name, std::span<const float> values) {
  fields_[name].push_back(make_list(values));
}

}  // namespace svdlab
