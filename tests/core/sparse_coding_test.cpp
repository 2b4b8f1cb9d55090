#include <catch2/catch_test_macros.hpp>
#include <map>

#include "core/sparse/dictionaries.hpp"
#include "core/sparse/encoder.hpp"
#include "core/sparse/restore.hpp"
#include "core/sparse/synthetic.hpp"

using namespace svdlab;
using namespace svdlab::sparse;

namespace {

using Terms = std::map<int, double>;

constexpr Coder kCoders[]{Coder::kOmp, Coder::kMp, Coder::kBp, Coder::kFocuss};

Matrix formula_atoms() {
  Matrix atoms(8, 20);
  for (int k = 0; k < 20; ++k) {
    for (int i = 0; i < 8; ++i) atoms(i, k) = std::sin(1 + i * i * 0.7 + k * (i + 1.3) + 0.31 * k * k * i);
  }
  return with_unit_columns(atoms);
}

Signals formula_signal() {
  Matrix y(8, 1);
  for (int i = 0; i < 8; ++i) y(i) = std::cos(2.0 * i * i + 1);
  return {y};
}

// For those two: scikit-learn's orthogonal_mp with n_nonzero_coefs=4 and with tol=0.016, and SciPy's linprog.
Terms omp_of_four() { return {{1, 0.95471}, {5, 1.03151}, {13, -0.99200}, {14, -1.21279}}; }
Terms omp_to_bound() {
  return {{1, 1.06371},   {2, 0.45036},   {5, 1.14724}, {10, 0.21257},
          {13, -1.05368}, {14, -1.64153}, {17, 0.90086}};
}
Terms least_one_norm() {
  return {{1, 0.80965},   {2, 0.39777},   {5, 1.32361},  {10, 0.10567},
          {13, -1.40008}, {14, -1.13110}, {17, 0.56082}, {18, 0.70793}};
}
// FOCUSS in NumPy, by pinv and to convergence, then lstsq on its four largest atoms.
Terms focuss_of_four() { return {{1, 0.95471}, {5, 1.03151}, {13, -0.99200}, {14, -1.21279}}; }

void check_code(Coding coding, const Terms& expected) {
  const Codes codes = encode(formula_signal(), formula_atoms(), coding);
  REQUIRE(codes.atoms.size() == expected.size());
  for (std::size_t e = 0; e < expected.size(); ++e) {
    REQUIRE(expected.contains(codes.atoms[e]));
    CHECK(std::abs(codes.weights[e] - expected.at(codes.atoms[e])) < 2e-4);
  }
}

}  // namespace

TEST_CASE("OMP agrees with scikit-learn, stopping by sparsity or by error") {
  check_code({Coder::kOmp, 4}, omp_of_four());
  check_code({Coder::kOmp, 8, 0.002F}, omp_to_bound());
}

TEST_CASE("Basis pursuit agrees with SciPy's linear program") {
  check_code({Coder::kBp, 8}, least_one_norm());
}

TEST_CASE("FOCUSS agrees with NumPy") { check_code({Coder::kFocuss, 4}, focuss_of_four()); }

TEST_CASE("Matching pursuit follows its definition on the residual") {
  const Matrix atoms = formula_atoms();
  Vector residual = formula_signal().values;
  Terms expected;
  while (expected.size() < 6) {
    int best = 0;
    for (int k = 0; k < 20; ++k) {
      if (std::abs(atoms.col(k).dot(residual)) > std::abs(atoms.col(best).dot(residual))) best = k;
    }
    const float weight = atoms.col(best).dot(residual);
    expected[best] += weight;
    residual -= weight * atoms.col(best);
  }
  check_code({Coder::kMp, 6}, expected);
}

TEST_CASE("Basis pursuit finds planted codes that greedy pursuit misses") {
  const Matrix atoms = planted_dictionary(1);
  const Signals signals{planted_signals(atoms, 100, 0, 1)};
  const auto exact = [&](Coder coder) {
    return (column_energies(residual_of(signals, atoms, encode(signals, atoms, {coder, 3}))).array() < 1e-5F)
        .count();
  };
  CHECK(exact(Coder::kBp) >= 98);
  CHECK(exact(Coder::kBp) > exact(Coder::kOmp));
}

TEST_CASE("Every coder meets the bound, and gives the same bits however the signals are split") {
  const Matrix atoms = planted_dictionary(2);
  const Signals signals{planted_signals(atoms, 21, 0.1F, 2)};
  for (const Coder coder : kCoders) {
    CAPTURE(coder);
    Encoder encoder(atoms, {coder, 20, 0.003F}, false);
    const Codes whole = encoder.encode(signals);
    Codes parts = encoder.encode(signals, 0, 6);
    parts.append(encoder.encode(signals, 6, 15));
    CHECK((parts.starts == whole.starts && parts.atoms == whole.atoms && parts.weights == whole.weights));
    CHECK(column_energies(residual_of(signals, atoms, whole)).maxCoeff() <= 20 * 0.003F * 1.001F);
  }
}

TEST_CASE("Every coder fills a signal's gaps from the atom that it is made of") {
  const Matrix atoms = planted_dictionary(3), known = random_gaps({50, 20}, 0.3F, 3);
  const Signals seen{2 * atoms.cwiseProduct(known), known};
  for (const Coder coder : kCoders) {
    CAPTURE(coder);
    CHECK(energy_of(residual_of({2 * atoms}, atoms, encode(seen, atoms, {coder, 1}))) < 1e-6);
  }
}

TEST_CASE("Repeated atoms and empty signals give finite codes") {
  const Matrix atoms = cosines(4, 2).replicate(1, 3);
  Signals signals{Matrix::Zero(4, 2)};
  signals.values.col(1) << 1, 2, -3, 4;
  for (const Coder coder : kCoders) {
    CAPTURE(coder);
    const Codes codes = encode(signals, atoms, {coder, 5});
    CHECK(codes.starts[1] == 0);
    CHECK(energy_of(residual_of(signals, atoms, codes)) < 30);
  }
}
