#include "core/image/paint.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace svdlab {
namespace {

using Vec = Eigen::Vector2d;

// For each pixel, beside a segment's 1.
constexpr double kShapeCost = 2, kBlendCost = 0.25;

// Gathers one stroke's coverage, so that a soft stroke does not darken where it crosses itself.
class Coverage {
 public:
  Coverage(Index rows, Index columns) : shares_(Matrix::Zero(rows, columns)), spans_(columns, {rows, 0}) {}

  // Covers the columns from `left` to `right`, each within the rows that `rows_at` gives.
  template <class Rows, class Distance>
  void add(double left, double right, double feather, Rows rows_at, Distance distance) {
    const auto cell = [](double position, Index count) {
      return static_cast<Index>(std::clamp<double>(position, 0, count));
    };
    for (Index x = cell(left - feather, shares_.cols()); x < cell(right + feather + 1, shares_.cols()); ++x) {
      const auto [top, bottom] = rows_at(x + 0.5);
      const Index first = cell(top - feather, shares_.rows()),
                  end = cell(bottom + feather + 1, shares_.rows());
      spans_[x] = {std::min(spans_[x].first, first), std::max(spans_[x].second, end)};
      for (Index y = first; y < end; ++y) {
        if (shares_(y, x) == 1) continue;
        const double d = distance(Vec(x + 0.5, y + 0.5));
        const double share = feather > 0 ? std::min(0.5 - d / feather, 1.0) : static_cast<double>(d <= kTie);
        shares_(y, x) = std::max(shares_(y, x), static_cast<float>(share));
      }
    }
  }

  // Calls `blend(y, x, share)` over all that is covered, and starts afresh.
  template <class Blend>
  void apply(Blend blend) {
    for (Index x = 0; x < shares_.cols(); ++x) {
      const auto [first, end] = std::exchange(spans_[x], {shares_.rows(), 0});
      for (Index y = first; y < end; ++y) blend(y, x, std::exchange(shares_(y, x), 0));
    }
  }

 private:
  // Centres exactly on an edge count as inside, whatever the platform's rounding.
  static constexpr double kTie = 1e-9;

