// Writes the fields of a report. A field is finite, exact or unavailable: JSON has a number for the first and
// null for the second, and omits the third. NaN marks a value as unavailable.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string_view>

namespace svdlab {

using Json = nlohmann::json;

class Report {
 public:
  explicit Report(Json& fields) : fields_(fields) {}

  // The nested object `name`, which is created on first use.
  Report get_section(std::string_view name);
  // A new object at the end of the list `name`.
  Report append_section(std::string_view name);

  void set_text(std::string_view name, std::string_view value);
  void set_flag(std::string_view name, bool value);
  void set_integer(std::string_view name, long long value);
  // Omits a value that is not finite.
  void set_number(std::string_view name, double value);
  // For a quantity whose limit has a meaning, such as the PSNR of an exact result or the condition number of
  // a singular matrix. Writes +infinity as null, and omits NaN.
  void set_number_or_infinity(std::string_view name, double value);

  // Each of these omits the whole list if the function for one value would omit an element.
  void set_integers(std::string_view name, std::span<const int> values);
  void set_numbers(std::string_view name, std::span<const float> values);
  void set_numbers(std::string_view name, std::span<const double> values);
  void set_numbers_or_infinities(std::string_view name, std::span<const double> values);

  // For a list that is parallel to another, so that no element can be omitted. Writes NaN as null.
  void set_sparse_numbers(std::string_view name, std::span<const double> values);

  // Adds `values` as one element of the list of lists `name`.
  void append_numbers(std::string_view name, std::span<const float> values);

 private:
  Json& fields_;
};

}  // namespace svdlab
