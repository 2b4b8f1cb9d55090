// svdlab_fuzz FOLDER [libFuzzer's options]. The folder keeps the corpus, and its name picks the target.
#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/fuzz/targets.hpp"

namespace {

using namespace svdlab;

Checked<void> (*check)(std::string_view input) = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::filesystem::path corpus = *argc > 1 ? (*argv)[1] : "";
  const std::vector<FuzzTarget> targets = fuzz_targets();
  const auto target = std::ranges::find(targets, corpus.filename().string(), &FuzzTarget::name);
  if (target == targets.end()) {
    std::cerr << "The first argument must be a folder with one of these names:\n";
    for (const FuzzTarget& each : targets) std::cerr << "  " << each.name << '\n';
    std::exit(2);
  }
  check = target->check;
  std::filesystem::create_directories(corpus);
  for (std::size_t i = 0; i < target->seeds.size(); ++i)
    std::ofstream(corpus / printed("seed-%zu", i), std::ios::binary) << target->seeds[i];
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const Checked<void> held = check({reinterpret_cast<const char*>(data), size});
  if (held) return 0;
  std::cerr << held.error() << '\n';
  std::abort();
}
