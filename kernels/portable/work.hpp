// Counts the work of a masked product by dot products and by saxpy, from the lengths of the rows that each would read.
//
// A method deals units of work (mask entries, or rows) out to workers: threads on the CPU, warps on a GPU. Here each
// unit's price is added to the load of one worker, in turn, so the greatest load is about the time that it would take.
// Prices are whole numbers, which makes the loads the same on every run.
#pragma once

#include <algorithm>

#include "kernels/product_args.hpp"

namespace rig::detail::work {

/// A worker's time, in tenths of a nanosecond.
struct Prices {
  Offset lane_bits;  // A worker has 2 to this power lanes.

  Offset mask_entry;    // Dot: any entry of the mask,
  Offset shared_entry;  // and on top of that, one that all lanes work on
  Offset staged_entry;  // or one in the staged bucket.
  Offset short_step;    // One entry of a row: merged by one lane,
  Offset long_step;     // merged by all, for each of them,
  Offset staged_step;   // streamed past a staged row,
  Offset look_up;       // or looked up in a dense row, for each lane.
  Offset cache_line;    // Of a dense row, which each mask entry has another of.
  Offset probe;         // One step of a bisection: for each lane,
  Offset filter_probe;  // or for a streamed entry that passes the filter.

  Offset mask_row;    // Saxpy: a row of the mask that has entries, or a part of one,
  Offset slot;        // an entry of it,
  Offset left_entry;  // an entry of A in that row, for each part,
  Offset cut_probe;   // one step of finding a part's columns in a row of B,
  Offset product;     // and a product.
};

/// So that no sum of prices overflows.
inline constexpr Offset kDearest = Offset{1} << 29;

inline Offset log_of(Offset length) { return kWordBits - std::countl_zero(static_cast<Word>(length)); }

struct Loads {
  Offset* of_worker;
  Offset workers;
  Offset spacing;
  Offset weight;  // The chunks that each counted one stands for.

  void add(Offset unit, Offset price) const {
    if (price > 0)
      std::atomic_ref<Offset>(of_worker[unit % workers * spacing]).fetch_add(weight * price, std::memory_order_relaxed);
  }
};

/// Raises `greatest` to the greatest of one group of loads.
inline void keep_greatest(Offset group, Loads loads, Offset* greatest) {
  Offset own = 0;
  for (Offset worker = group * kWordBits; worker < std::min((group + 1) * kWordBits, loads.workers); ++worker)
    own = std::max(own, loads.of_worker[worker * loads.spacing]);
  const std::atomic_ref<Offset> shared(*greatest);
  for (Offset seen = 0; seen < own && !shared.compare_exchange_weak(seen, own, std::memory_order_relaxed);) {
  }
}

/// The lengths of B's rows or columns: exact, from a structure, or else estimated from a sample of its entries.
struct Lengths {
  StructureView exact;
  const Word* sampled;

  static constexpr Offset kSample = 16;
  [[nodiscard]] Offset of(Offset line) const {
    return sampled == nullptr ? exact.end(line) - exact.begin(line) : std::max<Offset>(kSample * sampled[line], 1);
  }
};

/// One member of a group of `size`. Which one varies, so as not to fall in step with the rows.
inline Offset one_of_group(Offset group, Offset size) {
  const Word scrambled = static_cast<Word>(group) * 0x9e3779b1U;
  return group * size + (static_cast<Offset>((scrambled ^ scrambled >> 15U) * 0x85ebca6bU) * size >> kWordBits);
}

/// Counts one of each kSample entries for its column.
inline void sample_column(Offset group, const Column* columns, Offset slots, Word* counts) {
  const Offset slot = one_of_group(group, Lengths::kSample);
  if (slot < slots) std::atomic_ref<Word>(counts[columns[slot]]).fetch_add(1, std::memory_order_relaxed);
}

/// Calls visit(row, first slot, end) for the pieces of rows that make up one chunk of a sparse structure's slots.
template <class Visit>
void for_each_piece(const StructureView& structure, Offset chunk, Offset chunk_slots, const Visit& visit) {
  constexpr Offset kNearRows = 16;
  const Offset end = std::min((chunk + 1) * chunk_slots, structure.offsets[structure.rows.extent]);
  for (Offset slot = chunk * chunk_slots, row = -1; slot < end;) {
    const bool near = row >= 0 && structure.offsets[std::min(row + kNearRows, structure.rows.extent)] > slot;
    if (!near) row = structure.row_of(slot);
    while (structure.offsets[row + 1] <= slot) ++row;
    const Offset piece_end = std::min(end, structure.offsets[row + 1]);
    visit(row, slot, piece_end);
    slot = piece_end;
  }
}

struct DotModel {
  Prices prices;
  BucketLimits limits;
  bool left_dense;
  bool right_dense;
  bool stops_early;  // A sum is likely to be final at its first term.
  Offset inner;      // The dimension that a sum runs over.
  float meeting;     // The chance that an entry of A and one of B have the same place in it. Hubs raise it.

