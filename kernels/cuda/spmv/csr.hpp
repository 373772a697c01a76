// SpMV (pull): y(i) = A(i,:) . x, for a dense x. Every output has one writer at a time, so any monoid works.
// A and X are the types that the operands are stored as. Rows that the mask forbids are not read.
// Form is PlainOperands, AnyOperands or, for `tiles`, BorrowedOperands.
#pragma once

#include <algorithm>

#include "kernels/cuda/warp.hpp"
#include "kernels/product_args.hpp"

namespace rig::detail::spmv::csr {

template <class Form>
inline constexpr bool is_plain = !std::is_same_v<Form, AnyOperands>;
template <class Form>
inline constexpr bool is_borrowed = std::is_same_v<Form, BorrowedOperands>;

template <class Semiring, class Form>
bool needs_columns(const PullArgs& args) {
  return Semiring::positional || !std::is_same_v<typename Semiring::Right, Ignored> ||
         (!is_plain<Form> && args.x_present != nullptr);
}

/// Loads x at the columns whose bits are set in `live`, and returns the bits of those that x has.
/// Unless the operands are borrowed, the other columns must be in range too.
template <class X, class Form, class Right, int kCount>
Word gather(Right (&x)[kCount], const Column (&columns)[kCount], Word live, const PullArgs& args) {
  if (!is_plain<Form> && args.x_present != nullptr) {
    Word present = 0;
    RIG_UNROLL
    for (int k = 0; k < kCount; ++k) present |= (args.x_present[columns[k] >> 5] >> (columns[k] & 31) & 1U) << k;
    live &= present;
  }
  if constexpr (!std::is_same_v<Right, Ignored>) {
    const Column mask = is_plain<Form> ? -1 : static_cast<Column>(args.x.slot_mask);
    RIG_UNROLL
    for (int k = 0; k < kCount; ++k) {
      if ((is_plain<Form> && !is_borrowed<Form>) || has_bit(&live, k))
        x[k] = cast<Right>(static_cast<const X*>(args.x.data)[columns[k] & mask]);
    }
  }
  return live;
}

inline constexpr int kInFlight = 4;

/// The first `length` entries of a row.
struct RowPart {
  Offset row;
  Offset begin;
  int length;
};

/// Adds the terms at first, first + stride, ... : kInFlight of them, all loaded before any is used. Past the end of a
/// row its last entry is loaded again, which is cheaper than a branch.
template <class Semiring, class A, class X, class Form>
void add_batch(Sum<typename Semiring::Result>& sum, const Semiring& semiring, const PullArgs& args, RowPart part,
               int first, int stride) {
  const StructureView& matrix = args.matrix.structure;
  const bool reads_columns = needs_columns<Semiring, Form>(args) && (is_plain<Form> || !matrix.dense());
  const Column mask = is_plain<Form> ? -1 : static_cast<Column>(args.matrix.values.slot_mask);
  const A* values = static_cast<const A*>(args.matrix.values.data) + (part.begin & Offset{mask});
  Column columns[kInFlight] = {};
  A a[kInFlight] = {};
  typename Semiring::Right x[kInFlight] = {};
  Word live = 0;
  RIG_UNROLL
  for (int k = 0; k < kInFlight; ++k) {
    const int entry = std::min(first + k * stride, part.length - 1);
    columns[k] = reads_columns ? load_once(matrix.indices + part.begin + entry) : entry;
    if constexpr (!std::is_same_v<A, Ignored>) a[k] = load_once(values + (entry & mask));
    live |= first + k * stride < part.length ? bit_of(k) : 0;
  }
  if (!is_plain<Form> && matrix.present != nullptr) {
    RIG_UNROLL
    for (int k = 0; k < kInFlight; ++k) {
      if (has_bit(&live, k) && !matrix.has(part.begin + first + Offset{k} * stride)) live &= ~bit_of(k);
    }
  }
  live = gather<X, Form>(x, columns, live, args);
  RIG_UNROLL
  for (int k = 0; k < kInFlight; ++k) {
    if (!has_bit(&live, k)) continue;
    sum.include(semiring.add, semiring.term(cast<typename Semiring::Left>(a[k]), x[k],
                                            args.position<Semiring>(part.row, columns[k])));
  }
}

/// Stores a row's whole sum, added to its value in `onto` if there is that.
template <class T, class Add>
void finish_row(const Sum<T>& sum, const Add& add, const PullArgs& args, Offset row) {
  Sum<T> total{};
  if (args.onto.data != nullptr) total = {args.onto.at<T>(row), true};
  total.include(add, sum);
  if (total.exists) static_cast<T*>(args.y)[row] = total.value;
}

// rows: for rows of similar length, and for monoids that stop early.
//
// Mapping   A warp owns 32 rows. Groups of lanes_per_row lanes take the first group_entries of each, neighbouring
//           groups neighbouring rows; the whole warp then finishes the rows that are longer and not yet final.
// Requires  A thread for each row and one more. A may be dense.
// Writes    y, and whole words of y_present.
// Repeats   Bit for bit.
template <class Semiring, class A, class X, class Form>
void rows(const Semiring& semiring, const PullArgs& args) {
  using Total = Sum<typename Semiring::Result>;
  const StructureView& matrix = args.matrix.structure;
  const Offset row = thread_in_grid();
  const Offset first_row = row - lane();
  if (first_row > matrix.rows.extent) return;
  const bool wanted = row < matrix.rows.extent && args.allows(row);
  const auto begin_of = [&](Offset k) { return is_plain<Form> ? load_once(matrix.offsets + k) : matrix.begin(k); };
  const Offset begin = wanted ? begin_of(row) : 0;
  const int length = wanted ? static_cast<int>(begin_of(row + 1) - begin) : 0;
  const int head = std::min(length, args.group_entries);

  const int lanes = args.lanes_per_row;
  const auto sum_by_group = [&](RowPart part) {
    Total sum{};
    for (int first = lane() & (lanes - 1); first < part.length && !sum.finished(semiring.add);
         first += kInFlight * lanes) {
      add_batch<Semiring, A, X, Form>(sum, semiring, args, part, first, lanes);
    }
    return sum;
  };
  Total total{};
  if (lanes == 1) {
    total = sum_by_group({row, begin, head});
  } else {
    const int lane_bits = std::countr_zero(static_cast<Word>(lanes));
    const int groups = kWarpSize >> lane_bits;
    for (int taken = 0; taken < kWarpSize; taken += groups) {
      const int owner = taken + (lane() >> lane_bits);
      const Total sum = sum_across(sum_by_group({first_row + owner, shuffle(begin, owner), shuffle(head, owner)}),
                                   semiring.add, lanes);
      const int leader = (lane() - taken) << lane_bits & (kWarpSize - 1);
      const Total mine{shuffle(sum.value, leader), (ballot(sum.exists) & bit_of(leader)) != 0};
      if (lane() >= taken) total = mine;
    }
  }

  for_each_voter(length > head && !total.finished(semiring.add), [&](int owner) {
    const RowPart part{first_row + owner, shuffle(begin, owner), shuffle(length, owner)};
    Total sum{};
    for (Offset first = args.group_entries; first < part.length && !any_finished(sum, semiring.add);
         first += Offset{kInFlight} * kWarpSize) {
      add_batch<Semiring, A, X, Form>(sum, semiring, args, part, static_cast<int>(first) + lane(), kWarpSize);
    }
    sum = sum_across(sum, semiring.add);
    if (lane() == owner) total.include(semiring.add, sum);
  });

  if (wanted) finish_row(total, semiring.add, args, row);
  if (args.y_present == nullptr) return;
  const Word present = ballot(total.exists);
  if (lane() == 0) args.y_present[word_of(row)] = present;
}

template <class T>
void deliver(const PullArgs& args, Offset row, const Sum<T>& sum) {
  if (!sum.exists) return;
  static_cast<T*>(args.y)[row] = sum.value;
  if (args.y_present != nullptr) set_bit(args.y_present, row);
}

/// The kTileItems consecutive slots of one lane.
struct LaneRun {
  Offset first;
  Word heads;          // The slots that begin a row.
  Word live;           // Those that hold an entry in a row that the mask allows.
  const Column* rows;  // rows[k] is the row that is open after k of the heads.

