// PBM, PGM and PPM through libnetpbm. It leaves PFM, a line of text and an array, to its callers.
#include <algorithm>
#include <bit>
#include <csetjmp>
#include <cstdio>
#include <utility>

#include "web/readers/pictures.hpp"

extern "C" {
#include <netpbm/fileio.h>
#include <netpbm/pnm.h>
}

namespace svdlab {
namespace {

constexpr const char* kCutShort = "it is cut short";

class Source {
 public:
  explicit Source(ByteView bytes)
      : size_(bytes.size()), file_(fmemopen(const_cast<std::uint8_t*>(bytes.data()), size_, "rb"), fclose) {}

  FILE* file() const { return file_.get(); }
  std::size_t bytes_left() const { return size_ - std::min<std::size_t>(size_, std::ftell(file())); }

 private:
  std::size_t size_;
  std::unique_ptr<FILE, decltype(&fclose)> file_;
};

// libnetpbm reports an error by jumping back here, so `read` must own nothing.
template <class Read>
bool attempt(const Read& read) {
  std::jmp_buf back;
  pm_setusererrormsgfn([](const char*) {});
  pm_setjmpbuf(&back);
  if (setjmp(back) != 0) return false;
  read();
  return true;
}

bool is_pfm(ByteView file) { return file[1] == 'f' || file[1] == 'F'; }

struct Header {
  int width = 0, height = 0, channels = 1, format = 0;
  xelval peak = 0;  // 0 for PFM

  std::size_t row() const { return static_cast<std::size_t>(channels) * width; }
  int bytes_per_sample() const { return peak == 0 ? 4 : 255 % peak == 0 ? 1 : 2; }
};

std::optional<Header> header_of(const Source& source, bool pfm) {
  Header header;
  const bool is_read = attempt([&] {
    if (pfm) {
      header.channels = pm_readmagicnumber(source.file()) % 256 == 'F' ? 3 : 1;
      header.width = static_cast<int>(pm_getuint(source.file()));
      header.height = static_cast<int>(pm_getuint(source.file()));
    } else {
      pnm_readpnminit(source.file(), &header.width, &header.height, &header.peak, &header.format);
      header.channels = PNM_FORMAT_TYPE(header.format) == PPM_TYPE ? 3 : 1;
    }
  });
  return is_read ? std::optional(header) : std::nullopt;
}

// The sign of its scale gives the byte order, and its rows run from the bottom up.
Checked<Raster> read_reals(const Source& source, const Header& header) {
  char scale[32] = "";
  const std::size_t row = header.row();
  if (std::fscanf(source.file(), "%31[^\n]%*c", scale) != 1 ||
      std::cmp_less(source.bytes_left() / 4 / row, header.height))
    return std::unexpected(kCutShort);
  std::vector<float> samples(row * header.height);
  for (int y = header.height - 1; y >= 0; --y) std::fread(&samples[y * row], 4, row, source.file());
  if (!trimmed(scale).starts_with('-')) {
    for (float& sample : samples) sample = std::bit_cast<float>(std::byteswap(std::bit_cast<int>(sample)));
  }
  return read_float_samples({header.width, header.height}, header.channels, samples);
}

Checked<Raster> read_levels(const Source& source, const Header& header) {
  const std::size_t row = header.row();
  const std::size_t least_bytes = header.format == RPBM_FORMAT ? (row + 7) / 8 : row;
  if (std::cmp_less(source.bytes_left() / least_bytes, header.height)) return std::unexpected(kCutShort);
  const int depth = header.bytes_per_sample();
  std::vector<std::uint16_t> scaled(header.peak + 1);
  for (gray level = 0; level < scaled.size(); ++level)
    scaled[level] = (level * (depth == 1 ? 255 : 65535) + header.peak / 2) / header.peak;
  Raster raster{{{header.width, header.height}, header.channels, depth}, Bytes(row * header.height * depth)};
  std::vector<gray> levels(row);
  std::vector<bit> bits(row);
  const auto read_row = [&] {
    const auto [width, height, channels, format, peak] = header;
    if (channels == 3)
      return ppm_readppmrow(source.file(), reinterpret_cast<pixel*>(levels.data()), width, peak, format);
    if (PNM_FORMAT_TYPE(format) == PGM_TYPE)
      return pgm_readpgmrow(source.file(), levels.data(), width, peak, format);
    pbm_readpbmrow(source.file(), bits.data(), width, format);
    std::ranges::transform(bits, levels.begin(), [](bit each) { return each == PBM_WHITE ? 1 : 0; });
  };
  std::uint8_t* out = raster.samples.data();
  for (int y = 0; y < header.height; ++y) {
    if (!attempt(read_row)) {
      if (std::feof(source.file()) != 0) return std::unexpected(kCutShort);
      return std::unexpected(
          printed("row %d has a value that is not from 0 to %u, as its header promises", y + 1, header.peak));
    }
    for (const gray level : levels) {
      depth == 1 ? void(*out = scaled[level]) : void(std::memcpy(out, &scaled[level], 2));
      out += depth;
    }
  }
  return raster;
}

bool has_magic(ByteView file) {
  return file.size() > 2 && file[0] == 'P' &&
         std::string_view("123456fF").contains(static_cast<char>(file[1])) &&
         std::string_view(" \t\r\n#").contains(static_cast<char>(file[2]));
}

}  // namespace

// A table may also start with "P1".
bool is_netpbm(ByteView file) { return has_magic(file) && header_of(Source(file), is_pfm(file)); }

Checked<Raster> read_netpbm(ByteView file) {
  if (!is_netpbm(file)) return std::unexpected("its header is damaged");
  // libnetpbm wants a space after the last number of a plain file, which people leave out.
  Bytes plain;
  if (file[1] <= '3')
    plain.reserve(file.size() + 1), plain.assign(file.begin(), file.end()), plain.push_back(' ');
  const Source source(plain.empty() ? file : plain);
  const Header header = header_of(source, is_pfm(file)).value_or(Header());
  return check_picture_size(header.width, header.height, header.channels * header.bytes_per_sample())
      .and_then([&] {
        if (is_pfm(file)) return read_reals(source, header);
        return read_levels(source, header).transform([](const Raster& raster) {
          return flatten(raster.view());
        });
      });
}

Bytes write_pfm(const RasterView& raster) {
  static_assert(std::endian::native == std::endian::little, "The scale -1 declares little-endian samples.");
  const auto [width, height] = raster.format.size;
  const std::string header =
      printed("P%c\n%d %d\n-1\n", raster.format.channels == 3 ? 'F' : 'f', width, height);
  Bytes file(header.size() + raster.samples.size());
  auto output = std::ranges::copy(header, file.begin()).out;
  const std::size_t row_bytes = raster.samples.size() / height;
  for (int y = height - 1; y >= 0; --y)
    output = std::ranges::copy(raster.samples.subspan(y * row_bytes, row_bytes), output).out;
  return file;
}

}  // namespace svdlab
