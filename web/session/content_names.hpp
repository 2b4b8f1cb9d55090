// Names that are derived from content: those of uploads, and of exported arrays.
#pragma once

#include "web/jobs/bytes.hpp"
#include "web/scene/scene.hpp"

namespace svdlab {

// 64-bit FNV-1a, since std::hash differs between platforms.
class ContentHash {
 public:
  void add_bytes(ByteView bytes);
  void add_text(std::string_view text);
  // 16 hexadecimal digits.
  std::string format_hex() const;

 private:
  unsigned long long state_ = 0xcbf29ce484222325;
};

// The name of an upload for a lab that reads files as `reading`. `hash` covers the bytes of the file. For
// several files it covers the name and then the bytes of each, in the order of their names, since the names
// become labels. No decoder is involved, so the name is the same in every release and browser.
std::string make_upload_name(const ContentHash& hash, std::string_view reading);

// Whether two names of uploads stand for the same bytes, whoever supplied them.
bool has_same_hash(std::string_view name, std::string_view other_name);

inline constexpr std::string_view kReplacedUploadNotice =
    "The scene is kept, with this file in place of its missing one. They could not be confirmed to be the "
    "same "
    "file, so the numbers may differ from the sender's.";

// Returns `edits` with `new_name` in place of the upload `old_name`, also inside pins.
Edits rename_upload(Edits edits, std::string_view old_name, std::string_view new_name);

// The name of the .npz file of a scene. It changes with every one of `params` that is not a preference, so a
// script never reads the arrays of another scene.
std::string make_arrays_name(const Scene& scene, Params params);

}  // namespace svdlab
