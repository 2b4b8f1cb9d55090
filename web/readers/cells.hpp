// The records of a delimited text (RFC 4180, with any separator), and what a cell of one holds.
#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

namespace svdlab {

struct Cell {
  std::string_view raw;  // without its outer quotation marks or spaces
  bool quoted = false;

  std::string text() const;
};

// A longer record keeps only one cell more than this, since a cell takes 24 times the memory of its comma.
inline constexpr std::size_t kMostCells = 250'000;

struct Record {
  int line = 0;
  std::vector<Cell> cells;
  bool open_quote = false;
  // The rows of empty cells, such as ",,", directly above this record. Blank lines and comments are not rows.
  int preceding_empty_row_count = 0;
};

class Records {
 public:
  // A space stands for any run of spaces and tabs.
  Records(std::string_view text, char separator) : rest_(text), separator_(separator) {}

  // Passes over empty records and comments. False at the end.
  bool next(Record& record);

 private:
  Cell next_cell(Record& record);
  bool is_padding(char c) const { return (c == ' ' || c == '\t') && (c != separator_ || c == ' '); }

  std::string_view rest_;
  char separator_;
  int line_ = 1;
};

// A cell's value under each of the two decimal marks. NaN where it is no number under that one.
struct Reading {
  double with_point, with_comma;
  bool gap = false;

  bool is_number() const { return !std::isnan(with_point) || !std::isnan(with_comma); }
  bool is_word() const { return !gap && !is_number(); }
};

// Takes grouped digits, a Unicode minus, and a currency or percent sign. Fractions and roots count only
// with `formulas`, since in measurements 1/2 is more often a date.
Reading read_cell(std::string_view raw, bool formulas);

}  // namespace svdlab
