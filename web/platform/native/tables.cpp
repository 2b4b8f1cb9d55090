#include "web/platform/native/tables.hpp"

#include <glib.h>

#include <algorithm>
#include <ranges>

#include "web/platform/native/pictures.hpp"
#include "web/readers/archives.hpp"

namespace svdlab {
namespace {

// UTF-16 by its byte-order mark, else UTF-8, else what Windows saves in western Europe.
Checked<void> add_text(Importer& importer, const File& file) {
  std::string_view text(reinterpret_cast<const char*>(file.content.data()), file.content.size());
  const bool is_utf16 = text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff");
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  const char* start = std::to_address(text.begin());
  if (!is_utf16 && g_utf8_validate_len(start, text.size(), nullptr) != 0)
    return importer.add_text(file.name, text);
  gsize size = 0;
  const std::unique_ptr<char, decltype(&g_free)> utf8(
      g_convert(start, std::ssize(text), "UTF-8", is_utf16 ? "UTF-16" : "WINDOWS-1252", nullptr, &size,
                nullptr),
      g_free);
  if (!utf8) return std::unexpected(in_quotes(file.name) + " is in an unknown encoding. Save it as UTF-8.");
  return importer.add_text(file.name, {utf8.get(), size});
}

Checked<void> add_file(Importer& importer, const File& file) {
  const Content content = content_of(file.name, file.content);
  if (content == Content::kBinary) return importer.add_binary(file.name, file.content);
  if (content == Content::kText) return add_text(importer, file);
  return decode_picture(file.content, file.name, "a table, an array or a picture")
      .and_then(
          [&](const Bytes& raster) { return importer.add_picture(file.name, decode<RasterView>(raster)); });
}

}  // namespace

Checked<Bytes> import_table(std::vector<File> files, std::string_view reading) {
  const std::string name = files.front().name;
  std::ranges::stable_sort(files, {}, &File::name);
  Unpacker unpacker;
  for (File& file : files | std::views::reverse) unpacker.add(std::move(file));
  Importer importer(reading);
  while (true) {
    const Checked<std::optional<File>> next = unpacker.next();
    if (!next) return std::unexpected(next.error());
    if (!*next) return importer.finish(name);
    if (const Checked<void> added = add_file(importer, **next); !added) return std::unexpected(added.error());
  }
}

}  // namespace svdlab
