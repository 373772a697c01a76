// The arguments of the product and reduction kernels, which the host fills in and both back ends read.
#pragma once

#include <algorithm>

#include "kernels/views.hpp"
#include "semirings/binary.hpp"
#include "semirings/call.hpp"

namespace rig::detail {

struct OperandView {
  StructureView structure;
  ValuesView values;
};

template <class Add, class T = typename Add::Value, class Op = typename Add::Operator>
inline constexpr bool has_native_atomic =
    sizeof(T) >= 4 &&
    ((std::is_same_v<Op, Plus<T>> && std::is_floating_point_v<T>) ||
     (is_integer<T> && (std::is_same_v<Op, Plus<T>> || std::is_same_v<Op, Min<T>> || std::is_same_v<Op, Max<T>>)));

/// The true indices of a term, loaded only for a multiply that reads them.
template <class Semiring>
Position position_of(const AxisView& rows, const AxisView& inner, const AxisView& columns, Position stored) {
  if constexpr (Semiring::positional) {
    return {rows.index_of(stored.row), inner.index_of(stored.inner), columns.index_of(stored.column)};
  } else {
    return {};
  }
}

/// y = A x by rows, for a dense x.
struct PullArgs {
  OperandView matrix;
  ValuesView x;
  const Word* x_present;
  const Word* mask;  // One bit a row, or null.
  bool complement;
  void* y;
  Word* y_present;  // Null where the host knows it: exactly the non-empty rows.
  Offset slots;     // Of the matrix.

  int lanes_per_row = 0;      // csr::rows: a power of two up to 32.
  int group_entries = 0;      // csr::rows: how much of a row those lanes take before the whole warp finishes it.
  ValuesView onto;            // If it has data, a full vector that the product is added to. Not for the CPU.
  bool zeroes_empty = false;  // Whether a row without a sum is written as zero. Likewise.
  bool* strays = nullptr;   // Wide tiles only: if given, columns are checked on the way, and this is set at a bad one.
  Column first_column = 0;  // For that check.

  [[nodiscard]] bool allows(Offset row) const { return mask == nullptr || has_bit(mask, row) != complement; }
  template <class Semiring>
  [[nodiscard]] Position position(Offset row, Offset column) const {
    return position_of<Semiring>(matrix.structure.rows, matrix.structure.columns, {}, {row, column, 0});
  }
};

/// What an SpMV kernel may assume. Plain operands are a sparse matrix without zombies and a full vector, neither of
/// them iso. Leaving out the checks for the other cases shortens the inner loop.
struct PlainOperands : Builtin {};
/// Plain ones, which tiles load with neighbouring lanes on neighbouring slots.
struct StripedOperands : Builtin {};
struct AnyOperands : Builtin {};

inline constexpr int kColumnSumItems = 4;

struct ColumnSumsArgs {
  OperandView matrix;
  Offset slots;
  void* sums;   // Room for 8 bytes a column.
  Word* noted;  // A bit for each, all clear.
  void* out;

  /// A column has fewer than 2^this terms.
  [[nodiscard]] int row_bits() const {
    return kWordBits - std::countl_zero(static_cast<Word>(matrix.structure.rows.extent));
  }
};

inline constexpr int kLineBytes = 128;

/// The shared memory to which a warp of streamed::rows copies its columns: whole lines, with room for a ragged start.
constexpr int streamed_bytes(int longest_row) {
  return (32 * longest_row * int{sizeof(Column)} + 16 + kLineBytes - 1) / kLineBytes * kLineBytes;
}

/// Runs of consecutive slots, which number the edges that leave a frontier.
struct RunsView {
  Offset count;
  const Offset* starts;  // Each run's first slot.
  const Offset* before;  // count + 1 running totals of the runs' lengths.

  [[nodiscard]] Offset total() const { return before[count]; }
  [[nodiscard]] Offset slot(Offset run, Offset edge) const { return starts[run] + edge - before[run]; }
};

/// Edges by slot.
struct EdgesView {
  const Column* targets;  // Indices in y, rising within a run.
  const Word* alive;      // Optional.
  ValuesView values;
};

/// A number. It is no plain byte, since a store to one of those could change any variable of a loop.
enum class TermCount : std::uint8_t {};

/// y = A x by the columns of A that a sparse x names. Each entry of x has a run of stored edges and, after all those,
/// it may have a run of pending ones.
struct PushArgs {
  RunsView runs;
  Offset entries;
  const Column* frontier;
  ValuesView x;
  EdgesView stored;
  EdgesView pending;
  AxisView outer;
  AxisView inner;
  MaskView mask;

  Word* claimed;    // By target. Clear on entry.
  ValuesView sums;  // By target. Uninitialised on entry.
  Column* found;    // The targets claimed, in any order.
  Offset* found_count;
  Word* deferred;     // CUDA: by edge, those that came second to their target.
  Offset part_width;  // CPU: each part owns this many targets, as much of `found`, and one `found_count`.
  TermCount* terms;   // CPU: by target, for ScatteredSums.

