#include "tests/engine/dictionary_oracle.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace svdlab::oracle {
namespace {

using Column = std::vector<double>;

constexpr int kPatchSide = 8;

double compute_dot(const Column& a, const Column& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_scaled(Column& target, double factor, const Column& source) {
  for (std::size_t index = 0; index < target.size(); ++index) target[index] += factor * source[index];
}

int get_channel_count(const NpyArray& image) { return image.shape.size() > 2 ? image.shape[2] : 1; }

std::vector<Column> get_columns(const NpyArray& array, int channel = 0) {
  std::vector<Column> columns(array.shape[1], Column(array.shape[0]));
  for (int x = 0; x < array.shape[1]; ++x) {
    for (int y = 0; y < array.shape[0]; ++y) columns[x][y] = array.at(y, x, channel);
  }
  return columns;
}

// Returns σᵢuᵢ in the order of decreasing σᵢ, by one-sided Jacobi rotations.
std::vector<Column> compute_scaled_left_vectors(std::vector<Column> columns) {
  constexpr int kSweepCount = 12;
  for (int sweep = 0; sweep < kSweepCount; ++sweep) {
    for (std::size_t i = 0; i < columns.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const Column first = columns[j];
        const Column second = columns[i];
        const double angle = std::atan2(2 * compute_dot(first, second),
                                        compute_squared_norm(first) - compute_squared_norm(second)) /
                             2;
        for (std::size_t row = 0; row < first.size(); ++row) {
          columns[j][row] = std::cos(angle) * first[row] + std::sin(angle) * second[row];
          columns[i][row] = std::cos(angle) * second[row] - std::sin(angle) * first[row];
        }
      }
    }
  }
  std::ranges::sort(columns, std::greater(), compute_squared_norm);
  return columns;
}

double compute_nearest_error(const Column& signal, const std::vector<Column>& atoms) {
  double min_error = INFINITY;
  for (const Column& atom : atoms) {
    Column residual = signal;
    add_scaled(residual, -1, atom);
    min_error = std::min(min_error, compute_squared_norm(residual));
  }
  return min_error;
}

// Orthogonal matching pursuit by Gram–Schmidt. Returns the squared norm of the last residual.
double compute_omp_error(Column residual, const std::vector<Column>& atoms, const Coding& coding) {
  std::vector<Column> basis;
  while (std::ssize(basis) < coding.max_atom_count &&
         compute_squared_norm(residual) > coding.tolerance * residual.size()) {
    Column direction = *std::ranges::max_element(
        atoms, {}, [&](const Column& atom) { return std::abs(compute_dot(atom, residual)); });
    for (const Column& earlier : basis)
      add_scaled(direction, -compute_dot(direction, earlier) / compute_squared_norm(earlier), earlier);
    if (compute_squared_norm(direction) < 1e-8) break;
    add_scaled(residual, -compute_dot(residual, direction) / compute_squared_norm(direction), direction);
    basis.push_back(std::move(direction));
  }
  return compute_squared_norm(residual);
}

}  // namespace

double compute_squared_norm(const std::vector<double>& values) { return compute_dot(values, values); }

double compute_psnr(const NpyArray& result, const NpyArray& clean, const NpyArray* known) {
  double squared_error = 0;
  int value_count = 0;
  for (std::size_t index = 0; index < clean.values.size(); ++index) {
    if (known != nullptr && known->values[index % known->values.size()] != 0) continue;
    squared_error += std::pow(result.values.at(index) - clean.values[index], 2);
    ++value_count;
  }
  return squared_error > 0 ? 10 * std::log10(value_count / squared_error) : INFINITY;
}

