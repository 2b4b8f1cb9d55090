#include "web/labs/image/model/source_note.hpp"

#include "core/image/float_raster.hpp"
#include "web/scene/text.hpp"

namespace svdlab::image {
namespace {

std::string describe_raster(const RasterView& raster) {
  if (raster.format.depth != kFloatDepth) return "";
  const FloatStatistics statistics = compute_float_statistics(raster);
  std::vector<std::string> sentences;
  if (statistics.get_divisor() != 1)
    sentences.push_back(printed("The file's values are divided by %.6g.", statistics.get_divisor()));
  if (statistics.min < 0) sentences.emplace_back("Negative values are kept, and drawn as black.");
  if (statistics.missing_count > 0) {
    sentences.push_back(
        "Missing pixels, filled in with a mean of others: " + grouped(statistics.missing_count) + ".");
  }
  return join(sentences, " ");
}

}  // namespace

void SourceNote::update_text(const SourceSpec& source, Jobs& jobs) {
  if (source.data == data_name_) return;
  *this = {};
  const Shared<Bytes> data = source.origin == Origin::kData ? jobs.data(source.data) : nullptr;
  if (!data) return;
  data_name_ = source.data;
  text_ = describe_raster(decode<RasterView>(*data));
}

}  // namespace svdlab::image
