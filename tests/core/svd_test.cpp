#include "core/linalg/svd.hpp"

#include <catch2/catch_test_macros.hpp>

#include "tests/core/matrix_families.hpp"

using namespace svdlab;

namespace {

Svd complete(const MatrixView& a) {
  Svd svd(a);
  svd.extend(svd.values().size());
  return svd;
}

}  // namespace

TEST_CASE("A pair does not depend on the calls that led to it") {
  for (const auto& [name, a] : testing::families(70, 75, 1)) {
    CAPTURE(name);
    const Svd whole = complete(a);
    Svd stepped(a);
    for (const Index count : {1, 2, 9, 5, 42, 1000}) stepped.extend(count);
    REQUIRE(stepped.known() == 70);
    CHECK((stepped.u() == whole.u()));
    CHECK((stepped.v() == whole.v()));
  }
}

TEST_CASE("The first pair of a positive picture is positive") {
  Random random(2, Stream::kTests);
  for (const Index columns : {1, 20, 30, 45}) {
    const Svd svd = complete(random.uniform_matrix(30, columns));
    CHECK(svd.u().col(0).minCoeff() > 0);
    CHECK(svd.v().col(0).minCoeff() > 0);
  }
}

TEST_CASE("The vectors of a symmetric picture keep their signs under small changes") {
  const Matrix a = testing::tabulate(40, 40, [](Index i, Index j) { return 1.0 / (1 + std::abs(i - j)); });
  const Svd before = complete(a);
  Random random(3, Stream::kTests);
  for (int trial = 0; trial < 10; ++trial) {
    const Svd after = complete(a + 1e-5F * random.gaussian_matrix(40, 40));
    CHECK(before.u().cwiseProduct(after.u()).colwise().sum().minCoeff() > 0.99F);
    CHECK(before.v().cwiseProduct(after.v()).colwise().sum().minCoeff() > 0.99F);
  }
}

TEST_CASE("The identity is its own U and V") {
  const Matrix identity = Matrix::Identity(20, 20);
  const Svd svd = complete(identity);
  CHECK((svd.u() == identity));
  CHECK((svd.v() == identity));
}

TEST_CASE("Truncation computes only the vectors that it needs") {
  Random random(4, Stream::kTests);
  const Matrix a = testing::with_spectrum(random, 90, 80, [](Index i) { return i < 5 ? 5 - i : 0; });
  Svd svd(a);
  CHECK((truncate(a, svd, 50) == a));
  CHECK(svd.known() == 0);
  truncate(a, svd, 3);
  CHECK(svd.known() == 3);
}

TEST_CASE("The work stops at the rank of a simple picture") {
  const Matrix board = testing::tabulate(256, 256, [](Index i, Index j) { return (i / 16 + j / 16) % 2; });
  const Svd svd(board);
  CHECK(svd.values()[8] == 0);
  CHECK(svd.bytes() < sizeof(float) * board.size() / 2);
}

TEST_CASE("Memory grows with the pairs, and the reflectors go once all are known") {
  const Matrix a = Random(5, Stream::kTests).uniform_matrix(300, 300);
  const double one_matrix = sizeof(float) * a.size();
  Svd svd(a);
  CHECK(svd.bytes() < 1.5 * one_matrix);
  svd.extend(20);
  CHECK(svd.bytes() < 2.5 * one_matrix);
  const Matrix first = svd.u();
  svd.extend(299);
  CHECK(svd.bytes() < 3.5 * one_matrix);
  CHECK((svd.u().leftCols(20) == first));
  svd.extend(300);
  CHECK(svd.bytes() == 2 * one_matrix + sizeof(float) * 300);
}

TEST_CASE("A power of two scales the values and leaves the vectors, to both ends of float's range") {
  Random random(8, Stream::kTests);
  const Matrix a = testing::tabulate(12, 9, [&](Index, Index) { return random.below(256); });
  const Svd plain = complete(a);
  for (const float scale : {0x1p-140F, 0x1p-70F, 0x1p116F}) {
    CAPTURE(scale);
    const Svd scaled = complete(scale * a);
    CHECK(std::abs(scaled.values()[0] / scale / plain.values()[0] - 1) < 1e-5);
    CHECK((scaled.u() == plain.u()));
    CHECK((scaled.v() == plain.v()));
  }
}

TEST_CASE("An empty matrix has no pairs") {
  const Matrix a(0, 4);
  Svd svd = complete(a);
  CHECK(svd.known() == 0);
  CHECK(truncate(a, svd, 1).cols() == 4);
}

TEST_CASE("Entries that are not finite count as zero") {
  Matrix a = Random(6, Stream::kTests).uniform_matrix(9, 7), zeroed = a;
  a(2, 3) = NAN;
  a(5, 0) = -INFINITY;
  zeroed(2, 3) = zeroed(5, 0) = 0;
  CHECK((Svd(a).values() == Svd(zeroed).values()));
}

TEST_CASE("A block of a larger matrix is read through its stride") {
  const Matrix a = Random(7, Stream::kTests).uniform_matrix(20, 20);
  CHECK((Svd(a.block(1, 2, 9, 5)).values() == Svd(Matrix(a.block(1, 2, 9, 5))).values()));
  CHECK((Svd(a.block(1, 2, 5, 9)).values() == Svd(Matrix(a.block(1, 2, 5, 9))).values()));
}

TEST_CASE("strips of a truncation, and a chain found in slices, equal the whole") {
  const Matrix a = Random(9, Stream::kTests).gaussian_matrix(70, 300);
  Svd svd(a);
  for (const Index rank : {5, 69, 60, 70}) {
    svd.extend(rank + 1);
    const Matrix whole = truncate(a, svd, rank);
    for_each_strip(a.cols(), [&](Range strip) {
      CHECK(truncate(a, svd, rank, strip).isApprox(columns_of(whole, strip), 1e-6F));
    });
  }
  ChainSearch search(a);
  int slices = 1;
  while (search.advance(5000) == nullptr) ++slices;
  CHECK(slices > 10);
  CHECK((BidiagonalSvd(*search.advance(0)).values() == svd.values()));
}

TEST_CASE("a running sum stays at the truncation however the rank moves") {
  Random random(10, Stream::kTests);
  const Matrix a = random.uniform_matrix(60, 50);
  Svd svd(a), other(a);
  RunningSum sum;
  Index rank = 49;
  for (int move = 0; move < 500; ++move) {
    rank = move % 170 == 169 ? random.below(52) : std::clamp<Index>(rank + random.below(7) - 3, 0, 51);
    REQUIRE((sum.at(a, svd, rank) - truncate(a, other, rank)).cwiseAbs().maxCoeff() < 1e-5F);
  }
  CHECK((sum.at(a, svd, 50) == a));
}
