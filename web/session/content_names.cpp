#include "web/session/content_names.hpp"

#include "web/scene/common_params.hpp"
#include "web/tables/dataset.hpp"
#include "web/tables/notation.hpp"

namespace svdlab {

void ContentHash::add_bytes(ByteView bytes) {
  for (const std::uint8_t byte : bytes) state_ = (state_ ^ byte) * 0x100000001b3;
}

void ContentHash::add_text(std::string_view text) {
  add_bytes({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
}

std::string ContentHash::format_hex() const { return printed("%016llx", state_); }

std::string make_upload_name(const ContentHash& hash, std::string_view reading) {
  const std::string name = std::string(kUploadPrefix) + hash.format_hex();
  return reading.empty() ? name : data_name(name, reading);
}

bool has_same_hash(std::string_view name, std::string_view other_name) {
  return name.substr(name.rfind('-')) == other_name.substr(other_name.rfind('-'));
}

Edits rename_upload(Edits edits, std::string_view old_name, std::string_view new_name) {
  for (Edit& assignment : edits) assignment.value = replaced(assignment.value, old_name, new_name);
  return edits;
}

std::string make_arrays_name(const Scene& scene, Params params) {
  ContentHash hash;
  for (const Param* param : params) {
    if (param->preference || param->is_restriction) continue;
    hash.add_text(scene.text(*param));
    hash.add_text("&");
  }
  return "svdlab-" + hash.format_hex().substr(0, 8) + ".npz";
}

}  // namespace svdlab
