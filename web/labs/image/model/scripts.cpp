// Short programs that start from the saved input, take their own SVD, and arrive at the numbers on screen.
// Each holds only the steps that this scene has.
#include <cmath>

#include "web/labs/image/model/exports.hpp"

namespace svdlab::image {
namespace {

struct Scripts {
  std::string numpy, matlab;

  void add(const std::string& python_lines, const std::string& matlab_lines) {
    numpy += python_lines + "\n", matlab += matlab_lines + "\n";
  }
};

constexpr const char* kMatlabReader = R"(folder = tempname; unzip('%s', folder);
for name = {%s}
  file = fopen(fullfile(folder, [name{1} '.npy'])); fseek(file, 128, 'bof');
  data.(name{1}) = reshape(fread(file, Inf, 'float32', 0, 'ieee-le'), %d, %d, []); fclose(file);
end
clean = data.clean; A = data.input; [h, w, channels] = size(A);)";

void add_colour_matrix(Scripts& scripts) {
  std::vector<std::string> rows;
  for (const Band band : bands_of(Color::kYcbcr)) {
    const auto [r, g, b] = weights(band);
    rows.push_back(printed("%.7g, %.7g, %.7g", r, g, b));
  }
  scripts.add(
      "M = np.array([[" + join(rows, "], [") + "]])  # RGB to YCbCr\nB = A @ M.T",
      "M = [" + join(rows, "; ") + "];  % RGB to YCbCr\nB = reshape(reshape(A, [], 3) * M', h, w, 3);");
}

void add_truncation(Scripts& scripts, const Outcome& outcome) {
  std::vector<std::string> python, matlab;
  for (const Band band : outcome.target.bands()) {
    const Selection selection = outcome.selection(band);
    const int rank = std::min(selection.rank, outcome.full_rank());
    const std::string off = layers_text(selection.off);
    python.push_back(off.empty()
                         ? printed("np.arange(%d)", rank)
                         : printed("np.setdiff1d(np.arange(%d), np.array([%s]) - 1)", rank, off.c_str()));
    matlab.push_back(off.empty() ? printed("1:%d", rank) : printed("setdiff(1:%d, [%s])", rank, off.c_str()));
  }
  scripts.add("layers = [" + join(python, ", ") + R"(]
R, kept, total, largest, dropped = np.zeros_like(A), 0, 0, 0, 0
for c, k in enumerate(layers):
    U, s, Vt = np.linalg.svd(B[:, :, c], full_matrices=False)
    R[:, :, c] = U[:, k] * s[k] @ Vt[k]
    kept, total = kept + np.sum(s[k] ** 2), total + np.sum(s**2)
    largest, dropped = max(largest, s[0]), np.delete(s, k).max(initial=dropped)
    print("singular values:", s[:5]))",
              "layers = {" + join(matlab, ", ") + R"(};
R = zeros(size(A)); kept = 0; total = 0; largest = 0; dropped = 0;
for c = 1:channels
  [U, S, V] = svd(B(:, :, c), 'econ'); s = diag(S); k = layers{c};
  R(:, :, c) = U(:, k) * S(k, k) * V(:, k)';
  kept = kept + sum(s(k) .^ 2); total = total + sum(s .^ 2);
  rest = s; rest(k) = 0; largest = max(largest, s(1)); dropped = max(dropped, max(rest));
  fprintf('singular values: %s\n', num2str(s(1:min(5, end))'));
end)");
}

void add_completion(Scripts& scripts, const Outcome& outcome, int iterations) {
  scripts.add(printed(R"(seen = data["observed"] > 0
for _ in range(%d):  # refill the gaps from the result, and truncate again
    U, s, Vt = np.linalg.svd(np.where(seen, A[:, :, 0], R[:, :, 0]), full_matrices=False)
    R[:, :, 0] = U[:, :%d] * s[:%d] @ Vt[:%d]
print(f"held-out error: {4 * np.sqrt(np.mean((R - clean)[~seen] ** 2)):.4f} stars"))",
                      iterations - 1, outcome.rank, outcome.rank, outcome.rank),
              printed(R"(seen = data.observed > 0;
for pass = 1:%d  %% refill the gaps from the result, and truncate again
  R(seen) = A(seen); [U, S, V] = svd(R, 'econ'); R = U(:, k) * S(k, k) * V(:, k)';
end
fprintf('held-out error: %%.4f stars\n', 4 * sqrt(mean((R(~seen) - clean(~seen)) .^ 2)));)",
                      iterations - 1));
}

