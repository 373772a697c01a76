// SpMV by the tiles of kernels/tiles.hpp: for large matrices, and for rows of very different lengths.
//
// Mapping   A block for each tile, and a thread for kTileItems consecutive slots, whatever rows they are in. A
//           segmented scan leaves the running sum of each slot's row in shared memory. A thread for each row then reads
//           off its last one, so that neighbouring lanes write neighbouring y.
//           With StripedOperands neighbouring lanes first multiply neighbouring slots, whose columns tend to share
//           cache lines of x, and pass the terms on through shared memory.
// Requires  A sparse; y_present clear. Under a mask, AnyOperands: the rows that it forbids are not read. For
//           StripedOperands, small sums.
// Writes    To y, the part of each row that lies in the tile that owns it; to carries, the other parts.
// Repeats   Bit for bit, and the same bits in `narrow` and `wide`, striped or not.
#pragma once

#include "kernels/cuda/spmv/tile_loads.hpp"
#include "kernels/cuda/spmv/tile_rows.hpp"

namespace rig::detail::spmv::tiles {

/// A block's shared memory.
template <class T>
struct Shared {
  /// Large sums pass through it in turns of this many threads.
  static constexpr int kTurn = sizeof(T) <= kSmallTiledSum ? kMostTileThreads : kLargestTiledSum / sizeof(T);
  static constexpr int kWarps = kMostTileThreads / kWarpSize;

  T sums[kTileItems]
        [kTurn + (sizeof(T) <= kSmallTiledSum ? 4 : 0)];  // The padding puts consecutive slots in different banks.
  Sum<T> open[kWarps];                                    // Of the row that is open at a warp's end.
  bool has_head[kWarps];
  Word heads[kMostTileSlots / kWordBits];  // The slots that begin a row.
  Word allowed[kMostTileSlots / kWordBits];
  std::uint8_t exist[kMostTileThreads];  // A bit for each of a thread's sums.
};

/// This thread's bits of a set that has one for each slot of the tile.
inline Word own_bits(const Word* words) {
  const Word first = thread_index() * kTileItems;
  return words[first / kWordBits] >> first % kWordBits & kAllItems;
}

/// For the whole block.
inline void clear(Word* words) {
  if (thread_index() * (kWordBits / kTileItems) < block_size()) words[thread_index()] = 0;
  block_sync();
}

/// For the whole block. Marks the slots whose rows the mask allows, and returns whether there are any.
template <class Rows>
bool find_allowed(const Rows& rows, const PullArgs& args, Word* allowed) {
  const auto allow = [&](int row, int begin, int end) {
    if (begin == end || !args.allows(rows.first + row)) return false;
    for (int slot = begin; slot < end; slot = (slot | (kWordBits - 1)) + 1) {
      const Word up_to_end = word_of(slot) < word_of(end) ? ~Word{0} : bit_of(end) - 1;
      atomic_or(allowed + word_of(slot), up_to_end & ~(bit_of(slot) - 1));
    }
    return false;
  };
  clear(allowed);
  rows.for_each(allow);
  if (thread_index() == block_size() - 1) allow(-1, 0, rows.end(-1));
  block_sync();
  Word any = 0;
  for (int word = lane(); word * (kWordBits / kTileItems) < block_size(); word += kWarpSize) any |= allowed[word];
  return ballot(any != 0) != 0;
}

/// For the whole block. Given the sum of the row that is open after each thread's own slots, it returns the sum that
/// the threads before it have of the row that is open before them.
template <class Form, class T, class Add>
Sum<T> sum_before(Sum<T> open, bool has_head, const Add& add, Shared<T>& shared) {
  const Word head_lanes = ballot(has_head);
  const int start = kWarpSize - 1 - std::countl_zero((head_lanes | 1U) & (lanes_below() | bit_of(lane())));
  const auto of_lane_before = [&](int distance) {
    const int source = (lane() - distance) & (kWarpSize - 1);
    return Sum<T>{shuffle(open.value, source), csr::is_plain<Form> || (ballot(open.exists) & bit_of(source)) != 0};
  };
  RIG_UNROLL
  for (int distance = 1; distance < kWarpSize; distance *= 2) {
    const Sum<T> earlier = of_lane_before(distance);
    if (lane() - distance >= start) open.include(add, earlier);
  }
  Sum<T> before = of_lane_before(1);
  before.exists = before.exists && lane() > 0;
  int warp = thread_index() / kWarpSize;
  if (lane() == kWarpSize - 1) {
    shared.open[warp] = open;
    shared.has_head[warp] = head_lanes != 0;
  }
  block_sync();
  for (bool began = (head_lanes & lanes_below()) != 0; !began && warp > 0; began = shared.has_head[warp])
    before.include(add, shared.open[--warp]);
  return before;
}

/// One thread's slots.
template <class T>
struct Run {
  T terms[kTileItems];
  Word live;
  Word heads;

