#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <cmath>

#include "core/image/noise.hpp"
#include "core/image/paint.hpp"
#include "core/image/patterns.hpp"
#include "core/image/rotate.hpp"
#include "core/image/shrink.hpp"
#include "core/linalg/complete_basis.hpp"
#include "core/linalg/svd.hpp"
#include "core/random.hpp"

using namespace svdlab;

namespace {

Matrix random_picture(Index rows, Index columns) {
  return Random(5, Stream::kTests).uniform_matrix(rows, columns);
}

Index rank_of(const Matrix& picture) {
  const Vector values = Svd(picture).values();
  return (values.array() > 1e-5F * values[0]).count();
}

float largest_gap(const Matrix& a, const Matrix& b) { return (a - b).cwiseAbs().maxCoeff(); }

Matrix on_black(const Stroke& stroke, Index side = 64) {
  const Matrix black = Matrix::Zero(side, side);
  return paint(black, black, std::span(&stroke, 1), Band::kGrey);
}

Stroke white(Tool tool, int width, std::vector<Pixel> points) {
  return {.tool = tool, .grid = 64, .width = width, .colour = 0xffffff, .points = std::move(points)};
}

}  // namespace

TEST_CASE("the ring has Austin's singular values") {
  const Vector values = Svd(generate({.pattern = Pattern::kRing})).values();
  CHECK(largest_gap(values.head(4), Eigen::Vector4f(14.7243F, 5.2166F, 3.3141F, 0)) < 1e-4F);
  CHECK(largest_gap(Svd(generate({.pattern = Pattern::kRing, .enlarge = 3})).values().head(3),
                    3 * values.head(3)) < 1e-4F);
}

TEST_CASE("patterns have the ranks that they are built to have") {
  const auto rank = [](Pattern pattern, float background) {
    return rank_of(generate({.pattern = pattern, .side = 64, .background = background}));
  };
  CHECK(rank(Pattern::kBlank, 0) == 0);
  CHECK(rank(Pattern::kStripes, 0) == 1);
  CHECK(rank(Pattern::kCheckerboard, 0) == 2);
  CHECK(rank(Pattern::kDots, 0) == 1);
  CHECK(rank(Pattern::kDots, 0.75F) == 2);
  CHECK(rank(Pattern::kDiagonal, 0) == 64);
}

TEST_CASE("the grid loses a tenth of its dots and gains strays that touch nothing") {
  const PatternOptions options{
      .pattern = Pattern::kDots, .missing_share = 0.1F, .strays = 25, .seed = GENERATE(1U, 2U, 3U)};
  const DotGrid grid = dot_grid(options);
  CHECK(grid.missing.size() == 26);
  CHECK(generate(options).sum() == 4 * (256 - 26 + 25));
}

TEST_CASE("quarter turns are exact and anticlockwise") {
  const Matrix a = random_picture(5, 8);
  CHECK(rotate(a, 0, 0) == a);
  CHECK(rotate(a, 90, 0)(0, 0) == a(0, 7));
  CHECK(rotate(rotate(a, 90, 0), -90, 0) == a);
  CHECK(rotate(rotate(a, 90, 0), 90, 0) == rotate(a, -180, 0));
}

TEST_CASE("bilinear rotation of a ramp is the ramp at the place that Rotation gives") {
  const double degrees = GENERATE(0.1, -2.0, 37.0, 45.0, 100.0, -170.0);
  const Size size{40, 30};
  const Matrix ramp = Matrix::NullaryExpr(30, 40, [](Index y, Index x) { return 0.01F * x + 0.02F * y; });
  const Matrix rotated = rotate(ramp, degrees, 0);
  const Rotation rotation(degrees);
  REQUIRE(size_of(rotated) == rotation.canvas(size));
  for (const Pixel pixel : {Pixel{15, 15}, Pixel{20, 12}, Pixel{11, 19}}) {
    const Point from = rotation.to_source({pixel.x + 0.5, pixel.y + 0.5}, size);
    CHECK(std::abs(rotated(pixel.y, pixel.x) - (0.01 * (from.x - 0.5) + 0.02 * (from.y - 0.5))) < 1e-5);
    CHECK(std::abs(rotation.to_canvas(from, size).x - (pixel.x + 0.5)) < 1e-9);
  }
}

TEST_CASE("uncovered corners are filled or mirrored") {
  const Matrix flat = Matrix::Constant(GENERATE(1, 20), 31, 0.7F);
  CHECK(rotate(flat, 30, std::nullopt) == flat);
  CHECK(rotate(flat, 30, 0.7F) == flat);
  CHECK(rotate(flat, 30, 0.2F)(0, 0) == 0.2F);
}

TEST_CASE("a turn changes the picture but not AᵀA") {
  const Matrix a = random_picture(GENERATE(16, 17), 9), turned = turn(a, GENERATE(20.0, 90.0), 4);
  CHECK(largest_gap(turned, a) > 0.1F);
  CHECK(largest_gap(turned.transpose().lazyProduct(turned), a.transpose().lazyProduct(a)) < 1e-5F);
  CHECK(turn(a, 0, 4) == a);
}

