// Aggregates as bytes, field by field. Both ends are the same build, so the form has no version.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace svdlab {

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

template <class T>
using Shared = std::shared_ptr<const T>;

// Adds zeros up to `size`. The page's module is built for size, where a vector fills itself a byte at a time.
Bytes grown(Bytes bytes, std::size_t size);

namespace bytes_detail {

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept Sequence = requires(T items) { items.data() + items.size(); };

// Without a start it only measures.
struct Sink {
  std::uint8_t* start = nullptr;
  std::size_t size = 0;

  void append(const void* from, std::size_t count) {
    if (start != nullptr && count > 0) std::memcpy(start + size, from, count);
    size += count;
  }
};

template <class T>
void write(Sink& out, const T& value) {
  if constexpr (Scalar<T>) {
    out.append(&value, sizeof value);
  } else if constexpr (Sequence<T>) {
    write(out, static_cast<std::uint32_t>(value.size()));
    if constexpr (Scalar<typename T::value_type>) {
      out.append(value.data(), value.size() * sizeof(typename T::value_type));
    } else {
      for (const auto& item : value) write(out, item);
    }
  } else {
    const auto& [... fields] = value;
    (write(out, fields), ...);
  }
}

template <class T>
void read(ByteView& in, T& value) {
  const auto take = [&](void* start, std::size_t size) {
    if (size > 0) std::memcpy(start, in.data(), size);
    in = in.subspan(size);
  };
  if constexpr (Scalar<T>) {
    take(&value, sizeof value);
  } else if constexpr (Sequence<T>) {
    std::uint32_t count = 0;
    read(in, count);
    if constexpr (std::is_same_v<T, ByteView>) {
      value = in.first(count);
      in = in.subspan(count);
    } else if constexpr (std::is_same_v<T, Bytes>) {
      value = grown({}, count);
      take(value.data(), count);
    } else if constexpr (value.resize(count); Scalar<typename T::value_type>) {
      take(value.data(), count * sizeof(typename T::value_type));
    } else {
      for (auto& item : value) read(in, item);
    }
  } else {
    auto& [... fields] = value;
    (read(in, fields), ...);
  }
}

}  // namespace bytes_detail

template <class... T>
Bytes encode(const T&... values) {
  // Measured first, since a vector that grows would hold a large result three times over.
  bytes_detail::Sink measure;
  (bytes_detail::write(measure, values), ...);
  Bytes out(measure.size);
  bytes_detail::Sink sink{out.data()};
  (bytes_detail::write(sink, values), ...);
  return out;
}

// Reads from the front of `in` and moves past it. A ByteView field points into `in`.
template <class T>
T take(ByteView& in) {
  T value{};
  bytes_detail::read(in, value);
  return value;
}

template <class T>
T decode(ByteView in) {
  return take<T>(in);
}

}  // namespace svdlab
