#include "web/readers/arrays.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "web/scene/param.hpp"

namespace svdlab {
namespace {

struct Header {
  char kind = 'u';  // as in NumPy: u, i, b, f, or U and S for text
  int size = 1;
  bool big_endian = false, fortran = false;
  std::vector<int> shape;
  std::size_t start = 0;
};

std::uint64_t bits_at(const std::uint8_t* at, int size, bool big_endian) {
  std::uint64_t bits = 0;
  for (int i = 0; i < size; ++i) bits = bits << 8 | at[big_endian ? i : size - 1 - i];
  return bits;
}

double half_value(std::uint64_t bits) {
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  const double size = exponent == 31  ? (fraction == 0 ? INFINITY : NAN)
                      : exponent == 0 ? std::ldexp(fraction, -24)
                                      : std::ldexp(fraction + 1024, exponent - 25);
  return bits >> 15 != 0 ? -size : size;
}

double number_at(const std::uint8_t* at, const Header& header) {
  const std::uint64_t bits = bits_at(at, header.size, header.big_endian);
  const int spare = 64 - 8 * header.size;
  if (header.kind == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (header.kind != 'f') return static_cast<double>(bits);
  return header.size == 8   ? std::bit_cast<double>(bits)
         : header.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                            : half_value(bits);
}

// NumPy pads text with zeros, and keeps Unicode as one 32-bit number for each character.
std::string word_at(const std::uint8_t* at, const Header& header) {
  std::string word;
  const int step = header.kind == 'U' ? 4 : 1;
  for (int i = 0; i < header.size; i += step) {
    const std::uint64_t code = bits_at(at + i, step, header.big_endian);
    if (code == 0) break;
    const int more = step == 1 || code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    word += static_cast<char>(more == 0 ? code : 0xff80 >> more | code >> 6 * more);
    for (int j = more; j-- > 0;) word += static_cast<char>(0x80 | (code >> 6 * j & 63));
  }
  return word;
}

Checked<Header> npy_header(ByteView file) {
  const int length_bytes = file[6] == 1 ? 2 : 4;
  const std::uint64_t length = bits_at(&file[8], length_bytes, false);
  if (8 + length_bytes + length > file.size()) return std::unexpected("it is cut short");
  const std::string_view text(reinterpret_cast<const char*>(&file[8]) + length_bytes, length);
  const auto after = [&](std::string_view key) {
    return text.contains(key) ? trimmed(text.substr(text.find(key) + key.size())) : "";
  };
  const std::string_view described = after("'descr':"), shape = after("'shape':");
  if (described.starts_with('['))
    return std::unexpected("it is an array of records. Save a plain array of real numbers");
  if (described.size() < 5 || !shape.starts_with('(')) return std::unexpected("its header is damaged");
  const std::string_view type = described.substr(1, described.find('\'', 1) - 1);
  Header header{.kind = described[2],
                .size = type.size() > 2 ? whole_number(type.substr(2)).value_or(0) : 0,
                .big_endian = described[1] == '>',
                .fortran = after("'fortran_order':").starts_with("True"),
                .start = 8 + length_bytes + text.size()};
  const bool is_text = (header.kind == 'U' || header.kind == 'S') && header.size > 0 && header.size < 1000;
  const bool is_real = std::string_view("uibf").contains(header.kind) &&
                       std::ranges::contains(std::array{header.kind == 'f' ? 2 : 1, 2, 4, 8}, header.size);
  if (!is_text && !is_real) {
    return std::unexpected("its type is " + in_quotes(type, 20) +
                           (header.kind == 'c'   ? " (complex)"
                            : header.kind == 'O' ? " (Python objects)"
                                                 : "") +
                           ". Save real numbers of up to 64 bits, for example with astype(float)");
  }
  if (header.kind == 'U') header.size *= 4;
  for (const std::string_view extent : split(shape.substr(1, shape.find(')') - 1), ',')) {
    if (!trimmed(extent).empty()) header.shape.push_back(whole_number(trimmed(extent)).value_or(-1));
  }
  return header;
}

Checked<Header> idx_header(ByteView file) {
  const int type = file[2] - 8;
  Header header{.kind = "ui?iiff"[type],
                .size = "\1\1?\2\4\4\10"[type],
                .big_endian = true,
                .start = 4 + std::size_t{4} * file[3]};
  if (header.start > file.size()) return std::unexpected("it is cut short");
  for (std::size_t at = 4; at < header.start; at += 4)
    header.shape.push_back(static_cast<int>(bits_at(&file[at], 4, true)));
  return header;
}

// Where the file keeps the value that row-major order has at `index`.
std::size_t stored_index(std::size_t index, const Header& header) {
  if (!header.fortran) return index;
  std::size_t stored = 0;
  for (std::size_t axis = header.shape.size(); axis-- > 0; index /= header.shape[axis])
    stored = stored * header.shape[axis] + index % header.shape[axis];
  return stored;
}

std::string shape_text(const std::vector<int>& shape) {
  std::vector<std::string> extents;
  extents.reserve(shape.size());
  for (const int extent : shape) extents.push_back(printed("%d", extent));
  return join(extents, " × ");
}

}  // namespace

bool is_npy(ByteView file) { return file.size() >= 12 && std::memcmp(file.data(), "\x93NUMPY", 6) == 0; }

bool is_idx(ByteView file) {
  return file.size() >= 8 && file[0] == 0 && file[1] == 0 && file[2] >= 8 && file[2] <= 14 && file[2] != 10 &&
         file[3] >= 1 && file[3] <= 4;
}

Checked<Array> read_array(ByteView file) {
  const Checked<Header> header = is_npy(file) ? npy_header(file) : idx_header(file);
  if (!header) return std::unexpected(header.error());
  double count = 1;
  for (const int extent : header->shape) count *= std::max(extent, 0);
  if (!(count >= 1)) return std::unexpected("it holds no numbers");
  if (header->start + count * header->size > file.size())
    return std::unexpected("it is cut short: its header promises " + shape_text(header->shape) + " values");
  const bool in_bytes = header->size == 1 && (header->kind == 'u' || header->kind == 'b'),
             is_text = header->kind == 'U' || header->kind == 'S';
  if (!in_bytes && count > (is_text ? kMostReals / 10 : kMostReals))
    return std::unexpected(
        printed("it has %.0f million values, which is too many unless they are bytes", count / 1e6));
  Array array{.shape = header->shape};
  const auto size = static_cast<std::size_t>(count);
  in_bytes ? array.bytes.resize(size) : is_text ? array.words.resize(size) : array.reals.resize(size);
  for (std::size_t i = 0; i < size; ++i) {
    const std::uint8_t* at = &file[header->start + stored_index(i, *header) * header->size];
    in_bytes  ? void(array.bytes[i] = *at)
    : is_text ? void(array.words[i] = word_at(at, *header))
              : void(array.reals[i] = number_at(at, *header));
  }
  return array;
}

Checked<Table> table_of_array(Array array, const Array* labels, std::string_view reading) {
  if (!array.words.empty()) return std::unexpected("it holds text, not numbers");
  const std::vector<int>& shape = array.shape;
  const std::string its_shape = "its shape is " + shape_text(shape);
  Table table{.shape = {.rows = shape.empty() ? 1 : shape[0]}};
  table.shape.columns = static_cast<int>(array.size() / table.shape.rows);
  if (shape.size() > 2) {
    if (reading == kAsMatrix) return std::unexpected(its_shape + ", but a matrix has two dimensions");
    if (shape.size() == 3 && shape[2] == 3 && shape[1] > 3)
      return std::unexpected(its_shape + ", which is one colour picture. PCA needs a set, N × H × W × 3");
    const int channels = shape.size() == 3 ? 1 : shape[3];
    if (shape.size() > 4 || (channels != 1 && channels != 3))
      return std::unexpected(its_shape + ", but pictures must be N × H × W or N × H × W × 3");
    table.shape.height = shape[1], table.shape.width = shape[2], table.shape.channels = channels;
  }
  table.reals = std::move(array.reals);
  if (!array.bytes.empty()) table.bytes.push_back(std::move(array.bytes));
  for (std::size_t i = 0; labels != nullptr && i < labels->size(); ++i) {
    table.add_label(!labels->words.empty()
                        ? labels->words[i]
                        : number_text(labels->bytes.empty() ? labels->reals[i] : labels->bytes[i]));
  }
  return table;
}

}  // namespace svdlab
