#include "web/labs/image/compute/pipeline.hpp"

#include <algorithm>

#include "core/image/noise.hpp"
#include "core/image/paint.hpp"
#include "core/image/patterns.hpp"
#include "core/image/rotate.hpp"
#include "core/image/shrink.hpp"
#include "core/linalg/product.hpp"
#include "web/labs/image/model/stroke_text.hpp"

namespace svdlab::image {
namespace {

// Few enough that an edit seldom waits for them.
constexpr Index kVectorsPerSlice = 64;

// The damaged picture and the clean one are both needed, so each has its own slots.
std::string slot(const char* stage, const SourceSpec& source) {
  return std::string(stage) + (is_damaged(source) ? "-damaged" : "");
}

struct Completing {
  Completion completion;

  std::size_t bytes() const { return 2 * bytes_held(completion.filled); }
};

// Past this, the memory of a whole result counts for more than the speed of moving its rank.
constexpr Index kMostSummedPixels = 2 << 20;

void take_off(Matrix& sum, Range columns, Svd& svd, const std::vector<int>& layers) {
  if (layers.empty()) return;
  svd.extend(layers.back() + 1);
  const Matrix scaled = svd.v().middleRows(columns.first, columns.count)(Eigen::placeholders::all, layers) *
                        svd.values()(layers).asDiagonal();
  add_product(sum, -1, Matrix(svd.u()(Eigen::placeholders::all, layers)), Op::kPlain, scaled,
              Op::kTransposed);
}

}  // namespace

Ratings ratings_of(const RatingsSpec& spec) {
  return generate_ratings({spec.users, spec.items, spec.tastes, 0, spec.missing,
                           spec.shifted ? RatingsPattern::kShifted : RatingsPattern::kTastes, spec.seed});
}

bool advance_vectors(Svd& svd, Index count) {
  count = std::min(count, svd.values().size());
  if (svd.known() < count) svd.extend(std::min(count, svd.known() + kVectorsPerSlice));
  return svd.known() >= count;
}

Shared<Matrix> Pipeline::source(const SourceSpec& source) {
  return renew(slot("source", source), source, [&]() -> Matrix {
    if (source.origin == Origin::kRatings) return ratings_of(source.ratings).clean;
    if (source.origin == Origin::kData)
      return band_of(decode<RasterView>(memo_.data[0]), subject_.band, source.size);
    return shrink(generate(source.pattern), source.size) * in_band(subject_.band, 1.0F);
  });
}

Shared<Matrix> Pipeline::drawn(const SourceSpec& spec) {
  Shared<Matrix> bare = source(spec);
  const std::string_view strokes = subject_.spec.strokes;
  if (strokes.empty()) return bare;
  const auto painted = [&](const Matrix& canvas, std::string_view text) {
    return paint(canvas, *bare, *parse_strokes(text), subject_.band);
  };
  // While a stroke is being drawn, those before it are not painted again.
  const std::size_t last = strokes.rfind(';') + 1;
  const std::string_view earlier = strokes.substr(0, std::max<std::size_t>(last, 1) - 1);
  return remember(slot("drawn", spec), encode(spec, strokes), [&] {
    const Shared<Matrix> before = last == 0 ? bare
                                            : remember(slot("earlier", spec), encode(spec, earlier),
                                                       [&] { return painted(*bare, earlier); });
    return painted(*before, strokes.substr(last));
  });
}

Shared<Matrix> Pipeline::rotated(const SourceSpec& spec) {
  const double degrees = subject_.spec.rotate;
  if (degrees == 0) return drawn(spec);
  return renew(slot("rotated", spec), encode(spec, subject_.spec.strokes, degrees), [&] {
    const bool mirrors = spec.origin == Origin::kData;
    return rotate(*drawn(spec), degrees,
                  mirrors ? std::nullopt : std::optional(in_band(subject_.band, surround(spec.pattern))));
  });
}

Size Pipeline::source_size() { return size_of(*source(subject_.spec.source)); }

Shared<Matrix> Pipeline::clean() {
  const Spec spec = clean_spec(subject_.spec);
  if (spec.turn == 0) return rotated(spec.source);
  return remember("clean", spec, [&] { return turn(*rotated(spec.source), spec.turn, spec.turn_seed); });
}

Matrix Pipeline::disturbed() {
  const auto& [spec, band] = subject_;
  const Shared<Matrix> quiet = rotated(spec.source);
  if (spec.noise == Noise::kGaussian) return add_gaussian_noise(*quiet, spec.amount, spec.noise_seed, band);
  return spec.noise == Noise::kSpecks ? add_specks(*quiet, spec.amount, spec.noise_seed, band) : *quiet;
}

Shared<Matrix> Pipeline::input() {
  const Spec& spec = subject_.spec;
  if (!is_disturbed(spec)) return clean();
  // Used first, so that making room for the input keeps it.
  clean();
  return renew("input", spec, [&] {
    if (is_ratings(spec)) return start_completing(1).filled;
    return spec.turn == 0 ? disturbed() : turn(disturbed(), spec.turn, spec.turn_seed);
  });
}

Shared<Mask> Pipeline::observed() {
  const SourceSpec& source = subject_.spec.source;
  return remember("observed", source,
                  [&] { return is_ratings(subject_.spec) ? ratings_of(source.ratings).observed : Mask(); });
}

Completion Pipeline::start_completing(int rank) {
  return start_completion(disturbed(), *observed(), {.rank = rank});
}

const Completion* Pipeline::advance_completion(int rank) {
  Completion& state = remember("completion", encode(subject_.spec, rank), [&] {
                        return Completing{start_completing(rank)};
                      })->completion;
  state = step(std::move(state));
  return state.status == CompletionStatus::kRunning ? nullptr : &state;
}

std::shared_ptr<Svd> Pipeline::svd() {
  const Shared<Matrix> a = input();
  return renew("svd", subject_.spec, [&] { return Svd(*a); });
}

Matrix Pipeline::sum_layers(const Selection& selection, Range columns) {
  const Shared<Matrix> a = input();
  const std::shared_ptr<Svd> factors = svd();
  const int rank = static_cast<int>(std::min<Index>(selection.rank, factors->values().size()));
  const auto running = remember("sum", subject_.spec, [] { return RunningSum(); });
  Matrix sum = a->size() > kMostSummedPixels ? truncate(*a, *factors, rank, columns)
                                             : Matrix(columns_of(running->at(*a, *factors, rank), columns));
  take_off(sum, columns, *factors, {selection.off.begin(), std::ranges::lower_bound(selection.off, rank)});
  return sum;
}

Matrix Pipeline::result(const Selection& selection, Range columns) {
  if (selection.rank == Selection::kAll) return columns_of(*input(), columns);
  if (subject_.spec.source.ratings.missing > 0) {
    const int rank = static_cast<int>(std::min<Index>(selection.rank, svd()->values().size()));
    const Completion* completion = nullptr;
    while (completion == nullptr) completion = advance_completion(rank);
    return columns_of(completion->estimate, columns);
  }
  Matrix sum = sum_layers(selection, columns);
  if (selection.threshold) sum = sum.unaryExpr([&](float value) { return selection.apply_threshold(value); });
  return sum;
}

}  // namespace svdlab::image