  [[nodiscard]] Offset entry_of(Offset run) const { return run < entries ? run : run - entries; }
  [[nodiscard]] EdgesView edges_of(Offset run) const { return run < entries ? stored : pending; }
  [[nodiscard]] bool admits(const EdgesView& edges, Offset slot) const {
    return has_bit(edges.alive, slot) && mask.allows({0, edges.targets[slot]});
  }
  template <class Semiring>
  [[nodiscard]] Position position(Offset target, Offset entry) const {
    return position_of<Semiring>(outer, inner, {}, {target, frontier[entry], 0});
  }
};

/// One edge of a push, found by its number.
struct PushEdge {
  Offset entry;
  EdgesView edges;
  Offset slot;
  Column target;

  static PushEdge numbered(const PushArgs& args, Offset number) {
    const Offset run = segment_of(args.runs.before, args.runs.count, number);
    const Offset slot = args.runs.slot(run, number);
    return {args.entry_of(run), args.edges_of(run), slot, args.edges_of(run).targets[slot]};
  }
};

/// The kinds of dot product, by the lengths of the two rows.
enum class Bucket : std::uint8_t { empty, short_pair, lopsided, long_pair, staged, dense_right, dense_left };
inline constexpr int kBucketCount = 7;

/// The threads in a block of staged::shared_rows, and the mask entries that it takes.
inline constexpr int kStagedThreads = 128;
inline constexpr int kStagedEntries = 512;

struct BucketLimits {
  Offset short_total;      // Up to this many entries in both rows, one thread merges them.
  Offset lopsided_ratio;   // A row this many times longer than the other is searched, not read.
  Offset staged_partners;  // A row of A is staged if its mask row has this many entries...
  Offset staged_length;    // ...and it has this many itself.
  int window_bits;         // Columns of a staged row that get an exact bitmap. A power of two, at most 2^16.
  int filter_bits;         // Size of the hashed bitmap for its other columns. A power of two.

  /// The shared memory of staged::shared_rows: both bitmaps, and a 16-bit position for each word of the window.
  [[nodiscard]] constexpr int staged_bytes() const { return (window_bits + filter_bits) / 8 + window_bits / 16; }

  /// The window lies at the end of a staged row that has more of its entries: in a graph ordered by degree, that is
  /// where the hubs are.
  [[nodiscard]] bool window_at_top(const Column* columns, Offset length) const {
    return columns[length - 1] - columns[length / 2] < window_bits;
  }

  /// From the lengths of the two rows, and of the mask's.
  [[nodiscard]] Bucket bucket(Offset left, Offset right, Offset partners, bool left_dense, bool right_dense) const {
    if (left == 0 || right == 0) return Bucket::empty;
    if (right_dense) return Bucket::dense_right;
    if (left_dense) return Bucket::dense_left;

    // Staging reads the left row once for each block of partners, and then every right row in full. That is so much
    // cheaper than merging that it beats bisection for this much longer.
    constexpr Offset kPatience = 4;
    if (partners >= staged_partners && left >= staged_length && right <= kPatience * lopsided_ratio * left &&
        left <= std::min<Offset>(partners, kStagedEntries) * right) {
      return Bucket::staged;
    }
    if (left + right <= short_total) return Bucket::short_pair;
    return std::max(left, right) >= lopsided_ratio * std::min(left, right) ? Bucket::lopsided : Bucket::long_pair;
  }
};

/// T(i,j) = A(i,:) . Bt(j,:) at each slot of a sparse mask.
struct DotArgs {
  StructureView mask;
  Offset slots;
  OperandView left;
  OperandView right;
  void* values;
  Word* alive;  // CUDA: clear on entry.
  Bucket* buckets = nullptr;
  BucketLimits limits;
  bool summed;  // Only the sum of T matters: `values` has one partial sum for each word of `alive`, if that is not 0.

  /// For the word's one owner.
  template <class Add>
  void add_to_word(const Add& add, Offset word, const typename Add::Value& term) const {
    auto& sum = static_cast<typename Add::Value*>(values)[word];
    sum = alive[word] == 0 ? term : add(sum, term);
    alive[word] = 1;
  }
  template <class Semiring>
  [[nodiscard]] Position position(Cell cell, Offset inner) const {
    return position_of<Semiring>(mask.rows, left.structure.columns, mask.columns, {cell.row, inner, cell.column});
  }
};

/// One pass of a reduction: each chunk of the input gives one sum, or none.
struct ReduceArgs {
  ValuesView values;
  const Word* present;  // A bit a value, or null.
  const Word* exists;   // A word a value, as an earlier pass wrote them, or null.
  Offset count;
  Offset chunk;
  void* sums;
  Word* sum_exists;

  [[nodiscard]] bool has(Offset k) const { return exists == nullptr ? has_bit(present, k) : exists[k] != 0; }
  [[nodiscard]] Offset end_of(Offset part) const { return (part + 1) * chunk < count ? (part + 1) * chunk : count; }
};

}  // namespace rig::detail
