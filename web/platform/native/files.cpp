#include "web/platform/native/files.hpp"

#include <miniz.h>

#include <fstream>

#include "web/readers/archives.hpp"
#include "web/session/limits.hpp"

namespace svdlab {
namespace {

Checked<void> write_zip(const std::vector<File>& files, const std::filesystem::path& path) {
  mz_zip_archive zip{};
  bool written = mz_zip_writer_init_file(&zip, path.c_str(), 0) != 0;
  for (const File& file : files) {
    written = written && mz_zip_writer_add_mem(&zip, file.name.c_str(), file.content.data(),
                                               file.content.size(), MZ_NO_COMPRESSION) != 0;
  }
  written = written && mz_zip_writer_finalize_archive(&zip) != 0;
  if (mz_zip_writer_end(&zip) == 0 || !written)
    return std::unexpected(in_quotes(path.string(), 400) + " could not be written.");
  return {};
}

// Reads only the zip's central directory, since the file may be too large to load.
bool is_experiment_path(const std::filesystem::path& path) {
  mz_zip_archive zip{};
  if (mz_zip_reader_init_file(&zip, path.c_str(), MZ_ZIP_FLAG_DO_NOT_SORT_CENTRAL_DIRECTORY) == 0)
    return false;
  const int index = mz_zip_reader_locate_file(&zip, "scene.json", nullptr, MZ_ZIP_FLAG_CASE_SENSITIVE);
  mz_zip_reader_end(&zip);
  return index >= 0;
}

}  // namespace

Checked<void> check_total_size(const std::vector<std::filesystem::path>& paths) {
  std::uintmax_t total = 0;
  for (const std::filesystem::path& path : paths) {
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    total += error ? 0 : size;
  }
  if (total <= kMostFileBytes) return {};
  const std::size_t limit =
      paths.size() == 1 && is_experiment_path(paths.front()) ? kMaxExperimentBytes : kMostFileBytes;
  if (total <= limit) return {};
  return std::unexpected(in_quotes(paths.front().string(), 400) +
                         (paths.size() > 1 ? ", with the other files," : "") +
                         printed(" is larger than %zu MB.", limit / 1'000'000));
}

Checked<Bytes> read_file(const std::filesystem::path& path) {
  const std::string name = in_quotes(path.string(), 400);
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return std::unexpected(name + " cannot be read: " + error.message() + ".");
  if (const Checked<void> fits = check_total_size({path}); !fits) return std::unexpected(fits.error());
  Bytes content(size);
  if (!std::ifstream(path, std::ios::binary)
           .read(reinterpret_cast<char*>(content.data()), std::ssize(content)))
    return std::unexpected(name + " cannot be read.");
  return content;
}

bool is_zip(ByteView file) { return file.size() > 2 && file[0] == 'P' && file[1] == 'K'; }

bool is_experiment(ByteView file) { return is_zip(file) && zip_holds(file, "scene.json"); }

Checked<void> save(const Download& download, const std::filesystem::path& path) {
  if (download.form == Download::Form::kZip) return write_zip(download.files, path);
  const Bytes& content = download.files.front().content;
  const auto failure = std::unexpected(in_quotes(path.string(), 400) + " could not be written.");
  if (download.form == Download::Form::kPlain) {
    if (!std::ofstream(path, std::ios::binary)
             .write(reinterpret_cast<const char*>(content.data()), std::ssize(content))
             .flush())
      return failure;
    return {};
  }
  if (!save_png(content, download.size, path)) return failure;
  return {};
}

}  // namespace svdlab
