// Scripts that recompute the dictionary lab's numbers from its exported arrays.
#include "web/labs/dictionary/model/findings.hpp"
#include "web/tables/notation.hpp"

namespace svdlab::dictionary {

std::vector<File> scripts_for(const Findings& f, const std::string& arrays_name) {
  std::string numpy = R"(# Reads %arrays, saved from the same scene. Atoms are the dictionary's columns.
import numpy as np

data = np.load("%arrays")
)",
              matlab = R"(% Reads %arrays, saved from the same scene. Atoms are the dictionary's columns.
folder = tempname; unzip('%arrays', folder);
for entry = dir(fullfile(folder, '*.npy'))'
  file = fopen(fullfile(folder, entry.name)); fseek(file, 128, 'bof');
  data.(entry.name(1:end - 4)) = fread(file, Inf, 'float32', 0, 'ieee-le'); fclose(file);
end
)";
  if (f.can_learn()) {
    numpy +=
        "D = data[\"dictionary\"]\nprint(\"singular values of the dictionary:\", np.linalg.svd(D)[1][:5])\n";
    matlab += printed("D = reshape(data.dictionary, %d, []);\ndisp(svd(D)');\n", f.material.length());
  }
  if (f.material.is_picture()) {
    numpy += "print(\"PSNR:\", -10 * np.log10(np.mean((data[\"reconstruction\"] - data[\"clean\"]) ** 2)))\n";
    matlab += "fprintf('PSNR: %.4f\\n', -10 * log10(mean((data.reconstruction - data.clean) .^ 2)));\n";
  } else if (f.material.task == Task::kRecover) {
    numpy +=
        "cosines = data[\"planted\"].T @ D / np.linalg.norm(D, axis=0)\nprint(\"recovered:\", "
        "np.sum(abs(cosines).max(axis=1) > 0.99))\n";
    matlab +=
        "cosines = reshape(data.planted, 20, [])' * D ./ vecnorm(D);\nfprintf('recovered: %d\\n', "
        "sum(max(abs(cosines), [], 2) > 0.99));\n";
  }
  if (f.survey->missing_pixel_count > 0) {
    numpy += R"(filled = (data["reconstruction"] - data["clean"])[data["known"] == 0]
print("PSNR of the filled pixels:", -10 * np.log10(np.mean(filled**2)))
)";
    matlab += R"(difference = reshape(data.reconstruction - data.clean, numel(data.known), []);
filled = difference(data.known == 0, :);
fprintf('PSNR of the filled pixels: %.4f\n', -10 * log10(mean(filled(:) .^ 2)));
)";
  }
  numpy = replaced(numpy, "%arrays", arrays_name);
  matlab = replaced(matlab, "%arrays", arrays_name);
  return {{"reproduce.py", {numpy.begin(), numpy.end()}}, {"reproduce.m", {matlab.begin(), matlab.end()}}};
}

}  // namespace svdlab::dictionary