  LaneRun(const PullArgs& args, Offset slot) : first(std::min(slot, args.slots)) {
    const StructureView& matrix = args.matrix.structure;
    const auto bits_here = [&](const Word* words) { return words[word_of(first)] >> (first & (kWordBits - 1)); };
    live = bit_of(std::min<Offset>(kTileItems, args.slots - first)) - 1;
    heads = bits_here(matrix.row_index.heads.words) & live;
    rows = matrix.row_index.rows + matrix.row_index.heads.rank(first) - 1;
    if (matrix.present != nullptr) live &= bits_here(matrix.present);
    if (args.mask == nullptr) return;
    RIG_UNROLL
    for (int k = 0; k < kTileItems; ++k) {
      if (has_bit(&live, k) && !args.allows(row_at(k))) live &= ~bit_of(k);
    }
  }

  [[nodiscard]] Column row_at(int item) const { return rows[std::popcount(heads & (bit_of(item + 1) - 1))]; }
};

/// As load_run. A borrowed run gets wide loads only if it is whole and aligned.
template <class Form, class T>
void load_items(T (&items)[kTileItems], const T* run, Word live) {
  const bool whole = live == bit_of(kTileItems) - 1;
  if (!is_borrowed<Form> || (whole && reinterpret_cast<std::uint64_t>(run) % sizeof(Quad) == 0)) {
    load_run(items, run, live);
    return;
  }
  RIG_UNROLL
  for (int k = 0; k < kTileItems; ++k) {
    if (has_bit(&live, k)) items[k] = run[k];
  }
}

/// Gives each lane the sum of `open` from the last lane with a head, or from lane 0, up to itself.
template <class T, class Add>
Sum<T> scan_segments(Sum<T> open, const Add& add, Word head_lanes) {
  const int start = kWarpSize - 1 - std::countl_zero((head_lanes | 1U) & (lanes_below() | bit_of(lane())));
  RIG_UNROLL
  for (int distance = 1; distance < kWarpSize; distance *= 2) {
    const int source = (lane() - distance) & (kWarpSize - 1);
    const Sum<T> earlier{shuffle(open.value, source), (ballot(open.exists) & bit_of(source)) != 0};
    if (lane() - distance >= start) open.include(add, earlier);
  }
  return open;
}

// tiles: for rows of very different lengths.
//
// Mapping   A warp takes kTileEntries consecutive slots, whatever rows they are in. Each lane sums its own, and a
//           segmented scan joins the rows that cross lanes.
// Requires  A sparse, with its row index; y_present clear.
// Writes    To y, the part of each row that lies in the tile where the row begins; to carries, the other parts.
// Repeats   Bit for bit.
template <class Semiring, class A, class X, class Form>
void tiles(const Semiring& semiring, const PullArgs& args) {
  using Total = Sum<typename Semiring::Result>;
  const Offset tile = thread_in_grid() / kWarpSize;
  if (tile * kTileEntries >= args.slots) return;
  const LaneRun run(args, thread_in_grid() * kTileItems);

  Column columns[kTileItems] = {};
  A stored[kTileItems] = {};
  typename Semiring::Right x[kTileItems] = {};
  if (needs_columns<Semiring, Form>(args))
    load_items<Form>(columns, args.matrix.structure.indices + run.first, run.live);
  RIG_UNROLL
  for (int k = 0; k < kTileItems; ++k) columns[k] = has_bit(&run.live, k) ? columns[k] : 0;
  if constexpr (!std::is_same_v<A, Ignored>) {
    if (is_plain<Form> || args.matrix.values.slot_mask != 0) {
      load_items<Form>(stored, &args.matrix.values.at<A>(run.first), run.live);
    } else {
      RIG_UNROLL
      for (A& value : stored) value = args.matrix.values.at<A>(0);
    }
  }
  const Word live = gather<X, Form>(x, columns, run.live, args);

  Total leading{};  // What comes before this lane's first head.
  Total open{};
  int heads_seen = 0;
  RIG_UNROLL
  for (int k = 0; k < kTileItems; ++k) {
    if (has_bit(&run.heads, k)) {
      if (heads_seen == 0) leading = open;
      else deliver(args, run.rows[heads_seen], open);
      ++heads_seen;
      open.exists = false;
    }
    if (!has_bit(&live, k)) continue;
    const Position at = args.position<Semiring>(Semiring::positional ? run.rows[heads_seen] : 0, columns[k]);
    open.include(semiring.add, semiring.term(cast<typename Semiring::Left>(stored[k]), x[k], at));
  }

  const Word head_lanes = ballot(heads_seen > 0);
  open = scan_segments(open, semiring.add, head_lanes);
  const int previous = (lane() - 1) & (kWarpSize - 1);
  const Total incoming{shuffle(open.value, previous), (ballot(open.exists) << 1 & bit_of(lane())) != 0};
  const auto close = [&](const Total& sum, bool began_here, int heads) {
    if (began_here) {
      deliver(args, run.rows[heads], sum);
    } else {
      args.has_carry[tile] = sum.exists;
      if (sum.exists) static_cast<typename Semiring::Result*>(args.carries)[tile] = sum.value;
    }
  };
  leading.include(semiring.add, incoming);
  if (heads_seen > 0) close(leading, (head_lanes & lanes_below()) != 0, 0);
  if (lane() == kWarpSize - 1) close(open, head_lanes != 0, heads_seen);
}

// carries: adds to y what `tiles` left over.
//
// Mapping   One thread per tile. The first tile into which a row continues sums that row's carries, with the help of
//           its warp if there are many.
// Repeats   Bit for bit.
template <class Semiring>
void carries(const Semiring& semiring, const PullArgs& args) {
  using T = typename Semiring::Result;
  constexpr int kAlone = 4;
  const StructureView& matrix = args.matrix.structure;
  const Offset tile = thread_in_grid();
  const Offset slot = tile * kTileEntries;
  const Offset row = slot < args.slots ? matrix.row_of(slot) : kAbsent;
  const bool leads = row != kAbsent && divide_up(matrix.begin(row) + 1, kTileEntries) == tile;
  const Offset end = leads ? divide_up(matrix.end(row), kTileEntries) : tile;
  const auto sum_of = [&](Offset first, Offset last, int stride) {
    Sum<T> sum{};
    for (Offset k = first; k < last; k += stride) {
      if (args.has_carry[k]) sum.include(semiring.add, static_cast<const T*>(args.carries)[k]);
    }
    return sum;
  };

  Sum<T> total = sum_of(tile, std::min(end, tile + kAlone), 1);
  for_each_voter(end > tile + kAlone, [&](int owner) {
    const Sum<T> rest = sum_across(sum_of(tile + owner + kAlone, shuffle(end, owner), kWarpSize), semiring.add);
    if (lane() == owner) total.include(semiring.add, rest);
  });
  if (!total.exists) return;
  if (has_bit(args.y_present, row)) total.include(semiring.add, static_cast<const T*>(args.y)[row]);
  deliver(args, row, total);
}

}  // namespace rig::detail::spmv::csr
