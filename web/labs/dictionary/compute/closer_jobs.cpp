// One atom's update, one patch's code, and one cell of the sweep.
#include <algorithm>

#include "core/linalg/product.hpp"
#include "core/linalg/svd.hpp"
#include "core/sparse/encoder.hpp"
#include "core/sparse/learn.hpp"
#include "web/labs/dictionary/compute/compute.hpp"
#include "web/labs/dictionary/compute/workbench.hpp"
#include "web/labs/image/compute/render.hpp"

namespace svdlab::dictionary {
namespace {

constexpr std::size_t kUsersShown = 64;

std::vector<float> sizes_in_order(std::vector<float> values) {
  for (float& value : values) value = std::abs(value);
  std::ranges::sort(values, std::greater());
  return values;
}

std::vector<float> weights_of(const sparse::Update& update, Index atom) {
  std::vector<float> weights;
  for (const auto& user : update.users(atom)) weights.push_back(user.weight);
  return weights;
}

// The best rank-one fit to the error on all signals. Its left vector is the first of E · Eᵀ.
void add_unrestricted(AtomJob::Result& result, const sparse::Update& update, Index atom,
                      const Material& material) {
  const Vector before = update.dictionary().col(atom);
  Matrix error = update.residual();
  for (const auto& [signal, weight] : update.users(atom)) error.col(signal) += weight * before;
  Svd svd(product(error, Op::kPlain, error, Op::kTransposed));
  svd.extend(1);
  const Vector u = svd.u().col(0) * std::copysign(1.0F, svd.u().col(0).dot(before));
  result.unrestricted = tile_of(u, material);
  result.unrestricted_row = sizes_in_order(values_of(product(error, Op::kTransposed, u, Op::kPlain)));
  result.unrestricted_users =
      static_cast<int>(std::ranges::count_if(result.unrestricted_row, [](float size) { return size > 0; }));
}

void add_users(AtomJob::Result& result, const sparse::Update& update, Index atom,
               const sparse::Signals& signals, const Material& material) {
  const Matrix error = update.restricted_error(atom);
  const auto users = update.users(atom);
  const std::vector<float> sizes = sizes_in_order(weights_of(update, atom));
  const std::size_t count = std::min(kUsersShown, users.size());
  std::vector<int> places, shown;
  for (int j = 0; places.size() < count; ++j) {
    if (std::abs(users[j].weight) >= sizes[count - 1]) places.push_back(j), shown.push_back(users[j].signal);
  }
  result.patches = mosaic_of(signals.columns(shown).values, material);
  const Matrix part =
      count > 0 ? sparse::Signals{error}.columns(places).values : Matrix::Zero(error.rows(), 1);
  result.error = {image::signed_plane(part, std::max(part.cwiseAbs().maxCoeff(), 1e-20F))};
  if (count > 0) result.spectrum = values_of(Svd(error).values());
}

double users_error(const sparse::Update& update, Index atom) {
  double error = 0;
  for (const auto& user : update.users(atom)) error += update.residual().col(user.signal).squaredNorm();
  return error;
}

struct Trial {
  sparse::Signals training, held_out;
  Matrix dictionary;
  int rounds = 0;

