// The serialized format of docs/saving.md, as bytes on the host. Every later release must read every version of it.
#pragma once

#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

#include "graphblas/core/object.hpp"

namespace rig::detail::blob {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::string_view kMagic{"rigblas\0", 8};
inline constexpr std::uint32_t kLatestVersion = 2;

using Checksum = std::uint32_t;

struct Header {
  static constexpr std::uint64_t kVector = 1;
  static constexpr std::uint64_t kIso = 2;   // One value stands for all.
  static constexpr std::uint64_t kFull = 4;  // Every position has an entry, so none is listed.

  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t type_number;
  std::uint64_t value_bytes;
  std::uint64_t rows;
  std::uint64_t columns;
  std::uint64_t runs;
  std::uint64_t entries;
  // Version 1 ends here, and has 0 for the rest.
  std::uint64_t flags;
  std::uint64_t type_name_bytes;
  std::uint64_t annex_bytes;
  std::uint64_t keys;  // Unless 0, so many columns are listed, and an entry has the place of its column among them.

  [[nodiscard]] bool has(std::uint64_t flag) const { return (flags & flag) != 0; }
  [[nodiscard]] std::size_t own_bytes() const { return version == 1 ? offsetof(Header, flags) : sizeof(Header); }
  [[nodiscard]] std::size_t column_bytes() const { return keys == 0 && columns > std::uint64_t{1} << 32 ? 8 : 4; }
  [[nodiscard]] std::uint64_t listed_columns() const { return has(kFull) ? 0 : entries; }
  [[nodiscard]] std::uint64_t listed_values() const { return has(kIso) ? 1 : entries; }
  /// Saturating, since the counts may be anything.
  [[nodiscard]] std::uint64_t blob_bytes() const;
};
static_assert(sizeof(Header) == 88);

/// A row with entries.
struct Run {
  std::uint64_t row;
  std::uint64_t length;
};

/// Item k of an array that need not be aligned.
template <class T>
T item_at(std::string_view array, std::size_t k) {
  T item;
  std::memcpy(&item, array.data() + k * sizeof(T), sizeof(T));
  return item;
}

template <class T>
std::string_view bytes_of(const T* items, std::size_t count = 1) {
  return {reinterpret_cast<const char*>(items), count * sizeof(T)};
}

/// The parts of a blob that has been checked. It refers to the bytes.
struct Parts {
  Header header;
  Shape shape;
  TypeCode code;
  std::string_view type_name;
  std::string_view annex;  // The vertices' names, which only the readers of files look at.
  std::string_view keys;
  std::string_view runs;
  std::string_view columns;
  std::string_view values;

  [[nodiscard]] Index column(std::size_t k) const {
    if (header.keys > 0) return item_at<Index>(keys, item_at<std::uint32_t>(columns, k));
    return header.column_bytes() == 4 ? Index{item_at<std::uint32_t>(columns, k)} : item_at<Index>(columns, k);
  }
};

std::uint32_t type_number(TypeCode code);

/// The CRC-32 of these bytes after those that gave `before`. It uses all cores.
Checksum checksum(std::string_view bytes, Checksum before = 0);

/// Checks the checksum, and then all but the annex as if there had been none: it may be forged. It allocates nothing
/// that a count in the blob asks for. Other bytes may follow the blob. Throws ParseError, as `source: cause`.
Parts parse(std::string_view bytes, const std::string& source);

/// Throws ParseError, as `source: it is damaged: cause`.
[[noreturn]] void fail_damaged(const std::string& source, std::string_view cause);

}  // namespace rig::detail::blob
