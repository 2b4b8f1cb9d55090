#include "web/session/files.hpp"

#include "web/session/content_names.hpp"

namespace svdlab {

namespace {

File npy_file(const std::string& name, std::span<const int> shape, std::span<const std::byte> values,
              int value_size) {
  std::string header = printed("{'descr': '<f%d', 'fortran_order': True, 'shape': (", value_size);
  for (const int extent : shape) header += printed("%d,", extent);
  header += ")}";
  // Padded so that the values start at byte 128.
  constexpr std::uint16_t kHeaderLength = 118;
  header.resize(kHeaderLength - 1, ' ');
  header = std::string("\x93NUMPY\x01\x00", 8) + static_cast<char>(kHeaderLength) + '\0' + header + '\n';
  File file{name + ".npy", Bytes(header.begin(), header.end())};
  const auto* start = reinterpret_cast<const std::uint8_t*>(values.data());
  file.content.insert(file.content.end(), start, start + values.size_bytes());
  return file;
}

}  // namespace

File npy_file(const std::string& name, std::span<const int> shape, std::span<const float> values) {
  return npy_file(name, shape, std::as_bytes(values), sizeof(float));
}

File npy_file(const std::string& name, std::span<const int> shape, std::span<const double> values) {
  return npy_file(name, shape, std::as_bytes(values), sizeof(double));
}

std::string make_content_name(ByteView data) {
  ContentHash hash;
  hash.add_bytes(data);
  return make_upload_name(hash, "");
}

}  // namespace svdlab
