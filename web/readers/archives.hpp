// Zip and gzip files, through zlib and its minizip.
#pragma once

#include <optional>

#include "web/scene/text.hpp"
#include "web/session/files.hpp"

namespace svdlab {

// What an archive says that it holds.
struct Packed {
  double bytes = 0, files = 0;
};

// Nothing for a damaged file.
Packed zip_contents(ByteView zip);
bool zip_holds(ByteView zip, const char* name);

// Takes all the memory that zip_contents() names. Fails with a cause, to go in a sentence.
Checked<std::vector<File>> unzip(ByteView zip);

// Hands out the files that were opened together, with each archive replaced by what it holds, by name.
class Unpacker {
 public:
  void add(File file) { waiting_.emplace_back(std::move(file), 0); }

  // Empty once all are out. Fails with a whole sentence, before the memory for too much is taken.
  Checked<std::optional<File>> next();

 private:
  Checked<void> admit(int depth, const Packed& packed);

  // The next is last. Each has the number of archives around it.
  std::vector<std::pair<File, int>> waiting_;
  Packed unpacked_;
};

}  // namespace svdlab
