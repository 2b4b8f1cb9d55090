#include "web/labs/dictionary/compute/workbench.hpp"

#include "core/image/paint.hpp"
#include "core/image/shrink.hpp"
#include "core/sparse/dictionaries.hpp"
#include "core/sparse/restore.hpp"
#include "core/sparse/synthetic.hpp"
#include "web/labs/image/compute/pipeline.hpp"
#include "web/labs/image/compute/render.hpp"
#include "web/labs/image/model/stroke_text.hpp"

namespace svdlab::dictionary {
namespace {

Matrix known_pixels(const Material& material, Size size) {
  Matrix known = sparse::random_gaps(size, material.removed, material.seed);
  std::vector<Stroke> scratches = *image::parse_strokes(material.scratches);
  for (Stroke& scratch : scratches) scratch.colour = 0, scratch.soft = false;
  return paint(known, known, scratches, Band::kGrey).array().floor();
}

float reach_of(const MatrixView& values) { return std::max(values.cwiseAbs().maxCoeff(), 1e-20F); }

}  // namespace

sparse::Channels Pictures::channels() const {
  sparse::Channels channels{.known = known.get()};
  for (const Shared<Matrix>& channel : input) channels.values.push_back(channel.get());
  return channels;
}

Shared<Matrix> Pictures::damaged(std::size_t channel) const {
  return known ? std::make_shared<const Matrix>(input[channel]->cwiseProduct(*known)) : input[channel];
}

Pictures pictures_of(const Material& material, Memo& memo) {
  Pictures pictures;
  for (const Band band : image::bands_of(material.colour ? image::Color::kRgb : image::Color::kGrey)) {
    const image::Subject subject{material.spec, band};
    image::Pipeline pipeline(subject, memo);
    pictures.clean.push_back(pipeline.clean());
    pictures.input.push_back(pipeline.input());
  }
  if (material.task == Task::kInpaint) {
    pictures.known = memo.get("dictionary-known", material,
                              [&] { return known_pixels(material, size_of(*pictures.input[0])); });
  }
  return pictures;
}

Matrix made_signals(const Material& material, Index count) {
  if (material.task == Task::kPoints)
    return sparse::plane_points(count, material.groups, material.on_lines, material.seed);
  return sparse::planted_signals(sparse::planted_dictionary(material.seed), count, material.noise,
                                 material.seed);
}

Shared<Training> training_of(const Setup& setup, Memo& memo) {
  const Material& material = setup.material;
  const float tolerance = setup.coding.tolerance;
  return memo.get("dictionary-training", encode(material, setup.sample, tolerance), [&]() -> Training {
    if (!material.is_picture())
      return {{{made_signals(material, setup.sample)}, setup.sample, 1.0 * setup.sample * material.length()}};
    const Pictures pictures = pictures_of(material, memo);
    const sparse::Channels channels = pictures.channels();
    return {sparse::training_set(channels, sparse::sample_corners(channels, setup.sample, material.seed),
                                 tolerance)};
  });
}

Matrix first_dictionary(const Setup& setup, const std::function<const Matrix&()>& signals) {
  const Material& material = setup.material;
  if (material.task == Task::kPoints && setup.method != Method::kFixed) return sparse::fan(setup.atoms);
  if (setup.method == Method::kKmeans) return sparse::drawn_from(signals(), setup.atoms, material.seed);
  if (material.is_picture()) return sparse::patch_cosines(setup.atoms, material.channels());
  if (setup.method == Method::kFixed) return sparse::cosines(material.length(), setup.atoms);
  return sparse::with_unit_columns(sparse::drawn_from(signals(), setup.atoms, material.seed));
}

Matrix dictionary_at(const Setup& setup, Position position, Memo& memo) {
  if (position != Position()) {
    const auto values = decode<std::vector<float>>(memo.data[kDictionaryData]);
    return Eigen::Map<const Matrix>(values.data(), setup.material.length(), setup.atoms);
  }
  Shared<Training> training;
  return first_dictionary(setup, [&]() -> const Matrix& {
    training = training_of(setup, memo);
    return training->signals.values;
  });
}

sparse::Codes given_codes(int shards, const Memo& memo) {
  sparse::Codes codes;
  for (int shard = 0; shard < shards; ++shard)
    codes.append(decode<sparse::Codes>(memo.data[kFirstShardData + shard]));
  return codes;
}

Planes mosaic_of(const Matrix& columns, const Material& material) {
  const auto [width, height] = material.tile();
  const int count = static_cast<int>(columns.cols()), across = tiles_across(count),
            down = std::max(1, (count + across - 1) / across);
  std::vector<Matrix> canvases(material.channels(),
                               Matrix::Constant(down * (height + 1) - 1, across * (width + 1) - 1, -1));
  for (int k = 0; k < count; ++k) {
    const float gain = 1 / reach_of(columns.col(k));
    const float* value = &columns(0, k);
    for (Matrix& canvas : canvases) {
      for (int x = 0; x < width; ++x) {
        for (int y = 0; y < height; ++y)
          canvas(k / across * (height + 1) + y, k % across * (width + 1) + x) = gain * *value++;
      }
    }
  }
  Planes planes;
  for (const Matrix& canvas : canvases) planes.push_back(image::to_plane(canvas, -1, 1));
  return planes;
}

Planes tile_of(const Vector& column, const Material& material, float low, float high) {
  const auto [width, height] = material.tile();
  Planes planes;
  for (Index c = 0; c < material.channels(); ++c) {
    planes.push_back(
        image::to_plane(Eigen::Map<const Matrix>(&column[c * width * height], height, width), low, high));
  }
  return planes;
}

Planes tile_of(const Vector& column, const Material& material) {
  return tile_of(column, material, -reach_of(column), reach_of(column));
}

}  // namespace svdlab::dictionary