std::vector<double> compute_truncation_psnrs(const NpyArray& input, const NpyArray& clean) {
  std::vector<double> squared_errors(std::min(input.shape[0], input.shape[1]) + 1);
  squared_errors[0] = compute_squared_norm(clean.values);
  for (int channel = 0; channel < get_channel_count(input); ++channel) {
    const std::vector<Column> columns = get_columns(input, channel);
    const std::vector<Column> directions = compute_scaled_left_vectors(columns);
    std::vector<Column> residuals = get_columns(clean, channel);
    for (std::size_t rank = 1; rank < squared_errors.size(); ++rank) {
      const Column& direction = directions[rank - 1];
      const double squared_value = compute_squared_norm(direction);
      for (std::size_t x = 0; x < columns.size(); ++x) {
        if (squared_value > 1e-18)
          add_scaled(residuals[x], -compute_dot(columns[x], direction) / squared_value, direction);
        squared_errors[rank] += compute_squared_norm(residuals[x]);
      }
    }
  }
  std::vector<double> psnrs;
  psnrs.reserve(squared_errors.size());
  for (const double error : squared_errors)
    psnrs.push_back(error > 0 ? 10 * std::log10(input.values.size() / error) : INFINITY);
  return psnrs;
}

Signal extract_patch(const std::map<std::string, NpyArray>& arrays, int top, int left) {
  const NpyArray& input = arrays.at("input");
  Signal signal;
  for (int channel = 0; channel < get_channel_count(input); ++channel) {
    Column values;
    Column mask;
    for (int x = left; x < left + kPatchSide; ++x) {
      for (int y = top; y < top + kPatchSide; ++y) {
        mask.push_back(arrays.contains("known") ? arrays.at("known").at(y, x) : 1);
        values.push_back(mask.back() * input.at(y, x, channel));
      }
    }
    const double known_count = compute_squared_norm(mask);
    add_scaled(values, -compute_dot(values, mask) / std::max(known_count, 1.0), mask);
    signal.values.insert(signal.values.end(), values.begin(), values.end());
    signal.known_count += static_cast<int>(known_count);
  }
  return signal;
}

double compute_coding_error(const std::map<std::string, NpyArray>& arrays, const Coding& coding) {
  const NpyArray& input = arrays.at("input");
  const bool has_image = arrays.contains("clean");
  std::vector<Column> signals = has_image ? std::vector<Column>() : get_columns(input);
  for (int left = 0; has_image && left + kPatchSide <= input.shape[1]; ++left) {
    for (int top = 0; top + kPatchSide <= input.shape[0]; ++top)
      signals.push_back(extract_patch(arrays, top, left).values);
  }
  const std::vector<Column> atoms = get_columns(arrays.at("dictionary"));
  double squared_error = 0;
  for (const Column& signal : signals) {
    const double squared_norm = compute_squared_norm(signal);
    if (squared_norm <= std::max(coding.tolerance, 1e-12) * signal.size()) {
      squared_error += squared_norm;
    } else {
      squared_error +=
          coding.is_nearest ? compute_nearest_error(signal, atoms) : compute_omp_error(signal, atoms, coding);
    }
  }
  return std::sqrt(squared_error / signals.size() / signals.front().size());
}

int count_unreachable_pixels(const NpyArray& known) {
  const int height = known.shape[0];
  const int width = known.shape[1];
  int count = 0;
  for (int index = 0; index < height * width; ++index) {
    bool is_reachable = false;
    for (int other = 0; other < height * width && !is_reachable; ++other) {
      is_reachable = known.values[other] != 0 && std::abs(index % height - other % height) < kPatchSide &&
                     std::abs(index / height - other / height) < kPatchSide;
    }
    count += !is_reachable;
  }
  return count;
}

int count_recovered_atoms(const NpyArray& planted, const NpyArray& dictionary) {
  const std::vector<Column> atoms = get_columns(dictionary);
  return static_cast<int>(std::ranges::count_if(get_columns(planted), [&](const Column& target) {
    return std::ranges::any_of(atoms, [&](const Column& atom) {
      return std::abs(compute_dot(atom, target)) > 0.99 * std::sqrt(compute_squared_norm(atom));
    });
  }));
}

}  // namespace svdlab::oracle
