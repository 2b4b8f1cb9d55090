// Small pieces of text handling that std::format and iostreams would make too heavy for a page.
#pragma once

#include <expected>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace svdlab {

// A value, or the sentence that tells the user what is wrong.
template <class T>
using Checked = std::expected<T, std::string>;

[[gnu::format(printf, 1, 2)]] std::string printed(const char* format, ...);

// A user's words in quotation marks, cut short if they are long.
std::string in_quotes(std::string_view words, std::size_t most = 80);

// Empty text has no parts.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string join(std::span<const std::string> parts, std::string_view separator);

std::string_view trimmed(std::string_view text);

std::string lower_case(std::string_view text);

std::optional<int> whole_number(std::string_view text, int base = 10);

// With thousands separators.
std::string grouped(long long number);

}  // namespace svdlab
