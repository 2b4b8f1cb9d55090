// What must hold for any bytes at all, in each parser of ours. libFuzzer and a seeded test both drive these.
#pragma once

#include <vector>

#include "web/scene/text.hpp"

namespace svdlab {

struct FuzzTarget {
  std::string_view name;
  // Fails with the promise that was broken. To refuse the input with a sentence breaks none.
  Checked<void> (*check)(std::string_view input);
  std::vector<std::string> seeds;
};

std::vector<FuzzTarget> fuzz_targets();

}  // namespace svdlab
