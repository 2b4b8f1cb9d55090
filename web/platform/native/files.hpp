// Reading and writing files.
#pragma once

#include <filesystem>

#include "web/platform/native/pictures.hpp"
#include "web/readers/importer.hpp"
#include "web/session/files.hpp"

namespace svdlab {

// Of files that are opened together. An experiment file that is opened alone has a higher limit.
Checked<void> check_total_size(const std::vector<std::filesystem::path>& paths);

Checked<Bytes> read_file(const std::filesystem::path& path);

bool is_zip(ByteView file);
bool is_experiment(ByteView file);

Checked<void> save(const Download& download, const std::filesystem::path& path);

}  // namespace svdlab