  Matrix shares_;
  std::vector<std::pair<Index, Index>> spans_;
};

// A line has square ends, so that a level or upright one has rank 1.
void add_segment(Coverage& coverage, const Vec& a, const Vec& b, double radius, double feather, bool square) {
  const double length = (b - a).norm(), reach = (square ? 1.5 * radius : radius) + feather;
  const Vec along = length > 0 ? Vec((b - a) / length) : Vec(1, 0);
  const auto rows_at = [&](double x) {
    const auto y_at = [&](double at, double upright) {
      return std::lerp(a.y(), b.y(),
                       a.x() == b.x() ? upright : std::clamp((at - a.x()) / (b.x() - a.x()), 0.0, 1.0));
    };
    const double y0 = y_at(x - reach, 0), y1 = y_at(x + reach, 1);
    return std::pair(std::min(y0, y1) - reach, std::max(y0, y1) + reach);
  };
  coverage.add(
      std::min(a.x(), b.x()) - reach, std::max(a.x(), b.x()) + reach, feather, rows_at, [&](const Vec& p) {
        const double t = (p - a).dot(along), beyond = std::max({-t, t - length, 0.0});
        const double aside = std::abs((p - a).x() * along.y() - (p - a).y() * along.x());
        return (square ? std::max(beyond, aside) : std::sqrt(beyond * beyond + aside * aside)) - radius;
      });
}

void add_shape(Coverage& coverage, const Stroke& stroke, double scale, double feather) {
  const Vec a(stroke.points.front().x, stroke.points.front().y),
      b(stroke.points.back().x, stroke.points.back().y);
  const Vec centre = ((a + b).array() + 1) * scale / 2, half = ((a - b).array().abs() + 1) * scale / 2;
  const double wall = std::max(1.0, stroke.width * scale);
  const auto rows_at = [&](double) { return std::pair(centre.y() - half.y(), centre.y() + half.y()); };
  coverage.add(centre.x() - half.x(), centre.x() + half.x(), feather, rows_at, [&](const Vec& p) {
    const Vec offset = (p - centre).cwiseAbs();
    double d = (offset - half).maxCoeff();
    if (stroke.tool == Tool::kEllipse) {
      // To first order: the level of the ellipse's equation over its slope.
      const double level = offset.cwiseQuotient(half).norm(),
                   slope = offset.cwiseQuotient(half.cwiseAbs2()).norm();
      if (level > 0) d = level * (level - 1) / slope;
    }
    return stroke.outline ? std::max(d, -wall - d) : d;
  });
}

void add_path(Coverage& coverage, const Stroke& stroke, double scale, double feather) {
  // An even width is centred on a pixel's corner, so that it covers exactly that many pixels.
  const double shift = stroke.width % 2 == 0 ? 0 : 0.5, radius = std::max(0.5, stroke.width * scale / 2);
  const auto at = [&](std::size_t i) -> Vec {
    return Vec(stroke.points[i].x + shift, stroke.points[i].y + shift) * scale;
  };
  const std::size_t last = stroke.points.size() - 1;
  for (std::size_t i = 0; i < std::max<std::size_t>(last, 1); ++i) {
    add_segment(coverage, at(i), at(std::min(i + 1, last)), radius, feather, stroke.tool == Tool::kLine);
  }
}

bool is_shape(const Stroke& stroke) {
  return stroke.tool == Tool::kRectangle || stroke.tool == Tool::kEllipse;
}

// Calls `blend(erases, ink, y, x, share)` for each stroke in turn. `side` is the picture's longer one, in
// cells.
template <class Blend>
void cover(Index rows, Index columns, double side, std::span<const Stroke> strokes, Band band, Blend blend) {
  Coverage coverage(rows, columns);
  for (const Stroke& stroke : strokes) {
    const double scale = side / stroke.grid;
    const double feather = stroke.soft ? std::max(1.0, stroke.width * scale / 2) : 0;
    (is_shape(stroke) ? add_shape : add_path)(coverage, stroke, scale, feather);
    const auto part = [&](int shift) { return static_cast<float>(stroke.colour >> shift & 255) / 255; };
    const float ink = in_band(band, Rgb{part(16), part(8), part(0)});
    coverage.apply(
        [&](Index y, Index x, float share) { blend(stroke.tool == Tool::kEraser, ink, y, x, share); });
  }
}

// About how many times the stroke has a distance worked out, in whole canvases.
double work_of(const Stroke& stroke) {
  const double grid = stroke.grid, across = (stroke.soft ? 2 : 1) * stroke.width;
  const auto share = [&](double width, double height) {
    return std::min(width * height / (grid * grid), 1.0);
  };
  Vec before(stroke.points[0].x, stroke.points[0].y), least = before, most = before;
  double path = 0;
  for (const Pixel point : stroke.points) {
    const Vec at(point.x, point.y);
    path += share((at - before).lpNorm<1>() + across, across);
    least = least.cwiseMin(at), most = most.cwiseMax(at), before = at;
  }
  const Vec box = (most - least).array() + across;
  if (is_shape(stroke)) return kShapeCost * share(box.x(), box.y());
  // Blending also passes over what a bent path encloses.
  return path + (stroke.points.size() > 2 ? kBlendCost * share(box.x(), box.y()) : 0);
}

// Each cell ends as a share of the canvas, a share of what lies underneath, and ink.
Matrix paint_in_cells(Matrix canvas, const Matrix& underneath, std::span<const Stroke> strokes, Band band,
                      Index cell) {
  const Index rows = (canvas.rows() + cell - 1) / cell, columns = (canvas.cols() + cell - 1) / cell;
  Matrix kept = Matrix::Ones(rows, columns), erased = Matrix::Zero(rows, columns), inked = erased;
  const double side = static_cast<double>(std::max(canvas.rows(), canvas.cols())) / cell;
  cover(rows, columns, side, strokes, band, [&](bool erases, float ink, Index y, Index x, float share) {
    // Many faint coats would leave subnormal shares, whose arithmetic is slow.
    const auto fade = [&](float& part, float added) {
      part = (part < 1e-12F ? 0 : (1 - share) * part) + share * added;
    };
    fade(kept(y, x), 0), fade(erased(y, x), erases ? 1 : 0), fade(inked(y, x), erases ? 0 : ink);
  });
  for (Index x = 0; x < canvas.cols(); ++x) {
    for (Index y = 0; y < canvas.rows(); ++y) {
      const Index i = y / cell, j = x / cell;
      canvas(y, x) =
          kept(i, j) * canvas(y, x) + inked(i, j) + (erased(i, j) > 0 ? erased(i, j) * underneath(y, x) : 0);
    }
  }
  return canvas;
}

}  // namespace

Matrix paint(Matrix canvas, const Matrix& underneath, std::span<const Stroke> strokes, Band band,
             double most_work) {
  const auto side = static_cast<double>(std::max(canvas.rows(), canvas.cols()));
  double work = 0;
  for (const Stroke& stroke : strokes) work += work_of(stroke) * side * side;
  if (work > most_work)
    return paint_in_cells(std::move(canvas), underneath, strokes, band,
                          static_cast<Index>(std::ceil(std::sqrt(work / most_work))));
  cover(canvas.rows(), canvas.cols(), side, strokes, band,
        [&](bool erases, float ink, Index y, Index x, float share) {
          canvas(y, x) = (1 - share) * canvas(y, x) + share * (erases ? underneath(y, x) : ink);
        });
  return canvas;
}

}  // namespace svdlab
