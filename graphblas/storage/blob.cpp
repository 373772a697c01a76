#include "graphblas/storage/blob.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <atomic>
#include <limits>
#include <vector>

#include "graphblas/errors.hpp"
#include "graphblas/runtime/parallel.hpp"
#include "graphblas/storage/storage.hpp"

namespace rig::detail::blob {
namespace {

/// By their numbers in a blob. Up to float64 these are the GrB_Type_Codes, and version 1 has no others.
constexpr std::array kStoredTypes{TypeCode::user,        TypeCode::boolean,    TypeCode::int8,    TypeCode::uint8,
                                  TypeCode::int16,       TypeCode::uint16,     TypeCode::int32,   TypeCode::uint32,
                                  TypeCode::int64,       TypeCode::uint64,     TypeCode::float32, TypeCode::float64,
                                  TypeCode::complex32,   TypeCode::complex64,  TypeCode::float16, TypeCode::bfloat16,
                                  TypeCode::float8_e4m3, TypeCode::float8_e5m2};
static_assert(kStoredTypes.size() == static_cast<std::size_t>(TypeCode::user) + 1);

constexpr Offset kChecksumBlock = 1 << 20;
constexpr Offset kColumnsPerTask = 1 << 16;

class Parser {
 public:
  Parser(std::string_view bytes, const std::string& source) : bytes_(bytes), source_(source) {}

  [[nodiscard]] Parts parts() const {
    const Header header = read_header();
    const std::size_t summed = header.blob_bytes() - sizeof(Checksum);
    require(item_at<Checksum>(bytes_.substr(summed), 0) == checksum(bytes_.substr(0, summed)),
            "the checksum does not match");
    std::string_view rest = bytes_.substr(header.own_bytes());
    const auto take = [&](std::size_t count) { return std::exchange(rest, rest.substr(count)).substr(0, count); };
    const Parts parts{.header = header,
                      .shape = checked_shape(header),
                      .code = checked_type(header),
                      .type_name = take(header.type_name_bytes),
                      .annex = take(header.annex_bytes),
                      .keys = take(header.keys * sizeof(Index)),
                      .runs = take(header.runs * sizeof(Run)),
                      .columns = take(header.listed_columns() * header.column_bytes()),
                      .values = take(header.listed_values() * header.value_bytes)};
    check_keys(parts);
    if (header.has(Header::kFull)) check_full(header);
    else if (header.column_bytes() == 4) check_positions<std::uint32_t>(parts);
    else check_positions<std::uint64_t>(parts);
    if (parts.code == TypeCode::boolean) {
      unsigned char bits = 0;
      for (const char value : parts.values) bits |= static_cast<unsigned char>(value);
      require(bits <= 1, "a bool is neither 0 nor 1");
    }
    return parts;
  }

 private:
  void require(bool sound, const char* cause) const {
    if (!sound) fail_damaged(source_, cause);
  }

  [[nodiscard]] Header read_header() const {
    if (!bytes_.starts_with(kMagic)) throw ParseError(fmt::format("{}: it is not in rigblas's binary format", source_));
    Header header{};
    const auto read = [&](std::size_t count) {
      if (bytes_.size() < count) throw ParseError(fmt::format("{}: it is cut short, within its header", source_));
      std::memcpy(&header, bytes_.data(), count);
    };
    read(offsetof(Header, type_number));
    if (header.version == 0 || header.version > kLatestVersion) {
      throw ParseError(
          fmt::format("{}: it is damaged, or from a later release: it has version {}, and this reads 1 to {}", source_,
                      header.version, kLatestVersion));
    }
    read(header.own_bytes());
    if (header.blob_bytes() > bytes_.size()) {
      throw ParseError(fmt::format("{}: it is cut short or damaged: it has {} bytes, but its header calls for {}",
                                   source_, bytes_.size(), header.blob_bytes()));
    }
    return header;
  }

  [[nodiscard]] Shape checked_shape(const Header& header) const {
    require(header.flags <= (Header::kVector | Header::kIso | Header::kFull), "it has an unknown flag");
    require(std::max(header.rows, header.columns) <= kMaxDimension, "a dimension is above 2^60");
    require(!header.has(Header::kVector) || header.rows == 1, "a vector has other than one row");
    return {header.has(Header::kVector) ? Rank::vector : Rank::matrix, static_cast<Index>(header.rows),
            static_cast<Index>(header.columns)};
  }

