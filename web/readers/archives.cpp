#include "web/readers/archives.hpp"

#include <unzip.h>

#include <algorithm>
#include <cstdio>
#include <ranges>
#include <utility>

#include "web/readers/importer.hpp"
#include "web/session/limits.hpp"

namespace svdlab {
namespace {

constexpr const char* kDamaged = "it is damaged or cut short";

using Zip = std::unique_ptr<void, decltype(&unzClose)>;

// Null if it is damaged.
Zip open_zip(ByteView file) {
  zlib_filefunc64_def access;
  fill_fopen64_filefunc(&access);
  access.zopen64_file = [](void*, const void* view, int) -> void* {
    const ByteView bytes = *static_cast<const ByteView*>(view);
    return fmemopen(const_cast<std::uint8_t*>(bytes.data()), bytes.size(), "rb");
  };
  return {unzOpen2_64(&file, &access), unzClose};
}

// Makes each file the current one in turn, and stops with false where `visit` does or the zip is damaged.
template <class Visit>
bool each_entry(const Zip& zip, const Visit& visit) {
  unz_global_info64 whole;
  if (unzGetGlobalInfo64(zip.get(), &whole) != UNZ_OK) return false;
  for (ZPOS64_T i = 0; i < whole.number_entry; ++i) {
    unz_file_info64 entry;
    char name[512] = "";
    if ((i == 0 ? unzGoToFirstFile(zip.get()) : unzGoToNextFile(zip.get())) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip.get(), &entry, name, sizeof name - 1, nullptr, 0, nullptr, 0) != UNZ_OK ||
        !visit(name, entry.uncompressed_size))
      return false;
  }
  return true;
}

// A gzip file ends with its size when unpacked.
Packed gzip_contents(ByteView file) {
  return {.bytes = file.size() < 4 ? 0.0 : decode<std::uint32_t>(file.last(4)), .files = 1};
}

Checked<std::vector<File>> gunzip(File& file) {
  // One spare byte, since zlib wants somewhere to write even for an empty file.
  Bytes content(static_cast<std::size_t>(gzip_contents(file.content).bytes) + 1);
  z_stream stream{.next_in = file.content.data(),
                  .avail_in = static_cast<uInt>(file.content.size()),
                  .next_out = content.data(),
                  .avail_out = static_cast<uInt>(content.size())};
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) return std::unexpected("there is no memory for it");
  const bool is_whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
  inflateEnd(&stream);
  if (!is_whole) return std::unexpected(kDamaged);
  content.pop_back();
  std::vector<File> files;
  files.push_back({file.name, std::move(content)});
  return files;
}

}  // namespace

Packed zip_contents(ByteView zip) {
  Packed packed;
  each_entry(open_zip(zip), [&](const char*, double size) {
    packed.bytes += size;
    return ++packed.files <= kMostArchivedFiles;
  });
  return packed;
}

bool zip_holds(ByteView zip, const char* name) {
  return unzLocateFile(open_zip(zip).get(), name, 1) == UNZ_OK;
}

Checked<std::vector<File>> unzip(ByteView zip) {
  const Zip reader = open_zip(zip);
  std::vector<File> files;
  const bool is_whole = each_entry(reader, [&](const char* name, std::size_t size) {
    Bytes& content = files.emplace_back(name, Bytes(size)).content;
    // Closing a file compares its checksum.
    return files.size() <= kMostArchivedFiles && unzOpenCurrentFile(reader.get()) == UNZ_OK &&
           (size == 0 || std::cmp_equal(unzReadCurrentFile(reader.get(), content.data(), size), size)) &&
           unzCloseCurrentFile(reader.get()) == UNZ_OK;
  });
  if (!is_whole) return std::unexpected(kDamaged);
  return files;
}

Checked<void> Unpacker::admit(int depth, const Packed& packed) {
  if (depth >= kDeepestNesting) return std::unexpected("it is an archive within too many archives");
  unpacked_.bytes += packed.bytes, unpacked_.files += packed.files;
  if (unpacked_.files > kMostArchivedFiles)
    return std::unexpected("it holds more than " + grouped(kMostArchivedFiles) + " files");
  if (unpacked_.bytes <= kMostFileBytes) return {};
  // A gzip file that is cut short states a random size.
  return std::unexpected(printed("it is too large when unpacked, at over %zu MB%s",
                                 kMostFileBytes / 1'000'000,
                                 packed.files == 1 ? ", or it is cut short" : ""));
}

Checked<std::optional<File>> Unpacker::next() {
  while (!waiting_.empty()) {
    auto [file, depth] = std::move(waiting_.back());
    waiting_.pop_back();
    const Content content = content_of(file.name, file.content);
    if (content == Content::kIgnored) continue;
    if (content != Content::kZip && content != Content::kGzip) return std::move(file);
    const bool is_zip = content == Content::kZip;
    Checked<std::vector<File>> inside =
        admit(depth, is_zip ? zip_contents(file.content) : gzip_contents(file.content)).and_then([&] {
          return is_zip ? unzip(file.content) : gunzip(file);
        });
    if (!inside) return std::unexpected(cannot_open(file.name, inside.error()));
    std::ranges::stable_sort(*inside, {}, &File::name);
    for (File& each : *inside | std::views::reverse) waiting_.emplace_back(std::move(each), depth + 1);
  }
  return std::nullopt;
}

}  // namespace svdlab
