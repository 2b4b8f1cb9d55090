#include "web/readers/importer.hpp"

#include <algorithm>
#include <utility>

#include "core/image/float_raster.hpp"
#include "core/image/shrink.hpp"
#include "web/readers/pictures.hpp"
#include "web/readers/text_table.hpp"

namespace svdlab {
namespace {

constexpr int kCifarSide = 32, kLargestPictureSide = 256;
constexpr std::size_t kCifarPlane = std::size_t{kCifarSide} * kCifarSide, kCifarRecord = 1 + 3 * kCifarPlane;
constexpr const char* kCifarClasses[]{"airplane", "automobile", "bird",  "cat",  "deer",
                                      "dog",      "frog",       "horse", "ship", "truck"};

std::string_view text_of(ByteView file) { return {reinterpret_cast<const char*>(file.data()), file.size()}; }

// The format has no header: each record is a label below 10, and three planes.
bool is_cifar(ByteView file) {
  bool fits = file.size() > kCifarRecord && file.size() % kCifarRecord == 0;
  for (std::size_t at = 0; fits && at < file.size(); at += kCifarRecord)
    fits = file[at] < std::size(kCifarClasses);
  return fits;
}

bool is_tar(ByteView file) { return file.size() > 512 && text_of(file).substr(257, 5) == "ustar"; }

// The middle of the picture in the proportions of `size`, averaged to that size, with `channel_count`
// channels. `read_sample(index)` gives the picture's sample at that index.
template <class ReadSample>
std::vector<float> crop_and_downsample(const RasterFormat& format, Size size, int channel_count,
                                       ReadSample read_sample) {
  const Size from = format.size;
  const double zoom = std::min(1.0 * from.width / size.width, 1.0 * from.height / size.height);
  const Size part{std::max(size.width, static_cast<int>(size.width * zoom)),
                  std::max(size.height, static_cast<int>(size.height * zoom))};
  const int left = (from.width - part.width) / 2, top = (from.height - part.height) / 2;
  std::vector<float> samples;
  const auto read_row = [&](int y, Vector& row) {
    for (Index i = 0; i < row.size(); ++i) {
      const Index pixel = (top + y) * Index{from.width} + left + i / channel_count;
      row[i] = read_sample(pixel * format.channels + i % channel_count % format.channels);
    }
  };
  shrink_rows(part, size, channel_count, read_row,
              [&](int, const Vector& row) { samples.insert(samples.end(), row.begin(), row.end()); });
  return samples;
}

// As RGB. Of a 16-bit sample it takes the second byte, which is the higher.
Bytes fit_byte_picture(const RasterView& picture, Size size) {
  const auto read_sample = [&](Index index) {
    return picture.samples[(index + 1) * picture.format.depth - 1];
  };
  const std::vector<float> samples = crop_and_downsample(picture.format, size, 3, read_sample);
  Bytes rgb(samples.size());
  std::ranges::transform(samples, rgb.begin(), [](float value) { return std::lround(value); });
  return rgb;
}

// With the picture's own channels. Its values are multiplied by 255, which gives them the scale of bytes.
std::vector<float> fit_float_picture(const RasterView& picture, Size size) {
  const float factor = 255 * compute_float_statistics(picture).get_divisor();
  const Raster normalized = normalize_float_raster(picture);
  return crop_and_downsample(picture.format, size, picture.format.channels, [&](Index index) {
    return factor * decode<float>(ByteView(normalized.samples).subspan(sizeof(float) * index));
  });
}

bool is_grey(const Bytes& rgb) {
  for (std::size_t i = 0; i < rgb.size(); i += 3) {
    if (rgb[i] != rgb[i + 1] || rgb[i] != rgb[i + 2]) return false;
  }
  return true;
}

}  // namespace

std::string cannot_open(std::string_view name, const std::string& cause) {
  return in_quotes(name) + " cannot be opened: " + cause + (cause.ends_with('.') ? "" : ".");
}

Content content_of(std::string_view name, ByteView file) {
  const std::string_view start = text_of(file).substr(0, 512), base = name.substr(name.rfind('/') + 1);
  if (base.empty() || base.starts_with("._") || base == ".DS_Store" || base == "Thumbs.db")
    return Content::kIgnored;
  if (start.starts_with("PK\3\4") || start.starts_with("PK\5\6")) return Content::kZip;
  if (start.starts_with("\x1f\x8b")) return Content::kGzip;
  const bool is_workbook = name == "[Content_Types].xml" || name == "mimetype" || name.starts_with("xl/") ||
                           start.starts_with("\xd0\xcf\x11\xe0");
  if (is_npy(file) || is_idx(file) || start.starts_with(kDatasetMagic) || is_cifar(file) || is_tar(file) ||
      is_workbook)
    return Content::kBinary;
  if (start.starts_with("\xff\xfe") || start.starts_with("\xfe\xff")) return Content::kText;
  return start.contains('\0') || is_netpbm(file) ? Content::kPicture : Content::kText;
}

Checked<void> Importer::add_cifar(ByteView file) {
  DatasetShape& shape = pictures_.shape;
  if (shape.rows == 0) {
    shape = {.columns = 3 * kCifarPlane, .width = kCifarSide, .height = kCifarSide, .channels = 3};
    for (const char* name : kCifarClasses) pictures_.add_label(name);
    pictures_.labels.clear();
  }
  if (shape.width != kCifarSide || shape.height != kCifarSide)
    return std::unexpected("the pictures opened with it have another size");
  const std::size_t count = file.size() / kCifarRecord;
  shape.rows += static_cast<int>(count);
  return check_shape(shape.rows, shape.columns, true, reading_).transform([&] {
    std::uint8_t* out = pictures_.bytes.emplace_back(count * shape.columns).data();
    for (const std::uint8_t* record = file.data(); record != file.data() + file.size();
         record += kCifarRecord) {
      pictures_.add_label(kCifarClasses[record[0]]);
      for (std::size_t i = 1; i <= kCifarPlane; ++i, out += 3)
        out[0] = record[i], out[1] = record[i + kCifarPlane], out[2] = record[i + 2 * kCifarPlane];
    }
  });
}

Checked<void> Importer::add_binary(std::string_view name, ByteView file) {
  const auto named = [&](const std::string& cause) { return cannot_open(name, cause); };
  if (is_npy(file) || is_idx(file)) {
    if (Checked<Array> array = read_array(file)) {
      arrays_.emplace_back(std::move(*array)).name = name;
    } else {
      refusal_ = named(array.error());
      passed_over_.push_back(in_quotes(name, 30));
    }
    return {};
  }
  if (text_of(file).starts_with(kDatasetMagic)) {
    ready_.assign(file.begin(), file.end());
    return check_dataset(ready_, reading_).transform_error(named);
  }
  if (is_cifar(file)) return add_cifar(file).transform_error(named);
  if (is_tar(file))
    return std::unexpected(named("it is a tar archive. Unpack it, and open the files inside together"));
  return std::unexpected(
      "A spreadsheet's own file cannot be opened. Save the sheet as CSV, or copy its cells and paste them "
      "here.");
}

Checked<void> Importer::add_text(std::string_view name, std::string_view utf8) {
  if (Checked<Table> table = read_text_table(utf8, reading_)) {
    texts_.push_back(std::move(*table));
  } else {
    if (refusal_.empty() || lower_case(name).ends_with("sv")) refusal_ = cannot_open(name, table.error());
    passed_over_.push_back(in_quotes(name, 30));
  }
  return {};
}

Checked<void> Importer::add_picture(std::string_view name, const RasterView& picture) {
  if (reading_ == kAsMatrix)
    return std::unexpected(cannot_open(name, "it is a picture. Open it in the image lab"));
  DatasetShape& shape = pictures_.shape;
  const Size own = picture.format.size;
  if (shape.rows == 0) {
    const auto [width, height] = capped(own, kLargestPictureSide);
    shape = {.columns = 3 * width * height, .width = width, .height = height, .channels = 3};
  }
  const Size size{shape.width, shape.height};
  if (own.width < size.width || own.height < size.height) {
    return std::unexpected(cannot_open(
        name, printed("it is %d × %d, smaller than the %d × %d of the first picture. Give them all one size",
                      own.height, own.width, size.height, size.width)));
  }
  const bool is_float = picture.format.depth == kFloatDepth;
  has_colour_ = has_colour_ || picture.format.channels >= 3;
  if (const Checked<void> fit = check_shape(++shape.rows, shape.columns / (has_colour_ ? 1.0 : 3.0),
                                            !is_float && float_pictures_.empty(), reading_);
      !fit)
    return std::unexpected(cannot_open(name, "with the pictures before it, " + fit.error()));
  resized_ += own == size ? 0 : 1;
  if (is_float) float_pictures_[pictures_.bytes.size()] = fit_float_picture(picture, size);
  pictures_.bytes.push_back(is_float ? Bytes() : fit_byte_picture(picture, size));
  const std::string_view folder = name.substr(0, name.contains('/') ? name.rfind('/') : 0);
  pictures_.add_label(folder.substr(folder.rfind('/') + 1));
  return {};
}

// Converts the byte rows of `table` to reals, and fills its empty rows with the float pictures.
void Importer::merge_float_pictures(Table& table) {
  const std::vector<Bytes> byte_rows = std::exchange(table.bytes, {});
  table.reals.reserve(static_cast<std::size_t>(table.shape.rows) * table.shape.columns);
  for (std::size_t index = 0; index < byte_rows.size(); ++index) {
    table.reals.insert(table.reals.end(), byte_rows[index].begin(), byte_rows[index].end());
    const auto entry = float_pictures_.extract(index);
    if (entry.empty()) continue;
    // A gray picture in a color set repeats each value for the three channels.
    const std::size_t repeat_count = table.shape.columns / entry.mapped().size();
    for (const float value : entry.mapped()) table.reals.insert(table.reals.end(), repeat_count, value);
  }
}

Checked<Table> Importer::table_of_pictures() {
  Table table = std::move(pictures_);
  const std::size_t pixel_count = table.shape.columns / 3;
  const auto is_gray_float = [&](const auto& entry) { return entry.second.size() == pixel_count; };
  if (std::ranges::all_of(table.bytes, is_grey) && std::ranges::all_of(float_pictures_, is_gray_float)) {
    for (Bytes& piece : table.bytes) {
      for (std::size_t i = 0; i < piece.size() / 3; ++i) piece[i] = piece[3 * i];
      piece.resize(piece.size() / 3);
    }
    table.shape.columns /= 3, table.shape.channels = 1;
  }
  if (!float_pictures_.empty()) merge_float_pictures(table);
  if (table.classes.size() == 1) table.classes.clear(), table.labels.clear();
  if (resized_ > 0)
    table.notes.push_back(printed("Cropped or shrunk to %d × %d: %d of the pictures.", table.shape.height,
                                  table.shape.width, resized_));
  return table;
}

// The largest array is the data, and one with a single value for each of its rows gives the labels.
Checked<Table> Importer::table_of_arrays() {
  Array& data = *std::ranges::max_element(
      arrays_, {}, [](const Array& array) { return array.size() - array.words.size(); });
  const Array* labels = nullptr;
  for (const Array& other : arrays_) {
    if (&other == &data) continue;
    const bool fits = reading_ == kAsSamples && labels == nullptr && data.shape.size() > 1 &&
                      std::cmp_equal(other.size(), data.shape[0]);
    fits ? void(labels = &other) : passed_over_.push_back(in_quotes(other.name, 30));
  }
  const std::string name = data.name;
  Checked<Table> table = table_of_array(std::move(data), labels, reading_);
  if (table && !passed_over_.empty()) table->notes.push_back("Read from " + in_quotes(name, 30) + ".");
  return table;
}

Checked<Bytes> Importer::finish(std::string_view name) {
  if (!ready_.empty()) return std::move(ready_);
  const bool has_pictures = pictures_.shape.rows > 0;
  // Labels alone are no data, when the array that they came with was refused.
  const bool has_array = std::ranges::any_of(
      arrays_, [&](const Array& array) { return refusal_.empty() || array.shape.size() > 1; });
  Checked<Table> table = std::unexpected(texts_.empty() ? "it holds no table, array or picture"
                                                        : "it holds several tables. Open one at a time");
  if (has_pictures) {
    table = table_of_pictures();
  } else if (has_array) {
    table = table_of_arrays();
  } else if (texts_.size() == 1) {
    table = std::move(texts_.front());
    texts_.clear();
  } else if (!refusal_.empty()) {
    return std::unexpected(refusal_);
  }
  if (has_pictures && !arrays_.empty()) passed_over_.push_back(in_quotes(arrays_.front().name, 30));
  if (!texts_.empty()) passed_over_.emplace_back("a text table");
  if (passed_over_.size() > 4) passed_over_[3] = "and more", passed_over_.resize(4);
  if (table && !passed_over_.empty()) table->notes.push_back("Not used: " + join(passed_over_, ", ") + ".");
  return std::move(table)
      .and_then([&](Table&& read) { return encode_table(std::move(read), reading_); })
      .transform_error([&](const std::string& cause) { return cannot_open(name, cause); });
}

}  // namespace svdlab