// Prints the energy, the storage and both PSNRs, with the exactness rules of view_model/psnr.hpp.
void add_summary(Scripts& scripts, const Outcome& outcome) {
  const bool is_truncation = outcome.input_error == 0 && !outcome.get_primary_selection().threshold;
  const std::string dropped_is_negligible = printed("dropped <= %g * largest", kRankTolerance);
  const double max_relative_error = kRankTolerance * kRankTolerance;
  scripts.add(R"(print(f"energy kept: {100 * kept / total if total else 100:.4f}%")
print("numbers stored:", sum(map(len, layers)) * (h + w + 1), "of", A.size)
errors = [np.sum((X - clean) ** 2) for X in (A, R)])",
              R"(energy = 1; if total > 0, energy = kept / total; end
fprintf('energy kept: %.4f%%\n', 100 * energy);
fprintf('numbers stored: %d of %d\n', sum(cellfun(@numel, layers)) * (h + w + 1), numel(A));
errors = [sum((A(:) - clean(:)) .^ 2), sum((R(:) - clean(:)) .^ 2)];)");
  scripts.add(printed("is_exact = [error <= %g * total for error in errors]", max_relative_error),
              printed("is_exact = errors <= %g * total;", max_relative_error));
  if (is_truncation) {
    scripts.add("is_exact[1] = " + dropped_is_negligible + "  # the bound of the numerical rank",
                "is_exact(2) = " + dropped_is_negligible + ";  % the bound of the numerical rank");
  }
  scripts.add(R"(for name, error, exact in zip(("input", "result"), errors, is_exact):
    print(f"PSNR of the {name}:", "exact" if exact else f"{10 * np.log10(A.size / error):.4f} dB"))",
              R"(names = {'input', 'result'};
for i = 1:2
  score = sprintf('%.4f dB', 10 * log10(numel(A) / errors(i)));
  if is_exact(i), score = 'exact'; end
  fprintf('PSNR of the %s: %s\n', names{i}, score);
end)");
}

}  // namespace

std::vector<File> scripts_for(const Outcome& outcome, const Details& details,
                              const std::string& arrays_name) {
  const bool mixes = outcome.target.color == Color::kYcbcr;
  const Selection first = outcome.selection(outcome.target.bands().front());
  const std::string purpose =
      "Reproduces SVD Lab's numbers from " + arrays_name + ", saved from the same scene.\n";
  Scripts scripts{"# " + purpose, "% " + purpose};
  scripts.add(R"(import numpy as np

data = np.load(")" +
                  arrays_name + R"(")
clean, A = (np.atleast_3d(data[name]).astype(float) for name in ("clean", "input"))
h, w, channels = A.shape)",
              printed(kMatlabReader, arrays_name.c_str(),
                      details.completion ? "'clean', 'input', 'observed'" : "'clean', 'input'",
                      outcome.size.height, outcome.size.width));
  mixes ? add_colour_matrix(scripts) : scripts.add("B = A", "B = A;");
  add_truncation(scripts, outcome);
  if (details.completion) add_completion(scripts, outcome, details.completion->iterations);
  if (first.threshold) {
    const int count = outcome.target.color == Color::kRgb ? 3 : 1;
    scripts.add(printed("R[:, :, :%d] = np.where(R[:, :, :%d] > %.7g, 1, %.7g)", count, count, first.level,
                        first.low),
                printed("R(:, :, 1:%d) = %.7g + %.7g * (R(:, :, 1:%d) > %.7g);", count, first.low,
                        1 - first.low, count, first.level));
  }
  if (mixes) scripts.add("R = R @ np.linalg.inv(M).T", "R = reshape(reshape(R, [], 3) / M', h, w, 3);");
  add_summary(scripts, outcome);
  return {{"reproduce.py", {scripts.numpy.begin(), scripts.numpy.end()}},
          {"reproduce.m", {scripts.matlab.begin(), scripts.matlab.end()}}};
}

}  // namespace svdlab::image
