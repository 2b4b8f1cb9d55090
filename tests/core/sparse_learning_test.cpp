#include <catch2/catch_test_macros.hpp>

#include "core/image/noise.hpp"
#include "core/image/patterns.hpp"
#include "core/linalg/product.hpp"
#include "core/linalg/svd.hpp"
#include "core/sparse/dictionaries.hpp"
#include "core/sparse/encoder.hpp"
#include "core/sparse/learn.hpp"
#include "core/sparse/restore.hpp"
#include "core/sparse/synthetic.hpp"

using namespace svdlab;
using namespace svdlab::sparse;

namespace {

struct Problem {
  Signals signals;
  Matrix atoms;
  Codes codes;

  explicit Problem(std::uint32_t seed, Index count = 200, Coding coding = {Coder::kOmp, 3}, float missing = 0)
      : signals{planted_signals(planted_dictionary(seed), count, 0.1F, seed)},
        atoms(with_unit_columns(drawn_from(signals.values, 30, seed))) {
    if (missing > 0) {
      signals.known = random_gaps({static_cast<int>(count), 20}, missing, seed);
      signals.values.array() *= signals.known.array();
    }
    codes = encode(signals, atoms, coding);
  }
};

}  // namespace

TEST_CASE("No update raises the error, for any coder, with gaps or without") {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const auto coder = static_cast<Coder>(seed % 5);
    const Problem p(seed, 5 + 2 * static_cast<Index>(seed), {coder, 1 + static_cast<int>(seed % 4)},
                    seed % 3 == 0 ? 0.3F : 0);
    for (const Method method :
         coder == Coder::kNearest ? std::vector{Method::kKmeans} : std::vector{Method::kKsvd, Method::kMod}) {
      CAPTURE(seed, method);
      const Improvement step = improve(p.signals, p.atoms, p.codes, method, 30);
      CHECK(step.updated_error <= step.coded_error + 1e-7 * energy_of(p.signals.values));
    }
  }
}

TEST_CASE("K-SVD gives each atom the leading singular pair of its restricted error") {
  const Problem p(1);
  Update update(p.signals, p.atoms, p.codes);
  for (Index k = 0; k < 30; ++k) {
    const Matrix error = update.restricted_error(k);
    REQUIRE(error.cols() > 0);
    Svd svd(error);
    svd.extend(1);
    const double others = energy_of(update.residual()) + energy_of(error);
    double before = 0, row = 0;
    for (const auto& user : update.users(k)) before += update.residual().col(user.signal).squaredNorm();
    update.ksvd(k);
    for (const auto& user : update.users(k)) row += user.weight * user.weight;
    CHECK(std::abs(svd.u().col(0).dot(update.dictionary().col(k))) > 0.999F);
    CHECK(std::abs(std::sqrt(row) / svd.values()[0] - 1) < 1e-4);
    // Eckart–Young: what is left of the restricted error is all but σ₁².
    CHECK(std::abs(energy_of(update.residual()) - (others - before - row)) < 1e-3);
  }
}

TEST_CASE("MOD solves the normal equations") {
  const Problem p(2);
  Update update(p.signals, p.atoms, p.codes);
  update.optimal_directions(p.codes);
  Matrix x = Matrix::Zero(30, 200), residual = p.signals.values;
  for (Index k = 0; k < 30; ++k) {
    for (const auto& user : update.users(k)) x(k, user.signal) = user.weight;
  }
  add_product(residual, -1, update.dictionary(), Op::kPlain, x, Op::kPlain);
  CHECK(energy_of(Matrix(residual - update.residual())) < 1e-8);
  CHECK(energy_of(product(residual, Op::kPlain, x, Op::kTransposed)) < 1e-8);
}

TEST_CASE("A repeated atom is replaced by a signal") {
  Problem p(3);
  p.atoms.col(7) = p.atoms.col(2);
  const Improvement step = iterate(p.signals, p.atoms, {Coder::kOmp, 3}, Method::kKsvd);
  CHECK((std::ranges::contains(step.replaced, 2) || std::ranges::contains(step.replaced, 7)));
  CHECK(match_atoms(step.dictionary.col(step.replaced.at(0)), p.signals.values)[0].cosine > 0.99999F);
}

TEST_CASE("K-SVD recovers at least 47 of 50 planted atoms on average") {
  constexpr std::uint32_t kTrials = 10;
  Index recovered = 0;
  for (std::uint32_t seed = 1; seed <= kTrials; ++seed) {
    const Matrix planted = planted_dictionary(seed);
    const Signals signals{planted_signals(planted, 1500, 0, seed)};
    Matrix atoms = with_unit_columns(drawn_from(signals.values, 50, seed));
    for (int i = 0; i < 80; ++i) atoms = iterate(signals, atoms, {Coder::kOmp, 3}, Method::kKsvd).dictionary;
    recovered += std::ranges::count_if(match_atoms(planted, atoms), &Match::recovered);
  }
  CHECK(recovered >= 47 * Index{kTrials});
}

TEST_CASE("A restored pixel does not depend on its tile, nor on what a gap holds") {
  const Matrix noisy =
      add_gaussian_noise(generate({.pattern = Pattern::kDisc, .side = 30}), 0.05F, 1, Band::kGrey);
  const Matrix atoms = patch_cosines(100, 1), known = random_gaps({30, 30}, 0.4F, 1),
               blanked = noisy.cwiseProduct(known);
  const Restoring options{{Coder::kOmp, 6, noise_tolerance(0.05F, 1)}, 3, 1};
  const Matrix whole = restore({{&noisy}, &known}, atoms, options, {}, {30, 30}).channels[0];
  const Matrix part = restore({{&blanked}, &known}, atoms, options, {11, 5}, {19, 9}).channels[0];
  CHECK((part == whole.block(5, 11, 9, 19)));
}

TEST_CASE("The noise level is estimated within 5%") {
  const Matrix clean = generate({.pattern = Pattern::kDisc, .side = 128});
  for (const float level : {0.04F, 0.2F}) {
    const Matrix noisy = add_gaussian_noise(clean, level, 1, Band::kGrey);
    CHECK(std::abs(estimate_noise({{&noisy}}) / level - 1) < 0.05F);
  }
}