  [[nodiscard]] TypeCode checked_type(const Header& header) const {
    require(header.type_number <= type_number(header.version == 1 ? TypeCode::float64 : kStoredTypes.back()),
            "the type is unknown");
    const TypeCode code = kStoredTypes.at(header.type_number);
    require(code == TypeCode::user
                ? header.value_bytes > 0 && header.value_bytes <= std::numeric_limits<int>::max()
                : header.value_bytes == visit_number_type(code, [](auto zero) { return sizeof(zero); }),
            "the size of a value does not fit the type");
    return code;
  }

  void check_keys(const Parts& parts) const {
    require(std::max(parts.header.keys, parts.header.runs) <= kMaxExtent, "2^31 or more rows or columns are in use");
    for (std::uint64_t k = 0, least = 0; k < parts.header.keys; ++k) {
      const auto key = item_at<std::uint64_t>(parts.keys, k);
      require(key >= least && key < parts.header.columns, "a listed column is out of order, or outside the shape");
      least = key + 1;
    }
  }

  void check_full(const Header& header) const {
    require(header.runs == 0 && header.keys == 0 && std::max(header.rows, header.columns) <= kMaxExtent &&
                header.entries == header.rows * header.columns,
            "the entries do not fill the shape");
  }

  /// The columns rise within each row if they fail to rise only where a row begins. Counting such places needs no
  /// search for a task's first row, and no branch.
  template <class Stored>
  void check_positions(const Parts& parts) const {
    const Header& header = parts.header;
    const auto column = [list = parts.columns](std::uint64_t k) { return item_at<Stored>(list, k); };
    std::uint64_t start = 0;
    Offset falls_between_rows = 0;
    for (std::uint64_t k = 0, least_row = 0; k < header.runs; ++k) {
      const auto [row, length] = item_at<Run>(parts.runs, k);
      require(row >= least_row && row < header.rows, "a row is out of order, or outside the shape");
      require(length > 0 && length <= header.entries - start, "the rows' lengths do not add up");
      falls_between_rows += start > 0 && column(start) <= column(start - 1) ? 1 : 0;
      least_row = row + 1;
      start += length;
      require(column(start - 1) < (header.keys > 0 ? header.keys : header.columns), "a column is outside the shape");
    }
    require(start == header.entries, "the rows' lengths do not add up");
    std::atomic<Offset> falls = 0;
    parallel_for(static_cast<Offset>(header.entries) - 1, kColumnsPerTask, [&](Offset begin, Offset end) {
      Offset found = 0;
      for (Offset k = begin; k < end; ++k) found += column(k + 1) <= column(k) ? 1 : 0;
      falls += found;
    });
    require(falls == falls_between_rows, "the columns of a row do not rise");
  }

  std::string_view bytes_;
  const std::string& source_;
};

}  // namespace

std::uint64_t Header::blob_bytes() const {
  std::uint64_t total = own_bytes() + sizeof(Checksum);
  const auto add = [&](std::uint64_t count, std::uint64_t each) {
    std::uint64_t bytes = 0;
    return !__builtin_mul_overflow(count, each, &bytes) && !__builtin_add_overflow(total, bytes, &total);
  };
  const bool fits = add(type_name_bytes, 1) && add(annex_bytes, 1) && add(keys, sizeof(Index)) &&
                    add(runs, sizeof(Run)) && add(listed_columns(), column_bytes()) &&
                    add(listed_values(), value_bytes);
  return fits ? total : std::numeric_limits<std::uint64_t>::max();
}

std::uint32_t type_number(TypeCode code) {
  return static_cast<std::uint32_t>(std::ranges::find(kStoredTypes, code) - kStoredTypes.begin());
}

Checksum checksum(std::string_view bytes, Checksum before) {
  const auto block = [&](Offset k) { return bytes.substr(k * kChecksumBlock, kChecksumBlock); };
  std::vector<uLong> sums(divide_up(std::ssize(bytes), kChecksumBlock));
  parallel_for(std::ssize(sums), 1, [&](Offset begin, Offset end) {
    for (Offset k = begin; k < end; ++k)
      sums[k] = crc32_z(0, reinterpret_cast<const Bytef*>(block(k).data()), block(k).size());
  });
  uLong sum = before;
  for (Offset k = 0; k < std::ssize(sums); ++k) sum = crc32_combine(sum, sums[k], std::ssize(block(k)));
  return static_cast<Checksum>(sum);
}

Parts parse(std::string_view bytes, const std::string& source) { return Parser(bytes, source).parts(); }

void fail_damaged(const std::string& source, std::string_view cause) {
  throw ParseError(fmt::format("{}: it is damaged: {}", source, cause));
}

}  // namespace rig::detail::blob
