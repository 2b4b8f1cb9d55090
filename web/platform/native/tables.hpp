// Feeds an importer with files, through GLib and libvips.
#pragma once

#include "web/readers/importer.hpp"
#include "web/session/files.hpp"

namespace svdlab {

// One encoded dataset from all of them. Each file's memory is freed once it is read.
Checked<Bytes> import_table(std::vector<File> files, std::string_view reading);

}  // namespace svdlab
