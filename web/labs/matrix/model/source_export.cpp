// Writes the displayed matrices as LaTeX, NumPy or MATLAB source.
#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "web/labs/matrix/model/matrix_model.hpp"

namespace svdlab::matrix {
namespace {

bool parses_to(const std::string& text, double value) { return std::strtod(text.c_str(), nullptr) == value; }

// The shorter of two precisions that reads back as `value`. Adding 0 turns -0 into 0.
std::string format_exact(double value) {
  const std::string text = printed("%.15g", value + 0.0);
  return parses_to(text, value) ? text : printed("%.17g", value);
}

// Has at least the digits on screen: all those of a short typed entry, the whole part of a number below 1e6,
// and otherwise four.
std::string format_latex(double value) {
  std::string text = printed("%.10g", value + 0.0);
  if (!parses_to(text, value))
    text = printed(std::abs(value) >= 1e3 && std::abs(value) < 1e6 ? "%.0f" : "%.4g", value);
  const std::size_t exponent_index = text.find('e');
  if (exponent_index == std::string::npos) return text;
  return text.substr(0, exponent_index) +
         printed(" \\cdot 10^{%ld}", std::strtol(&text[exponent_index + 1], nullptr, 10));
}

std::string format_name(const std::string& title, Language language) {
  struct Name {
    std::string_view title;
    const char* variable;
    const char* latex;
  };
  constexpr Name kNames[]{{"Σ", "S", "\\Sigma"},  {"Vᵀ", "Vt", "V^\\top"},     {"A⁺", "A_pinv", "A^+"},
                          {"Left out", "E", "E"}, {"AᵀA", "AtA", "A^\\top A"}, {"Avᵢ", "Av", "Av_i"},
                          {"uᵢ", "u", "u_i"}};
  const bool is_latex = language == Language::kLatex;
  if (const Name* name = std::ranges::find(kNames, title, &Name::title); name != std::end(kNames))
    return is_latex ? name->latex : name->variable;
  // The other titles are one letter, which may have a subscript.
  std::string index = title.substr(1);
  for (int digit = 0; digit < 10; ++digit) index = replaced(index, subscript(digit), number_text(digit));
  return title.front() + (is_latex && !index.empty() ? "_{" + index + "}" : index);
}

}  // namespace

std::string source_text(std::span<const Term> terms, Language language) {
  struct Syntax {
    const char *open, *between, *between_rows, *close;
  };
  constexpr Syntax kSyntax[]{{" = \\begin{bmatrix}\n  ", " & ", " \\\\\n  ", "\n\\end{bmatrix}\n"},
                             {" = np.array([\n    [", ", ", "],\n    [", "],\n])\n"},
                             {" = [\n  ", ", ", ";\n  ", "\n];\n"}};
  const Syntax& syntax = kSyntax[static_cast<int>(language)];
  const bool is_latex = language == Language::kLatex;
  std::string text;
  for (const Term& term : terms) {
    const Dense& a = term.grid->numbers;
    if (a.values.empty()) return "";
    if (is_latex && !text.empty()) text += "\\quad\n";
    text += format_name(term.title, language) + syntax.open;
    for (int i = 0; i < a.rows; ++i) {
      if (i > 0) text += syntax.between_rows;
      for (int j = 0; j < a.columns; ++j) {
        if (j > 0) text += syntax.between;
        text += is_latex ? format_latex(a(i, j)) : format_exact(a(i, j));
      }
    }
    text += syntax.close;
  }
  return text;
}

}  // namespace svdlab::matrix