  /// The entries of a staged row that go to its filter.
  [[nodiscard]] Offset outside_window(const Column* columns, Offset length) const {
    const auto before = [&](Offset limit) {
      return partition_point(0, length, [&](Offset k) { return columns[k] < limit; });
    };
    return limits.window_at_top(columns, length) ? before(Offset{columns[length - 1]} - limits.window_bits + 1)
                                                 : length - before(Offset{columns[0]} + limits.window_bits);
  }

  /// The share of a streamed row's entries that cost a bisection of the staged one. They lie outside the window as
  /// often as its own do, and there they pass the filter by accident or because they match.
  [[nodiscard]] float bisected(Offset staged, Offset outside) const {
    const float passing = static_cast<float>(outside) * (1 / static_cast<float>(limits.filter_bits) + meeting);
    return static_cast<float>(outside) / static_cast<float>(staged) * std::min(passing, 1.0F);
  }

  [[nodiscard]] Offset streaming(Offset staged, Offset outside, Offset streamed) const {
    const auto bisecting = static_cast<float>(streamed * log_of(staged) * prices.filter_probe);
    return streamed * prices.staged_step + static_cast<Offset>(bisected(staged, outside) * bisecting);
  }

  [[nodiscard]] Bucket bucket(Offset left, Offset right, Offset partners) const {
    return limits.bucket(left, right, partners, left_dense, right_dense);
  }

  /// The terms of a sum that stops early, if the two rows have their columns at random. Otherwise 0.
  [[nodiscard]] Offset expected_terms(Offset left, Offset right) const {
    return stops_early ? left * right / inner : 0;
  }

  /// A sum with more `terms` than lanes stops that much sooner. `outside` is outside_window, for a staged row.
  [[nodiscard]] Offset price(Bucket bucket, Offset left, Offset right, Offset terms = 0, Offset outside = 0) const {
    const Offset lanes = Offset{1} << prices.lane_bits;
    const auto rounds = [&](Offset items) { return (items + lanes - 1) >> prices.lane_bits; };
    const auto until_final = [&](Offset whole, Offset side_by_side) {
      return terms > side_by_side ? whole / (terms / side_by_side) : whole;
    };
    const auto shared = [&](Offset whole) { return prices.shared_entry + until_final(whole, lanes); };
    const auto lines_met = [&](Offset items) { return std::min(items, inner / 16); };
    Offset price = 0;
    switch (bucket) {
      case Bucket::empty: break;
      case Bucket::short_pair: price = until_final((left + right) * prices.short_step, 1); break;
      case Bucket::lopsided:
        price = shared(rounds(std::min(left, right)) * log_of(std::max(left, right)) * prices.probe);
        if (std::min(left, right) == 1) price >>= prices.lane_bits / 2;  // Lanes take these side by side.
        break;
      case Bucket::long_pair: price = shared(rounds(left + right) * prices.long_step); break;
      case Bucket::staged: price = prices.staged_entry + until_final(streaming(left, outside, right), lanes); break;
      case Bucket::dense_right:
        price = shared(rounds(left) * prices.look_up + lines_met(left) * prices.cache_line);
        break;
      case Bucket::dense_left: price = shared(rounds(right) * prices.look_up); break;
    }
    return std::min(prices.mask_entry + price, kDearest);
  }
};

/// B as it is at hand.
struct RightView {
  StructureView structure;
  bool by_columns;
};

/// Whether a dot product meets a term about as soon as is expected. In a bipartite graph, say, it never does.
inline bool has_early_term(const StructureView& left, const RightView& right, Cell cell, Offset expected_terms) {
  constexpr Offset kPatience = 8;
  constexpr Offset kMostSteps = 128;
  const Offset first = left.begin(cell.row);
  const Offset length = left.end(cell.row) - first;
  const Offset patience = std::min(kPatience * divide_up(length, expected_terms), kMostSteps);
  const Offset steps = std::min(length, patience);
  for (Offset slot = first; slot < first + steps; ++slot) {
    const Offset k = left.column_of(slot, cell.row);
    if (left.has(slot) &&
        right.structure.find(right.by_columns ? Cell{cell.column, k} : Cell{k, cell.column}) != kAbsent)
      return true;
  }
  return false;
}

/// In the staged bucket the warps of a block share its mask entries evenly.
inline constexpr Offset kStagedWarps = kStagedThreads / kWordBits;
inline constexpr Offset kStagedUnit = kStagedEntries / kStagedWarps;

/// A unit is `unit_slots` entries of the mask, a multiple of `chunk_slots`. The first sum of a chunk that should stop
/// early is tried, and speaks for the others.
inline void count_dot(Offset chunk, Offset chunk_slots, Offset unit_slots, const StructureView& mask,
                      const StructureView& left, const RightView& right, const Lengths& columns, const DotModel& model,
                      Loads loads) {
  Offset staged = 0;
  Offset others = 0;
  bool tried = false;
  bool stops = false;
  for_each_piece(mask, chunk, chunk_slots, [&](Offset row, Offset first, Offset end) {
    const Offset length = left.end(row) - left.begin(row);
    const Offset partners = mask.end(row) - mask.begin(row);
    Offset outside = kAbsent;
    for (Offset slot = first; slot < end; ++slot) {
      const Offset other = columns.of(mask.indices[slot]);
      const Offset terms = model.expected_terms(length, other);
      if (terms > 1 && !tried) {
        tried = true;
        stops = has_early_term(left, right, {row, mask.indices[slot]}, terms);
      }
      const Bucket bucket = model.bucket(length, other, partners);
      if (bucket == Bucket::staged && outside == kAbsent)
        outside = model.outside_window(left.indices + left.begin(row), length);
      (bucket == Bucket::staged ? staged : others) += model.price(bucket, length, other, stops ? terms : 0, outside);
    }
  });
  for (Offset warp = 0; warp < kStagedWarps && staged > 0; ++warp)
    loads.add(chunk * chunk_slots / kStagedEntries * kStagedWarps + warp, staged / kStagedWarps);
  loads.add(chunk * chunk_slots / unit_slots, others);
}

struct SaxpyModel {
  Prices prices;
  Offset part_slots;  // On a GPU a unit is this many entries of the mask, and a longer row is cut into parts.
  Offset unit_rows;   // On the CPU, where that is 0, it is this many rows.