TEST_CASE("shrinking averages by area and never enlarges") {
  const Matrix a = random_picture(30, 42);
  CHECK(shrink(a, 100) == a);
  CHECK(std::abs(shrink(a, 14)(2, 3) - a.block(6, 9, 3, 3).mean()) < 1e-6F);
  CHECK(std::abs(shrink(a, 25).mean() - a.mean()) < 1e-5F);
  CHECK(size_of(shrink(random_picture(1, 900), 10)) == Size{10, 1});
}

TEST_CASE("a raster is flattened over white, and its grey is Rec. 601 luma") {
  const std::uint8_t rgba[]{255, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 51};
  const Raster flat = flatten({{{3, 1}, 4, 1}, rgba});
  CHECK(flat.samples == std::vector<std::uint8_t>{255, 0, 0, 255, 255, 255, 204, 204, 204});
  CHECK(largest_gap(band_of(flat.view(), Band::kGrey, 512), Eigen::RowVector3f(0.299F, 1, 0.8F)) < 1e-6F);
  CHECK(flatten({{{2, 1}, 4, 1}, std::span(rgba).subspan(4)}).format.channels == 1);
}

TEST_CASE("YCbCr comes back to RGB") {
  const Rgb colour{0.9F, 0.2F, 0.4F};
  const Rgb back = from_ycbcr(in_band(Band::kLuma, colour), in_band(Band::kBlueChroma, colour),
                              in_band(Band::kRedChroma, colour));
  for (int c = 0; c < 3; ++c) CHECK(std::abs(back[c] - colour[c]) < 1e-6F);
}

TEST_CASE("hard strokes cover exactly their pixels") {
  const int width = GENERATE(1, 4, 7);
  const Matrix box = on_black(white(Tool::kRectangle, width, {{40, 30}, {10, 5}}));
  CHECK(box.block(5, 10, 26, 31).isOnes(0));
  CHECK(box.sum() == 26 * 31);
  const Matrix line = on_black(white(Tool::kLine, width, {{10, 20}, {50, 20}}));
  CHECK(line.sum() == width * (40 + width));
  CHECK(rank_of(line) == 1);
  Stroke frame = white(Tool::kRectangle, width, {{10, 10}, {49, 49}});
  frame.outline = true;
  CHECK(on_black(frame).sum() == 40 * 40 - (40 - 2 * width) * (40 - 2 * width));
  CHECK(rank_of(on_black(white(Tool::kRectangle, width, {{40, 30}, {10, 5}}), 45)) == 1);
  CHECK(on_black(white(Tool::kBrush, 1, {{0, 0}, {63, 63}})) == Matrix::Identity(64, 64));
}

TEST_CASE("an ellipse has its area, hard or soft") {
  Stroke ellipse = white(Tool::kEllipse, 4, {{8, 16}, {55, 45}});
  ellipse.soft = GENERATE(false, true);
  const Matrix picture = on_black(ellipse);
  CHECK(std::abs(picture.sum() / (3.14159F * 24 * 15) - 1) < 0.02F);
  CHECK((picture.array() > 0 && picture.array() < 1).any() == ellipse.soft);
}

TEST_CASE("the eraser brings back the picture") {
  const Matrix photo = random_picture(64, 64);
  const Stroke strokes[]{white(Tool::kBrush, 5, {{-20, 3}, {60, 70}}),
                         white(Tool::kEraser, 9, {{-20, 3}, {60, 70}})};
  CHECK(paint(photo, photo, std::span(strokes).first(1), Band::kGrey) != photo);
  CHECK(paint(photo, photo, strokes, Band::kGrey) == photo);
}

TEST_CASE("noise has its level, and is the same noise in RGB and YCbCr") {
  const Matrix zero = Matrix::Zero(200, 200);
  const auto noise = [&](Band band) { return add_gaussian_noise(zero, 0.1F, 3, band); };
  CHECK(std::abs(noise(Band::kGrey).norm() / 200 - 0.1F) < 0.002F);
  CHECK(largest_gap(noise(Band::kLuma), 0.299F * noise(Band::kRed) + 0.587F * noise(Band::kGreen) +
                                            0.114F * noise(Band::kBlue)) < 1e-6F);
  const Matrix specked = add_specks(Matrix::Constant(200, 200, 0.5F), 0.1F, 3, Band::kRed);
  CHECK(std::abs((specked.array() == 0).count() - 2000) < 150);
  CHECK(std::abs((specked.array() == 1).count() - 2000) < 150);
  CHECK_FALSE((add_specks(Matrix::Constant(200, 200, 0.5F), 1, 3, Band::kRed).array() == 0.5F).any());
}

TEST_CASE("a completed basis is orthogonal and begins with the given columns") {
  const auto [rows, columns] =
      GENERATE(std::pair(7, 1), std::pair(90, 70), std::pair(40, 32), std::pair(12, 12));
  Svd svd(GENERATE(true, false) ? random_picture(rows, columns) : Matrix(Matrix::Identity(rows, columns)));
  svd.extend(columns);
  const Matrix basis = complete_basis(svd.u());
  CHECK(basis.leftCols(columns) == svd.u());
  CHECK(largest_gap(basis.transpose().lazyProduct(basis), Matrix::Identity(rows, rows)) < 1e-5F);
}
