// The format of docs/c-api.md. Every later release must read every version of it.
#include <zlib.h>

#include <bit>
#include <cstring>

#include "graphblas/c/containers.hpp"

namespace rig::detail::c {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::array<char, 8> kMagic{'r', 'i', 'g', 'b', 'l', 'a', 's', '\0'};
constexpr std::uint32_t kVersion = 1;

using Checksum = std::uint32_t;

struct Header {
  std::array<char, 8> magic;
  std::uint32_t version;
  std::uint32_t type_code;
  std::uint64_t value_bytes;
  std::uint64_t rows;
  std::uint64_t columns;
  std::uint64_t occupied_rows;
  std::uint64_t entries;

  [[nodiscard]] std::size_t column_bytes() const { return columns > std::uint64_t{1} << 32 ? 8 : 4; }
  /// Saturating, since the counts may be anything.
  [[nodiscard]] std::uint64_t blob_bytes() const {
    const double bytes =
        16 * static_cast<double>(occupied_rows) + static_cast<double>(entries) * (static_cast<double>(value_bytes) + 8);
    if (bytes > 0x1p62) return ~std::uint64_t{0};
    return sizeof(Header) + 16 * occupied_rows + entries * (column_bytes() + value_bytes) + sizeof(Checksum);
  }
};
static_assert(sizeof(Header) == 56);

/// With the most occupied rows that there can be.
Header header_of(const Container& A) {
  const Shape shape = A.object.shape();
  const auto number = [](Offset count) { return static_cast<std::uint64_t>(count); };
  return {kMagic,
          kVersion,
          type_code(*A.domain),
          number(A.domain->type->size),
          number(shape.rows),
          number(shape.columns),
          number(std::min(shape.rows, A.object.nvals())),
          number(A.object.nvals())};
}

Checksum checksum(const void* bytes, std::size_t count) {
  return static_cast<Checksum>(crc32_z(0, static_cast<const unsigned char*>(bytes), count));
}

void serialize(void* blob, GrB_Index* size, const Container& A) {
  required(blob);
  const Tuples tuples(A.object);
  std::vector<std::array<std::uint64_t, 2>> rows;  // Each with its number of entries.
  for (const GrB_Index row : tuples.rows) {
    if (rows.empty() || rows.back()[0] != row) rows.push_back({row, 0});
    ++rows.back()[1];
  }
  Header header = header_of(A);
  header.occupied_rows = rows.size();
  if (*required(size) < header.blob_bytes())
    fail(GrB_INSUFFICIENT_SPACE, "the blob is smaller than serializeSize says");

  auto* next = static_cast<std::byte*>(blob);
  const auto put = [&](const void* bytes, std::size_t count) {
    next = std::copy_n(static_cast<const std::byte*>(bytes), count, next);
  };
  put(&header, sizeof(header));
  put(rows.data(), rows.size() * sizeof(rows[0]));
  for (const GrB_Index column : tuples.columns) put(&column, header.column_bytes());
  put(tuples.values.data(), header.entries * header.value_bytes);
  const Checksum sum = checksum(blob, header.blob_bytes() - sizeof(Checksum));
  put(&sum, sizeof(sum));
  *size = header.blob_bytes();
}

void require_sound(bool sound) {
  if (!sound) fail(GrB_INVALID_OBJECT, "the blob is damaged, or is no matrix that rigblas serialized");
}

Header read_header(const std::byte* blob, GrB_Index size) {
  Header header{};
  require_sound(size >= sizeof(header));
  std::memcpy(&header, blob, sizeof(header));
  require_sound(header.magic == kMagic && header.version == kVersion && header.blob_bytes() <= size);
  Checksum sum = 0;
  std::memcpy(&sum, blob + header.blob_bytes() - sizeof(sum), sizeof(sum));
  require_sound(sum == checksum(blob, header.blob_bytes() - sizeof(sum)));
  require_sound(std::max(header.rows, header.columns) <= GrB_INDEX_MAX + 1 && header.type_code <= GrB_FP64_CODE);
  return header;
}

DomainPointer domain_of(const Header& header, GrB_Type type) {
  DomainPointer domain = type == nullptr ? nullptr : open(type);
  for (int code = 0; !domain && code <= static_cast<int>(TypeCode::float64); ++code) {
    if (type_code(*builtin_domain(static_cast<TypeCode>(code))) == header.type_code)
      domain = builtin_domain(static_cast<TypeCode>(code));
  }
  if (!domain || type_code(*domain) != header.type_code ||
      static_cast<std::uint64_t>(domain->type->size) != header.value_bytes) {
    fail(GrB_DOMAIN_MISMATCH, "the blob holds another type");
  }
  return domain;
}

void deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size) {
  reset(A);
  const auto* next = static_cast<const std::byte*>(required(blob));
  const Header header = read_header(next, size);
  Container matrix = empty_container(domain_of(header, type), Rank::matrix, header.rows, header.columns);
  next += sizeof(header);
  const auto take = [&](std::size_t bytes) {
    std::uint64_t number = 0;
    std::memcpy(&number, std::exchange(next, next + bytes), bytes);
    return number;
  };
  std::vector<Index> rows;
  for (std::uint64_t k = 0; k < header.occupied_rows; ++k) {
    const std::uint64_t row = take(8);
    const std::uint64_t length = take(8);
    require_sound(row < header.rows && length <= header.entries - rows.size() &&
                  (rows.empty() || static_cast<Index>(row) > rows.back()));
    rows.insert(rows.end(), length, static_cast<Index>(row));
  }
  require_sound(rows.size() == header.entries);
  std::vector<Index> columns;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const std::uint64_t column = take(header.column_bytes());
    require_sound(column < header.columns &&
                  (k == 0 || rows[k] != rows[k - 1] || static_cast<Index>(column) > columns.back()));
    columns.push_back(static_cast<Index>(column));
  }
  if (header.type_code == GrB_BOOL_CODE) {
    require_sound(std::all_of(next, next + header.entries, [](std::byte value) { return value <= std::byte{1}; }));
  }
  core::build(matrix.object, rows, columns, List(*matrix.domain->type, next, header.entries), nullptr);
  create(A, std::move(matrix));
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_Matrix_serializeSize(GrB_Index* size, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, static_cast<void>(*required(size) = header_of(open(A)).blob_bytes()));
}

GrB_Info GrB_Matrix_serialize(void* blob, GrB_Index* size, GrB_Matrix A) {
  RIG_ENTRY_POINT(nullptr, serialize(blob, size, open(A)));
}

GrB_Info GrB_Matrix_deserialize(GrB_Matrix* A, GrB_Type type, const void* blob, GrB_Index size) {
  RIG_ENTRY_POINT(nullptr, deserialize(A, type, blob, size));
}
