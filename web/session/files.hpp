#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/image/geometry.hpp"
#include "web/jobs/bytes.hpp"

namespace svdlab {

struct File {
  std::string name;
  Bytes content;
};

// Something to save. Zip and PNG encoding are left to the platform's libraries.
struct Download {
  enum class Form { kPlain, kZip, kPng };

  std::string name;
  Form form = Form::kPlain;
  std::vector<File> files;  // one, unless it is a zip; for a PNG, RGBA rows
  Size size;                // of a PNG
};

inline Download text_download(std::string name, std::string_view text) {
  return {.name = std::move(name), .files = {{"", Bytes(text.begin(), text.end())}}};
}

// NumPy's .npy form of an array whose first index varies fastest.
File npy_file(const std::string& name, std::span<const int> shape, std::span<const float> values);
File npy_file(const std::string& name, std::span<const int> shape, std::span<const double> values);

// A name for data that a scene holds inline, by which jobs identify it.
std::string make_content_name(ByteView data);

}  // namespace svdlab
