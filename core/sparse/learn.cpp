#include "core/sparse/learn.hpp"

#include <numeric>

#include "core/linalg/product.hpp"
#include "core/sparse/encoder.hpp"

namespace svdlab::sparse {
namespace {

constexpr int kFewUsers = 3;
constexpr float kRepeats = 0.99F;

// With few signals most atoms have few users, and replacing them all would copy the data, noise included.
constexpr Index kSignalsPerReplacement = 10;

// A signal whose error is below this share of its energy is coded exactly, and has nothing to teach.
constexpr float kExact = 1e-6F;

Vector errors_of(const Signals& signals, const Update& update) {
  return signals.has_gaps() ? column_energies(Matrix(update.residual().cwiseProduct(signals.known)))
                            : column_energies(update.residual());
}

double total(const Vector& values) {
  return std::accumulate(values.data(), values.data() + values.size(), 0.0);
}

// Where atoms are used about equally, one that falls far behind is stuck between true atoms. Returns the
// least used if it has under half the uses of the lower quartile, and otherwise −1.
int straggler_of(const std::vector<int>& uses) {
  const auto least = std::ranges::min_element(uses);
  const auto close = std::ranges::count_if(uses, [&](int count) { return count <= 2 * *least; });
  return close <= std::ssize(uses) / 4 ? static_cast<int>(least - uses.begin()) : -1;
}

// Of two atoms that repeat each other, the later one.
std::vector<int> idle_atoms(const Matrix& dictionary, const std::vector<int>& uses, Method method) {
  const Matrix gram = symmetric_product(dictionary, Op::kTransposed);
  const int straggler = straggler_of(uses);
  std::vector<int> idle;
  std::vector<char> kept(uses.size());
  for (int k = 0; k < std::ssize(uses); ++k) {
    // Centres are not directions, and one that repeats another loses all its users to it.
    bool keep = method == Method::kKmeans ? uses[k] > 0 : uses[k] > kFewUsers && k != straggler;
    for (int j = 0; j < k && keep && method != Method::kKmeans; ++j)
      keep = !kept[j] || std::abs(gram(j, k)) <= kRepeats;
    kept[k] = static_cast<char>(keep);
    if (!keep) idle.push_back(k);
  }
  return idle;
}

void replace_idle(Improvement& result, const Signals& signals, const Codes& codes, const Matrix& before,
                  const Vector& errors, Method method) {
  Vector candidates = Vector::Zero(simd::round_up(errors.size(), kAtomBlock));
  candidates.head(errors.size()) = errors;
  for (const int atom : idle_atoms(result.dictionary, result.uses, method)) {
    if (std::ssize(result.replaced) >= signals.count() / kSignalsPerReplacement) break;
    const int worst = largest_magnitude(candidates.data(), candidates.size());
    Vector signal = signals.values.col(worst);
    if (candidates[worst] <= kExact * inner(signal.data(), signal.data(), signal.size())) break;
    candidates[worst] = 0;
    if (signals.has_gaps()) {
      // Zeros in the gaps would become holes in the atom.
      Vector estimate = Vector::Zero(signal.size());
      add_signal(estimate.data(), estimate.data(), 1, before, codes, worst);
      for (Index i = 0; i < signal.size(); ++i) signal[i] += (1 - signals.known(i, worst)) * estimate[i];
    }
    if (method != Method::kKmeans) signal /= std::sqrt(inner(signal.data(), signal.data(), signal.size()));
    result.dictionary.col(atom) = signal;
    result.replaced.push_back(atom);
  }
}

}  // namespace

Improvement improve(const Signals& signals, const Matrix& dictionary, const Codes& codes, Method method,
                    Index atoms) {
  Update update(signals, dictionary, codes);
  Improvement result{.coded_error = energy_of(update.residual())};
  if (method == Method::kMod) update.optimal_directions(codes);
  for (Index k = 0; k < dictionary.cols(); ++k) {
    result.uses.push_back(static_cast<int>(update.users(k).size()));
    if (k < atoms && method == Method::kKsvd) update.ksvd(k);
    if (k < atoms && method == Method::kKmeans) update.centre(k);
  }
  const Vector errors = errors_of(signals, update);
  result.updated_error = total(errors);
  result.dictionary = update.dictionary();
  if (atoms == dictionary.cols() && method != Method::kFixed)
    replace_idle(result, signals, codes, dictionary, errors, method);
  return result;
}

Improvement iterate(const Signals& signals, const Matrix& dictionary, Coding coding, Method method) {
  return improve(signals, dictionary, encode(signals, dictionary, coding), method, dictionary.cols());
}

}  // namespace svdlab::sparse