  [[nodiscard]] Offset parts(Offset mask_row) const { return part_slots == 0 ? 1 : divide_up(mask_row, part_slots); }
  /// Of one entry of A, in all parts together, without its products.
  [[nodiscard]] Offset entry_price(Offset right, Offset parts) const {
    return std::min(parts * (prices.left_entry + (parts > 1 ? log_of(right) * prices.cut_probe : 0)), kDearest);
  }
  [[nodiscard]] Offset products_price(Offset right) const { return std::min(right * prices.product, kDearest); }
};

/// Goes through the entries of A. It leaves out the price of the mask's entries, which is the same for every unit.
inline void count_saxpy(Offset chunk, Offset chunk_slots, const StructureView& mask, const StructureView& left,
                        const Lengths& rows, const SaxpyModel& model, Loads loads) {
  Offset last_unit = 0;
  Offset of_last_unit = 0;
  for_each_piece(left, chunk, chunk_slots, [&](Offset row, Offset first, Offset end) {
    const Offset mask_row = mask.end(row) - mask.begin(row);
    if (mask_row == 0) return;
    const Offset parts = model.parts(mask_row);
    Offset sum = first == left.begin(row) ? parts * model.prices.mask_row : 0;
    Offset products = 0;
    for (Offset slot = first; slot < end; ++slot) {
      const Offset right = rows.of(left.indices[slot]);
      sum += model.entry_price(right, parts);
      products += model.products_price(right);
    }
    const Offset unit = model.part_slots == 0 ? row / model.unit_rows : mask.begin(row) / model.part_slots;
    if (unit != last_unit) {
      loads.add(last_unit, of_last_unit);
      last_unit = unit;
      of_last_unit = 0;
    }
    // The products of a cut row may all fall into one part, or evenly into all. This takes the geometric middle.
    const Offset crowded = products >> (log_of(parts) / 2);
    of_last_unit += crowded + (parts == 1 ? sum : 0);
    if (parts == 1) return;
    // The parts share the rest. A few stand for them here, and other chunks take others.
    sum += products - crowded;
    constexpr Offset kMostShares = 8;
    const Offset shares = std::min(parts, kMostShares);
    for (Offset share = 0; share < shares; ++share) loads.add(unit + (chunk * shares + share) % parts, sum / shares);
  });
  loads.add(last_unit, of_last_unit);
}

/// Of one entry of A, which stands for a group of `size`.
inline Offset products_of(Offset group, Offset size, const Column* inner, Lengths rows) {
  return size * rows.of(inner[one_of_group(group, size)]);
}

}  // namespace rig::detail::work
