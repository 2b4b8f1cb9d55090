#include "tests/fuzz/targets.hpp"

#include <algorithm>

#include "tests/engine/sample_files.hpp"
#include "web/labs/image/model/pins.hpp"
#include "web/labs/image/model/spec.hpp"
#include "web/labs/labs.hpp"
#include "web/labs/pca/model/cloud.hpp"
#include "web/readers/pictures.hpp"
#include "web/scene/common_params.hpp"

namespace svdlab {
namespace {

using namespace std::string_literals;

Checked<void> check_refusal(const std::string& message) {
  const bool is_one_line = std::ranges::none_of(message, [](unsigned char c) { return c < ' '; });
  if (message.ends_with('.') && is_one_line && message.size() < 2000) return {};
  return std::unexpected("This is not a sentence: " + message);
}

// A line for each KEY=VALUE, since the browser undoes a link's escapes.
Checked<void> check_link(std::string_view input) {
  Edits edits;
  for (const std::string_view line : split(input, '\n')) {
    const std::size_t equals = std::min(line.find('='), line.size());
    edits.emplace_back(std::string(line.substr(0, equals)),
                       std::string(line.substr(std::min(equals + 1, line.size()))));
  }
  for (const Lab& lab : all_labs()) {
    std::vector<const Param*> params{&kSeed, &kUrl, &kTheme, &kControls, &kLock};
    params.insert(params.end(), lab.params.begin(), lab.params.end());
    const Checked<Scene> scene = Scene().with(edits, params);
    if (!scene) {
      if (Checked<void> worded = check_refusal(scene.error()); !worded) return worded;
      continue;
    }
    if (Scene().with(scene->changes(), params) != scene)
      return std::unexpected("The scene's own link opens another scene.");
    // These read the accepted text again, and trust it.
    lab.data_names(*scene);
    if (lab.key == "image" && image::pins_of(*scene).size() > image::kMostPins)
      return std::unexpected("There are too many pins.");
    if (lab.key == "pca" && !dataset_of(pca::cloud_dataset(*scene)))
      return std::unexpected("The points make no dataset.");
  }
  return {};
}

Checked<void> check_import(std::string_view input) {
  for (const std::string_view reading : {kAsMatrix, kAsSamples}) {
    const Checked<Bytes> data = import_content(input, reading);
    if (Checked<void> sound = data ? check_dataset(*data, reading) : check_refusal(data.error()); !sound)
      return sound;
  }
  return {};
}

Checked<void> check_binary(std::string_view input) {
  const Bytes file(input.begin(), input.end());
  if (!is_netpbm(file) && !is_tiff(file)) return check_import(input);
  const Checked<Raster> raster = is_tiff(file) ? read_tiff(file) : read_netpbm(file);
  if (!raster) return check_refusal(cannot_open("f", raster.error()));
  const auto [size, channels, depth] = raster->format;
  if (!raster->samples.empty() &&
      std::ssize(raster->samples) == 1LL * size.width * size.height * channels * depth)
    return {};
  return std::unexpected("The picture's samples do not fit its format.");
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
  const Bytes dataset = import_content("a,b\nx,1.5\ny,2\n", kAsSamples).value_or(Bytes());
  return {
      {"links",
       check_link,
       {"v=1\nsource=dots\nrank=energy\nrotate=−2,5°\nthreshold=true\nlayers-off=3, 1\ncontrols=rank,draw",
        "strokes=brush-soft,256,8,ff00ff,1,2,3,-4;ellipse-outline,64,2,000000,5,5,20,20",
        "pins=source=ring^rotate=3^strokes=line,25,1,ffffff,0,0,5,5|source=upload-0123456789abcdef",
        "url=HTTPS://example.org/a b|c.png?x#y\nlock=all\nseed=4294967295",
        "matrix=np.array([[1/2, -2^3], [np.sqrt(5), cos(pi/6)]], dtype=float)\nrank=1",
        R"(matrix=A = \begin{array}{cc} \frac{1}{2} & 1{,}5 \\ 2√3 & 1e-3 \cdot (2 + π) \end{array})",
        "points=1,2;3,4.5;-1,0\nunit=2\nsource=upload-0123456789abcdef_samples",
        "task=inpaint\nscratches=eraser,256,3,000000,9,9"}},
      {"tables",
       check_import,
       {"Title\n\n,a,b\n\"x \"\"1\"\"\",1.5,2\ny,3,NA\nz,5,6\nTotal,8,8\n",
        "id;größe;label\r\n1;1.200,5;0\r\n2;−3,25 €;1\r\n3;1 000;1\r\n",
        "# note\n\"a\" \"b\"\n\"1\" 1/2 √2\n\"2\" 3 4\n", "2,2,p,q\n1\t2\t0\n3\t4\t1\n",
        "land|2019|2020\nx|1|2\ny|3|4\n", "[[1, 1/2],\n [sqrt(3), 4]]",
        R"(\begin{pmatrix}1&2\\3&4\end{pmatrix})"}},
      {"binary",
       check_binary,
       {npy("<i2", "2, 1, 2", "abcdefgh"), npy(">f4", "2, 2", "ABCDEFGHabcdefgh"),
        npy("<U1", "2,", "a\0\0\0b\0\0\0"s), "\0\0\x08\3\0\0\0\2\0\0\0\1\0\0\0\2abcd"s,
        std::string(std::size_t{2} * 3073, '\3'), std::string(dataset.begin(), dataset.end()),
        "P1 3 2\n101 # c\n010", "P3\n1 2\n1000\n1 2 3 4 5 1000\n", "P4 9 2\nabcd", "P5\n2 1\n65535\nabcd",
        "PF\n1 1\n-1.0\nabc?ABC@123?", grey_tiff(2, 2, 16, 6, "abcdefgh"), grey_tiff(9, 2, 1, 1, "abcd")}}};
}

}  // namespace svdlab
