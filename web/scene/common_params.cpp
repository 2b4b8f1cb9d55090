#include "web/scene/common_params.hpp"

#include <algorithm>

namespace svdlab {

Checked<std::string> check_upload_name(std::string_view name) {
  const std::string_view prefix = name.starts_with(kHostUploadPrefix) ? kHostUploadPrefix : kUploadPrefix;
  if (name.starts_with(prefix) && name.size() == prefix.size() + 16 &&
      name.find_first_not_of("0123456789abcdef", prefix.size()) == std::string_view::npos) {
    return std::string(name);
  }
  return std::unexpected(in_quotes(name) + " is not the name of an upload.");
}

Checked<std::string> check_url(std::string_view url) {
  if (url.empty()) return "";
  const std::string scheme = lower_case(url.substr(0, url.find("://")));
  if (scheme.size() == url.size() || (scheme != "http" && scheme != "https")) {
    return std::unexpected("url must start with http:// or https://, not " + in_quotes(url) + ".");
  }
  const std::string_view rest = url.substr(scheme.size() + 3);
  if (rest.substr(0, rest.find_first_of("/?#")).contains('@'))
    return std::unexpected("url must not hold a user name or password.");
  if (url.size() > 2000) return std::unexpected("url must be at most 2,000 characters long.");
  // With these escaped, an address can stand inside another value.
  std::string result = scheme + "://";
  for (const unsigned char c : rest)
    result += c <= ' ' || c == '|' || c == '^' ? printed("%%%02X", c) : std::string(1, static_cast<char>(c));
  return result;
}

}  // namespace svdlab