  std::size_t bytes() const { return 4 * bytes_held(training.values); }
};

Trial start_trial(const Setup& setup, Memo& memo) {
  const Material& material = setup.material;
  sparse::Signals all;
  if (material.is_picture()) {
    const Pictures pictures = pictures_of(material, memo);
    all = sparse::patches_at(
              pictures.channels(),
              sparse::sample_corners(pictures.channels(), Index{2} * setup.sample, material.seed))
              .signals;
  } else {
    all.values = made_signals(material, Index{2} * setup.sample);
  }
  // Patches come in the picture's order, so they alternate. Points come group by group in turn, so they
  // cannot.
  std::vector<int> halves[2];
  for (int i = 0; i < all.count(); ++i) halves[material.is_picture() ? i % 2 : i / setup.sample].push_back(i);
  Trial trial{all.columns(halves[0]), all.columns(halves[1])};
  trial.dictionary = first_dictionary(setup, [&]() -> const Matrix& { return trial.training.values; });
  return trial;
}

double coding_error(const sparse::Signals& signals, const Matrix& dictionary, sparse::Coding coding) {
  if (signals.count() == 0) return NAN;
  const double entries = signals.has_gaps() ? sparse::energy_of(signals.known) : signals.values.size();
  return std::sqrt(sparse::energy_of(sparse::residual_of(signals, dictionary,
                                                         sparse::encode(signals, dictionary, coding))) /
                   std::max(entries, 1.0));
}

}  // namespace

AtomJob::Result compute(const AtomJob& job, Memo& memo) {
  const Material& material = job.setup.material;
  const Shared<Training> training = training_of(job.setup, memo);
  sparse::Update update(training->signals, dictionary_at(job.setup, {job.iteration}, memo),
                        given_codes(job.shards, memo));
  for (Index k = 0; k < job.atom && job.setup.method == Method::kKsvd; ++k) update.ksvd(k);
  AtomJob::Result result{static_cast<int>(update.users(job.atom).size()),
                         static_cast<int>(training->signals.count())};
  add_users(result, update, job.atom, training->signals, material);
  add_unrestricted(result, update, job.atom, material);
  result.before = tile_of(update.dictionary().col(job.atom), material);
  result.error_before = users_error(update, job.atom);
  update.ksvd(job.atom);
  result.after = tile_of(update.dictionary().col(job.atom), material);
  result.error_after = users_error(update, job.atom);
  result.row = sizes_in_order(weights_of(update, job.atom));
  return result;
}

PatchJob::Result compute(const PatchJob& job, Memo& memo) {
  const Material& material = job.setup.material;
  const Pictures pictures = pictures_of(material, memo);
  const Matrix dictionary = dictionary_at(job.setup, job.position, memo);
  const auto [patch, means] = sparse::patches_at(pictures.channels(), std::array{job.corner});
  Vector flat(material.length());
  for (Index i = 0; i < flat.size(); ++i) flat[i] = means(i / sparse::kPatchArea, 0);
  Vector seen = patch.values.col(0) + flat;
  if (patch.has_gaps()) seen.array() *= patch.known.col(0).array();

  const sparse::Codes whole = sparse::encode(patch, dictionary, job.setup.coding);
  PatchJob::Result result{tile_of(seen, material, 0, 1), whole.atoms};
  result.has_known_pixel = sparse::bound_of(patch, 0, 1) > 0;
  for (const int atom : whole.atoms) result.atom_tiles.push_back(tile_of(dictionary.col(atom), material));
  // Every coder's code of k atoms begins its code of k + 1, although the coefficients change.
  for (int count = 0; count <= std::ssize(whole.atoms); ++count) {
    sparse::Coding coding = job.setup.coding;
    coding.sparsity = count;
    const sparse::Codes codes = count == 0 ? sparse::Codes{{0, 0}}
                                : count == std::ssize(whole.atoms)
                                    ? whole
                                    : sparse::encode(patch, dictionary, coding);
    Vector sum = flat;
    sparse::add_signal(sum.data(), sum.data(), 1, dictionary, codes, 0);
    result.sums.push_back(tile_of(sum, material, 0, 1));
    result.errors.push_back(std::sqrt(sparse::energy_of(sparse::residual_of(patch, dictionary, codes)) /
                                      std::max(sparse::bound_of(patch, 0, 1), 1.0F)));
  }
  return result;
}

std::optional<SweepJob::Result> compute(const SweepJob& job, Memo& memo) {
  const Setup& setup = job.setup;
  const std::shared_ptr<Trial> trial =
      memo.get("dictionary-trial", setup, [&] { return start_trial(setup, memo); });
  auto& [training, held_out, dictionary, rounds] = *trial;
  if (rounds == SweepJob::kRounds || setup.method == Method::kFixed) {
    return SweepJob::Result{.training = coding_error(training, dictionary, setup.coding),
                            .held_out = coding_error(held_out, dictionary, setup.coding),
                            .signals = static_cast<int>(training.count()),
                            .held_out_count = static_cast<int>(held_out.count())};
  }
  dictionary = sparse::iterate(training, dictionary, setup.coding, setup.method).dictionary;
  ++rounds;
  return std::nullopt;
}

}  // namespace svdlab::dictionary