  /// Goes on from the sum of the row that is open before them, and calls each(k, the running sum at slot k).
  template <class Add, class Each>
  [[nodiscard]] Sum<T> add_up(Sum<T> open, const Add& add, const Each& each) const {
    RIG_UNROLL
    for (int k = 0; k < kTileItems; ++k) {
      if (has_bit(&heads, k)) open.exists = false;
      if (has_bit(&live, k)) open.include(add, terms[k]);
      each(k, open);
    }
    return open;
  }
};

template <class T>
void leave_carry(const Sum<T>& sum, const TilesView& tiles) {
  tiles.has_carry[block_index()] = sum.exists;
  static_cast<T*>(tiles.carries)[block_index()] = sum.value;
}

/// For the whole block.
template <class Form, class T, class Add, class Rows>
void sum_rows(const Run<T>& run, const Add& add, const Rows& rows, const PullArgs& args, const TilesView& tiles) {
  constexpr int kTurn = Shared<T>::kTurn;
  auto& shared = block_storage<Shared<T>>();
  const Sum<T> open = run.add_up({}, add, [](int /*k*/, const Sum<T>& /*sum*/) {});
  const Sum<T> before = sum_before<Form>(open, run.heads != 0, add, shared);
  for (int turn = 0; turn < (kTurn == kMostTileThreads ? 1 : block_size()); turn += kTurn) {
    const auto is_staged = [&](int thread) { return kTurn == kMostTileThreads || thread / kTurn * kTurn == turn; };
    if (turn > 0) block_sync();
    if (is_staged(thread_index())) {
      Word exist = 0;
      static_cast<void>(run.add_up(before, add, [&](int k, const Sum<T>& sum) {
        shared.sums[k][thread_index() - turn] = sum.value;
        exist |= sum.exists ? bit_of(k) : 0;
      }));
      if (!csr::is_plain<Form>) shared.exist[thread_index()] = static_cast<std::uint8_t>(exist);
    }
    block_sync();
    const auto sum_at = [&](Word slot) {
      const auto thread = static_cast<int>(slot / kTileItems);
      const Word item = slot % kTileItems;
      return Sum<T>{shared.sums[item][thread - turn], csr::is_plain<Form> || (shared.exist[thread] >> item & 1U) != 0};
    };
    const auto finish = [&](int row, int begin, int end) {
      if (!is_staged(std::max(end - 1, 0) / kTileItems)) return false;
      const Sum<T> sum = begin < end ? sum_at(end - 1) : Sum<T>{};
      csr::finish_row(sum, add, args, rows.first + row);
      return sum.exists;
    };
    rows.for_each(finish, args.y_present);
    if (const int lead = thread_index() == block_size() - 1 ? rows.end(-1) : 0;
        lead > 0 && is_staged((lead - 1) / kTileItems)) {
      leave_carry(sum_at(lead - 1), tiles);
    }
  }
}

template <class Semiring, class A, class X, class Form, class Columns>
void multiply(const Semiring& semiring, const PullArgs& args, const TilesView& tiles, Columns pattern) {
  using T = typename Semiring::Result;
  auto& shared = block_storage<Shared<T>>();
  let_next_kernel_start();
  const StructureView& matrix = args.matrix.structure;
  const int room = block_size() * kTileItems;
  const Offset first_slot = block_index() * room;
  const auto size = static_cast<int>(std::min<Offset>(args.slots - first_slot, room));
  const Column first_row = tiles.first_rows[block_index()];
  const int count = tiles.first_rows[block_index() + 1] - first_row;
  const TileRows<typename Columns::Start> rows{.first = first_row,
                                               .count = count,
                                               .offsets = matrix.offsets + first_row,
                                               .starts = pattern.starts() + first_row,
                                               .first_slot = first_slot,
                                               .size = size,
                                               .crowded = count > tiles.crowded_rows};

  const int own = thread_index() * kTileItems;
  Run<T> run{.terms = {}, .live = kAllItems, .heads = 0};
  if (!csr::is_plain<Form>) {
    if (matrix.present != nullptr) run.live = own < size ? own_bits(matrix.present + word_of(first_slot)) : 0;
    if (args.mask != nullptr) {
      if (!find_allowed(rows, args, shared.allowed)) {
        if (thread_index() == 0) leave_carry(Sum<T>{}, tiles);
        return;
      }
      run.live &= own_bits(shared.allowed);
    }
  }
  Column columns[kTileItems] = {};
  A stored[kTileItems] = {};
  typename Semiring::Right x[kTileItems] = {};
  const bool reads_columns = csr::needs_columns<Semiring, Form>(args) && run.live != 0;
  if (run.live != 0) load_values<Form>(stored, args.matrix.values, first_slot, size);
  if (reads_columns) pattern.load(first_slot, size);
  clear(shared.heads);
  if (reads_columns) pattern.decode(columns);
  run.live = csr::gather<X, Form>(x, columns, run.live, args);
  rows.mark_heads(shared.heads);
  const auto term = [&](int k) {
    const Offset row = Semiring::positional ? rows.first + rows.row_at(std::min(loaded_slot<Form>(k), size - 1)) : 0;
    return semiring.term(cast<typename Semiring::Left>(stored[k]), x[k], args.position<Semiring>(row, columns[k]));
  };
  if constexpr (csr::is_striped<Form>) {
    T* const passed = &shared.sums[lane() % kTileItems][loaded_slot<Form>(0) / kTileItems];
    RIG_UNROLL
    for (int k = 0; k < kTileItems; ++k) passed[k * kWarpSize / kTileItems] = term(k);
  }
  block_sync();

  run.heads = own_bits(shared.heads);
  RIG_UNROLL
  for (int k = 0; k < kTileItems; ++k) {
    if (has_bit(&run.live, k)) run.terms[k] = csr::is_striped<Form> ? shared.sums[k][thread_index()] : term(k);
  }
  sum_rows<Form>(run, semiring.add, rows, args, tiles);
}

template <class Semiring, class A, class X, class Form>
void wide(const Semiring& semiring, const PullArgs& args, const TilesView& tiles) {
  multiply<Semiring, A, X, Form>(semiring, args, tiles, WideColumns<Form>{args});
}

template <class Semiring, class A, class X, class Form>
void narrow(const Semiring& semiring, const PullArgs& args, const TilesView& tiles, const NarrowView& plan) {
  multiply<Semiring, A, X, Form>(semiring, args, tiles, NarrowColumns{plan, plan.windows[block_index()]});
}

// carries: adds the tiles' leads to y.
//
// Mapping   One thread per tile. The first tile into which a row continues sums that row's carries, with the help of
//           its warp if there are many.
// Repeats   Bit for bit.
template <class Semiring>
void carries(const Semiring& semiring, const PullArgs& args, const TilesView& tiles) {
  using T = typename Semiring::Result;
  constexpr int kAlone = 4;
  const Offset tile = thread_in_grid();
  const bool follows_owner =
      tile > 0 && tile << tiles.shift < args.slots && tiles.first_rows[tile] > tiles.first_rows[tile - 1];
  const Offset row = follows_owner ? tiles.first_rows[tile] - 1 : kAbsent;
  const Offset end = follows_owner ? ((args.matrix.structure.offsets[row + 1] - 1) >> tiles.shift) + 1 : tile;
  const auto sum_of = [&](Offset first, Offset last, Offset stride) {
    Sum<T> sum{};
    for (; first < last; first += kAlone * stride) {
      Sum<T> loaded[kAlone];  // All before any is used.
      RIG_UNROLL
      for (int k = 0; k < kAlone; ++k) {
        const Offset at = std::min(first + k * stride, last - 1);
        loaded[k] = {static_cast<const T*>(tiles.carries)[at], tiles.has_carry[at] && first + k * stride < last};
      }
      RIG_UNROLL
      for (const Sum<T>& carry : loaded) sum.include(semiring.add, carry);
    }
    return sum;
  };

  wait_for_last_kernel();
  Sum<T> total = sum_of(tile, std::min(end, tile + kAlone), 1);
  for_each_voter(end > tile + kAlone, [&](int owner) {
    const Sum<T> rest = sum_across(sum_of(tile + owner + kAlone, shuffle(end, owner), kWarpSize), semiring.add);
    if (lane() == owner) total.include(semiring.add, rest);
  });
  if (!total.exists) return;
  T& sum = static_cast<T*>(args.y)[row];
  if (args.y_present == nullptr || set_bit(args.y_present, row)) total.include(semiring.add, sum);
  sum = total.value;
}

}  // namespace rig::detail::spmv::tiles
