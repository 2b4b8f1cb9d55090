#include "core/image/patterns.hpp"
#include "core/image/shrink.hpp"
#include "web/labs/image/compute/compute.hpp"
#include "web/labs/image/compute/pipeline.hpp"
#include "web/labs/image/compute/render.hpp"

namespace svdlab::image {
namespace {

// Coarse, so that single dots and pixels can be made out.
Matrix pattern_thumbnail(Pattern pattern) {
  constexpr int kSide = 35;
  const PatternOptions options{.pattern = pattern,
                               .side = pattern == Pattern::kDisc ? 2 * kSide : kSide,
                               .pitch = 7,
                               .missing_share = 0.1F};
  Matrix picture = generate(options);
  if (picture.rows() == picture.cols()) return picture;
  Matrix square = Matrix::Constant(picture.rows(), picture.rows(), surround(options));
  square.middleCols((picture.rows() - picture.cols()) / 2, picture.cols()) = picture;
  return square;
}

}  // namespace

std::vector<Plane> compute(const ThumbnailsJob& job, Memo& memo) {
  std::vector<Matrix> strips;
  for (const Band band : bands_of(Color::kRgb))
    strips.push_back(band_of(decode<RasterView>(memo.data[0]), band, kLargestSide));
  std::vector<Plane> planes;
  for (Index source = 0; source < job.count; ++source) {
    for (const Matrix& strip : strips) {
      Matrix picture;
      if (source < kPhotographs) {
        picture = strip.middleCols(source * strip.rows(), strip.rows());
      } else if (source < kRatingsSource) {
        picture = pattern_thumbnail(static_cast<Pattern>(source - kPhotographs));
      } else {
        const Ratings table = ratings_of({7, 7, 3, 0.3F});
        picture = table.observed.select(table.clean.cwiseMax(0.01F), 0);
      }
      planes.push_back(to_plane(picture, 0, 1));
    }
  }
  return planes;
}

}  // namespace svdlab::image
