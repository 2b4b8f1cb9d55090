// Picture files, through libvips where web/readers has no reader.
#pragma once

#include <filesystem>

#include "core/image/geometry.hpp"
#include "web/jobs/bytes.hpp"
#include "web/scene/text.hpp"

namespace svdlab {

// An encoded Raster, upright by its EXIF orientation. `name` and `wanted` are for messages.
Checked<Bytes> decode_picture(ByteView file, std::string_view name, std::string_view wanted = "a picture");

bool save_png(ByteView rgba, Size size, const std::filesystem::path& path);

}  // namespace svdlab
