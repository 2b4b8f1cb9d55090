#include "web/scene/text.hpp"

#include <algorithm>
#include <charconv>
#include <cstdarg>
#include <cstdio>

namespace svdlab {

std::string printed(const char* format, ...) {
  std::va_list measuring, writing;
  va_start(measuring, format);
  va_copy(writing, measuring);
  std::string text(std::vsnprintf(nullptr, 0, format, measuring), '\0');
  std::vsnprintf(text.data(), text.size() + 1, format, writing);
  va_end(measuring);
  va_end(writing);
  return text;
}

std::string in_quotes(std::string_view words, std::size_t most) {
  std::size_t end = std::min(words.size(), most);
  const auto continues_character = [&] { return (words[end] & 0xc0) == 0x80; };
  while (end > 0 && end < words.size() && continues_character()) --end;
  std::string shown(words.substr(0, end));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' '; }, ' ');
  return "“" + shown + (end < words.size() ? "…”" : "”");
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; !text.empty() && start <= text.size(); start += parts.back().size() + 1) {
    parts.push_back(text.substr(start, text.find(separator, start) - start));
  }
  return parts;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) text.append(&part == parts.data() ? "" : separator).append(part);
  return text;
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
  return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return result;
}

std::optional<int> whole_number(std::string_view text, int base) {
  int value = 0;
  const char *first = std::to_address(text.begin()), *last = std::to_address(text.end());
  const auto [end, error] = std::from_chars(first, last, value, base);
  return error == std::errc() && end == last ? std::optional(value) : std::nullopt;
}

std::string grouped(long long number) {
  return number < 1000 ? printed("%lld", number) : grouped(number / 1000) + printed(",%03lld", number % 1000);
}

}  // namespace svdlab
