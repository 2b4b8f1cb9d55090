// Small files for the readers' tests, and the way in for them.
#pragma once

#include "web/readers/importer.hpp"

namespace svdlab {

inline Checked<Bytes> import_content(std::string_view content, std::string_view reading) {
  const Bytes file(content.begin(), content.end());
  Importer importer(reading);
  const Checked<void> added = content_of("f", file) == Content::kBinary ? importer.add_binary("f", file)
                                                                        : importer.add_text("f", content);
  return added.and_then([&] { return importer.finish("f"); });
}

inline std::string npy(const std::string& type, const std::string& shape, std::string_view values) {
  const std::string header =
      "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + "), }\n";
  return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header +
         std::string(values);
}

// Uncompressed, in one strip.
inline std::string grey_tiff(std::uint32_t width, std::uint32_t height, std::uint32_t bits,
                             std::uint32_t orientation, std::string_view samples) {
  struct Entry {
    std::uint16_t tag;
    std::uint32_t value;
  };
  const auto size = static_cast<std::uint32_t>(samples.size());
  const Entry entries[]{{256, width}, {257, height},      {258, bits}, {262, 1},
                        {273, 8},     {274, orientation}, {279, size}};
  Bytes file = encode('I', 'I', std::uint16_t{42}, 8 + size);
  const auto append = [&](const auto& bytes) { file.insert(file.end(), bytes.begin(), bytes.end()); };
  append(samples), append(encode(static_cast<std::uint16_t>(std::size(entries))));
  for (const auto [tag, value] : entries) append(encode(tag, std::uint16_t{4}, std::uint32_t{1}, value));
  append(encode(std::uint32_t{0}));
  return {file.begin(), file.end()};
}

}  // namespace svdlab
