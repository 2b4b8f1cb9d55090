// Files that the build puts inside the program: see cmake/embed.cmake.
#pragma once

#include <string_view>

#include "web/jobs/bytes.hpp"

namespace svdlab {

struct EmbeddedFile {
  std::string_view name;
  ByteView content;
};

std::span<const EmbeddedFile> embedded_fonts();

// In the native program only. A page loads its samples when they are wanted.
std::span<const EmbeddedFile> embedded_samples();

}  // namespace svdlab
