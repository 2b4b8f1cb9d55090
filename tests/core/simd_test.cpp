#include <catch2/catch_test_macros.hpp>
#include <string_view>

#include "core/linalg/matrix.hpp"

TEST_CASE("Eigen uses vector instructions") {
  CHECK(std::string_view(Eigen::SimdInstructionSetsInUse()) != "None");
  CHECK(Eigen::internal::packet_traits<float>::size >= 4);
}
