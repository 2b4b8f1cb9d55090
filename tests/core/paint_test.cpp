#include "core/image/paint.hpp"

#include <catch2/catch_test_macros.hpp>

using namespace svdlab;

TEST_CASE("A drawing in cells equals the exact one where its edges follow the cells") {
  const Matrix underneath = Matrix::Constant(48, 64, 0.25F), canvas = Matrix::Constant(48, 64, 0.5F);
  const Stroke strokes[]{
      {.tool = Tool::kRectangle, .grid = 16, .colour = 0xffffff, .points = {{2, 2}, {9, 7}}},
      {.tool = Tool::kEraser, .grid = 16, .width = 2, .points = {{-2, 4}, {18, 4}}},
      {.tool = Tool::kRectangle, .grid = 16, .points = {{4, 3}, {4, 10}}}};
  const Matrix exact = paint(canvas, underneath, strokes, Band::kGrey);
  CHECK(exact(16, 60) == 0.25F);
  CHECK(paint(canvas, underneath, strokes, Band::kGrey, 2000).isApprox(exact));
}

TEST_CASE("The costliest drawing that a link can hold is painted in cells") {
  Stroke scribble{.soft = true, .grid = 1, .width = 64, .colour = 0xffffff};
  for (int i = 0; i < 40'000; ++i) scribble.points.push_back({i % 2, i % 2});
  const Stroke dot{.tool = Tool::kRectangle, .grid = 1024, .points = {{500, 500}, {500, 500}}};
  const Matrix black = Matrix::Zero(1024, 1024);
  // The dot is smaller than a cell, so it is lost.
  CHECK(paint(black, black, std::array{scribble, dot}, Band::kGrey, 1e7).minCoeff() > 0.99F);
}
