// A quick seeded stand-in for libFuzzer, on the same targets.
#include <catch2/catch_test_macros.hpp>

#include "core/random.hpp"
#include "tests/fuzz/targets.hpp"

using namespace svdlab;

namespace {

// Changes a byte, drops a stretch, or splices in a stretch of a seed, whose bytes mean something to the
// parser.
void mutate(std::string& input, const FuzzTarget& target, Random& random) {
  const std::string& donor = target.seeds[random.below(std::ssize(target.seeds))];
  const std::size_t at = random.below(std::ssize(input) + 1), length = 1 + random.below(8);
  const std::string stretch = donor.substr(random.below(std::ssize(donor)), length);
  const std::string replacements[]{"", stretch, stretch.substr(0, 1), "99999999999",
                                   std::string(1, static_cast<char>(random.bits()))};
  const std::size_t removed[]{0, 1, length, random.below(8) == 0 ? input.size() : 1};
  const std::string& replacement = replacements[random.below(std::ssize(replacements))];
  input.replace(at, removed[random.below(std::ssize(removed))], replacement);
}

}  // namespace

TEST_CASE("Damaged input gives a sound result or a sentence") {
  Random random(1, Stream::kTests);
  for (const FuzzTarget& target : fuzz_targets()) {
    for (std::size_t trial = 0; trial < 4000; ++trial) {
      std::string input = target.seeds[trial % target.seeds.size()];
      for (Index changes = random.below(4); changes > 0; --changes) mutate(input, target, random);
      CAPTURE(target.name, input);
      REQUIRE(target.check(input).error_or("").empty());
    }
  }
}
