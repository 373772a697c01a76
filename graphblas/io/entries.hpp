// The rows of a file, parsed in parallel into lists of entries.
#pragma once

#include <algorithm>
#include <functional>

#include "graphblas/io/numbers.hpp"
#include "graphblas/io/read_options.hpp"
#include "graphblas/io/text.hpp"

namespace rig::detail::io {

/// Enough about some values to choose a type for them.
struct ValueRange {
  bool integers = true;
  bool negative = false;
  std::uint64_t largest = 0;       // No finite magnitude below 2^64 is greater.
  std::uint64_t integer_bits = 0;  // The union of the integers' magnitudes.

  void include(const ValueRange& other) {
    *this = {integers && other.integers, negative || other.negative, std::max(largest, other.largest),
             integer_bits | other.integer_bits};
  }
};

/// The rows, or the columns, of a file's entries. Each takes 4 bytes, unless some index needs more.
class Ends {
 public:
  Ends() = default;
  Ends(Offset count, bool wide) : wide_(wide), bytes_(count * width()) {}

  static bool fits_narrow(Index index) { return static_cast<std::uint64_t>(index) >> 32 == 0; }

  Index operator[](Offset k) const { return wide_ ? bytes_.as<Index>()[k] : bytes_.as<std::uint32_t>()[k]; }
  void set(Offset k, Index index) {
    if (wide_) bytes_.as<Index>()[k] = index;
    else bytes_.as<std::uint32_t>()[k] = static_cast<std::uint32_t>(index);
  }

  [[nodiscard]] bool wide() const { return wide_; }
  [[nodiscard]] std::size_t width() const { return wide_ ? sizeof(Index) : sizeof(std::uint32_t); }
  [[nodiscard]] Offset size() const { return static_cast<Offset>(bytes_.size() / width()); }
  Bytes& bytes() { return bytes_; }

 private:
  bool wide_ = false;
  Bytes bytes_;
};

/// In the order of the file, each mirrored entry after its original.
struct Entries {
  Offset count = 0;
  Ends rows;
  Ends columns;
  Bytes values;
  std::optional<ValueType> type;  // None if no values are kept.
  ValueRange range;

  /// Makes room for any index.
  void widen();
};

/// What a reader makes of a file. The entries are this rank's, and the rest is the same on all.
struct Parsed {
  Index rows = 0;
  Index columns = 0;
  Entries entries;
  bool symmetric = false;
  bool counts_repeats = false;  // There are no values, and a position listed n times holds n.
  experimental::FileSummary summary;
};

/// Whole lines that one thread parses.
struct Chunk {
  Lines lines;
  Offset first_row;  // How many rows come before it.
  Offset rows;
};

/// Cuts up this rank's lines after the cursor, and counts the rows in each part. There is at least one chunk.
std::vector<Chunk> cut_into_chunks(const Lines& above, std::string_view comments);

inline Offset rows_in(const std::vector<Chunk>& chunks) { return chunks.back().first_row + chunks.back().rows; }

/// The same lines as one chunk.
Chunk joined(const std::vector<Chunk>& chunks);

/// The same chunks, in which a line counts as rows_of(line) rows.
std::vector<Chunk> recounted(std::vector<Chunk> chunks, const std::function<Offset(std::string_view)>& rows_of);

/// Makes parse_chunks begin again.
struct NeedsWideEnds {};

/// Takes the entries of one chunk.
class Sink {
 public:
  Sink(Entries& entries, Offset first) : entries_(entries), next_(first) {}

  void add(Index row, Index column) {
    if (!Ends::fits_narrow(row | column) && !entries_.rows.wide()) throw NeedsWideEnds{};
    entries_.rows.set(next_, row);
    entries_.columns.set(next_++, column);
  }

  /// Returns false if the type cannot hold the value.
  [[nodiscard]] bool add(Index row, Index column, const Literal& real, const Literal& imaginary = {}) {
    add(row, column);
    if (!entries_.type) return true;
    range_.integers &= real.kind == Literal::Kind::integer;
    range_.integer_bits |= real.integer;
    range_.negative |= real.negative && !real.is_zero();
    const std::uint64_t magnitude = real.integer + saturate<std::uint64_t>(real.floating);
    range_.largest = std::max(range_.largest, magnitude);
    return entries_.type->store(entries_.values.data() + (next_ - 1) * entries_.type->size, real, imaginary);
  }

  [[nodiscard]] bool single() const { return entries_.type && entries_.type->single; }
  [[nodiscard]] const char* type_name() const { return entries_.type->name; }
  [[nodiscard]] Offset end() const { return next_; }
  [[nodiscard]] const ValueRange& range() const { return range_; }

 private:
  Entries& entries_;
  Offset next_;
  ValueRange range_;
};

/// Calls parse(k, sink) for each chunk k, in parallel. It may add up to `per_row` entries for each of the chunk's rows.
/// All may be parsed a second time. Of several exceptions, the earliest chunk's is passed on.
Entries parse_chunks(const std::vector<Chunk>& chunks, int per_row, std::optional<TypeCode> type,
                     const std::function<void(std::size_t, Sink&)>& parse);

/// Puts after each entry that is off the diagonal its mirror image; but one with a value gets none if its reverse is
/// listed too. Returns whether the result is sure to be symmetric.
[[nodiscard]] bool mirror(Entries& entries, const Team& team);

}  // namespace rig::detail::io
