// Makes one dataset from the files that were opened together. The platform's libraries decode text and
// pictures. Everything else is here, once for the browser and the desktop.
#pragma once

#include <map>

#include "core/image/raster.hpp"
#include "web/readers/arrays.hpp"

namespace svdlab {

enum class Content { kBinary, kText, kPicture, kZip, kGzip, kIgnored };

// The bytes decide. The name only picks out what archivers and file managers leave behind.
Content content_of(std::string_view name, ByteView file);

// The sentence for a refused file.
std::string cannot_open(std::string_view name, const std::string& cause);

class Importer {
 public:
  explicit Importer(std::string_view reading) : reading_(reading) {}

  // Each fails with a whole sentence that names the file.
  Checked<void> add_binary(std::string_view name, ByteView file);
  Checked<void> add_text(std::string_view name, std::string_view utf8);
  // Its folder is its label.
  Checked<void> add_picture(std::string_view name, const RasterView& picture);

  // `name` stands for all the files.
  Checked<Bytes> finish(std::string_view name);

 private:
  Checked<void> add_cifar(ByteView file);
  Checked<Table> table_of_arrays();
  Checked<Table> table_of_pictures();
  void merge_float_pictures(Table& table);

  std::string reading_;
  Bytes ready_;
  Table pictures_;
  // By the index of their empty piece in pictures_.bytes.
  std::map<std::size_t, std::vector<float>> float_pictures_;
  int resized_ = 0;
  bool has_colour_ = false;
  std::vector<Array> arrays_;
  // A text or an array that cannot be read matters only if nothing else can: archives hold such extras.
  std::string refusal_;
  std::vector<Table> texts_;
  std::vector<std::string> passed_over_;
};

}  // namespace svdlab
