#include <catch2/catch_test_macros.hpp>
#include <cfloat>
#include <cmath>

#include "core/image/float_raster.hpp"
#include "core/image/shrink.hpp"
#include "tests/engine/sample_files.hpp"
#include "web/readers/pictures.hpp"

using namespace svdlab;
using namespace std::string_literals;

namespace {

using Levels = std::vector<int>;
using Values = std::vector<float>;

Checked<Raster> raster_of(std::string_view content) {
  const Bytes file(content.begin(), content.end());
  REQUIRE(content_of("f", file) == Content::kPicture);
  return is_tiff(file) ? read_tiff(file) : read_netpbm(file);
}

// The width, then the samples row by row.
Levels read(std::string_view content) {
  const Checked<Raster> raster = raster_of(content);
  INFO(raster.error_or(""));
  REQUIRE(raster.has_value());
  Levels levels{raster->format.size.width};
  for (ByteView rest = raster->samples; !rest.empty();)
    levels.push_back(raster->format.depth == 1 ? take<std::uint8_t>(rest) : take<std::uint16_t>(rest));
  return levels;
}

// The matrix that the image lab decomposes, column by column.
Values read_values(std::string_view content) {
  const Checked<Raster> raster = raster_of(content);
  INFO(raster.error_or(""));
  REQUIRE(raster.has_value());
  const Matrix values = band_of(raster->view(), Band::kGrey, kLargestSide);
  return {values.data(), values.data() + values.size()};
}

std::string pfm(const std::string& header, const Bytes& values) {
  return header + std::string(values.begin(), values.end());
}

}  // namespace

TEST_CASE("Netpbm samples are scaled by the stated peak") {
  CHECK(read("P1\n# a comment\n3 1\n10 1") == Levels{3, 0, 255, 0});
  CHECK(read("P4 2 2\n\x80\x40") == Levels{2, 0, 255, 255, 0});
  CHECK(read("P2\r\n2 1\r\n15\r\n1 15\r\n") == Levels{2, 17, 255});
  CHECK(read("P3 1 1 1000 0 200 1000") == Levels{1, 0, 13107, 65535});
  // The first two samples look like a space and a comment.
  CHECK(read("P5 3 1 255\n #a") == Levels{3, 32, 35, 97});
  CHECK(read("P6 1 1 65535\n\1\2\3\4\5\6") == Levels{1, 0x102, 0x304, 0x506});
}

TEST_CASE("Floating-point samples are divided by their peak at most, and never shifted or quantized") {
  CHECK(read_values(pfm("Pf 1 2 -1\n", encode(0.2F, 1e-9F))) == Values{1e-9F, 0.2F});
  CHECK(read_values(pfm("Pf 2 1 -1\n", encode(-0.5F, 0.25F))) == Values{-0.5F, 0.25F});
  CHECK(read_values(pfm("Pf 3 1 -1\n", encode(-1.0F, 0.0F, 4.0F))) == Values{-0.25F, 0, 1});
  CHECK(read_values(pfm("Pf 2 1 -1\n", encode(-8.0F, 2.0F))) == Values{-1, 0.25F});
  CHECK(read_values(pfm("Pf 2 1 -1\n", encode(0x1p-20F, 0x1p-22F))) == Values{1, 0.25F});
  CHECK(read_values(pfm("Pf 2 1 -1\n", encode(0.0F, 0.0F))) == Values{0, 0});
  CHECK(read_values("Pf 1 1 1\n\x3f\x80\0\0"s) == Values{1});
}

TEST_CASE("A missing pixel is counted, and replaced by the mean of its neighbors or of the image") {
  for (const float marker : {NAN, INFINITY, -FLT_MAX, 9.97e36F}) {
    CAPTURE(marker);
    const std::string file = pfm("Pf 7 1 -1\n", encode(2.0F, marker, 8.0F, marker, marker, marker, 2.0F));
    CHECK(read_values(file) == Values{0.25F, 0.625F, 1, 1, 0.5F, 0.25F, 0.25F});
    CHECK(compute_float_statistics(raster_of(file).value_or(Raster()).view()).missing_count == 4);
  }
}

TEST_CASE("Downsampling a float image averages the pixels that are not missing") {
  Values samples(std::size_t{2} * kLargestSide, -3.0F);
  samples[0] = NAN;
  samples[2] = -1;
  samples[4] = NAN;
  samples[5] = -FLT_MAX;
  const Raster raster = make_float_raster({2 * kLargestSide, 1}, 1, samples);
  ByteView bytes = raster.samples;
  CHECK(take<float>(bytes) == -3);
  CHECK(take<float>(bytes) == -2);
  CHECK(std::isnan(take<float>(bytes)));
  CHECK(compute_float_statistics(raster.view()).missing_count == 1);
}

TEST_CASE("A float raster reads back from its PFM file bit for bit") {
  const Values samples{-7.5F, 1e-12F, 3, NAN, 1, 2, 0.1F, 0.2F, 0.3F, 1e30F, 5, 6};
  for (const int channels : {1, 3}) {
    const Raster raster = make_float_raster({2, 6 / channels}, channels, samples);
    CHECK(raster.format.channels == channels);
    CHECK(encode(read_netpbm(write_pfm(raster.view())).value_or(Raster())) == encode(raster));
  }
}

TEST_CASE("A TIFF keeps 16 bits, and arrives upright") {
  CHECK(read(grey_tiff(2, 1, 16, 1, "\1\2\3\4")) == Levels{2, 0x201, 0x403});
  CHECK(read(grey_tiff(2, 2, 1, 6, "\x80\0"s)) == Levels{2, 0, 255, 0, 0});
  const Levels by_orientation[]{{3, 1, 2, 3, 4, 5, 6}, {3, 3, 2, 1, 6, 5, 4}, {3, 6, 5, 4, 3, 2, 1},
                                {3, 4, 5, 6, 1, 2, 3}, {2, 1, 4, 2, 5, 3, 6}, {2, 4, 1, 5, 2, 6, 3},
                                {2, 6, 3, 5, 2, 4, 1}, {2, 3, 6, 2, 5, 1, 4}};
  for (int tag = 1; tag <= 8; ++tag)
    CHECK(read(grey_tiff(3, 2, 8, tag, "\1\2\3\4\5\6")) == by_orientation[tag - 1]);
}

TEST_CASE("A picture that cannot be read is refused with its cause") {
  const std::pair<std::string, const char*> cases[]{
      {"P5 10000 10000 255\nabc", "cut short"},
      {"P2 2 2 255\n1 2 3  ", "cut short"},
      {"P2 1 2 15\n1 16", "row 2 has a value that is not from 0 to 15"},
      {"P1 2 1\n1x", "row 1 has a value that is not from 0 to 1"},
      {"P5 2 1 15\n\1\20", "row 1 has a value that is not from 0 to 15"},
      {"P5 20000 20000 255\n", "120 megapixels"},
      {"P5 70000 1 255\n", "65,535 pixels along a side"},
      {"P6 10000 10000 65535\n", "more than 480 MB"},
      {pfm("Pf 1 1 -1\n", encode(NAN)), "NaN"},
      {grey_tiff(20000, 20000, 1, 1, "a"), "120 megapixels"},
      {grey_tiff(9000, 9000, 8, 1, "a"), "cut short"},
      {grey_tiff(2, 1, 12, 1, "abc"), "12 bits"}};
  for (const auto& [content, cause] : cases) {
    const std::string message = raster_of(content).error_or("");
    CAPTURE(content, message);
    CHECK(message.contains(cause));
  }
}
