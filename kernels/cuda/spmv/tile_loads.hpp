// How a thread loads the values and the columns of its slots in a tile of kernels/tiles.hpp.
#pragma once

#include "kernels/cuda/spmv/csr.hpp"
#include "kernels/tiles.hpp"

namespace rig::detail::spmv {

inline constexpr Word kAllItems = bit_of(kTileItems) - 1;

/// The slot of the tile that this thread loads as its item k.
template <class Form>
int loaded_slot(int k) {
  const int own = thread_index() * kTileItems;
  return csr::is_striped<Form> ? (own & -kWarpSize * kTileItems) + lane() + k * kWarpSize : own + k;
}

/// This thread's part of a tile of an array, which may be the caller's, and so neither aligned nor padded. Past the end
/// of the matrix the last item is loaded again, so that every term has real operands.
template <class Form, class T>
void load_items(T (&items)[kTileItems], const T* tile, int size) {
  const T* first = tile + loaded_slot<Form>(0);
  const bool is_inside = loaded_slot<Form>(kTileItems - 1) < size;
  if (is_inside && csr::is_striped<Form>) {
    RIG_UNROLL
    for (int k = 0; k < kTileItems; ++k) items[k] = load_once(first + k * kWarpSize);
  } else if (is_inside && reinterpret_cast<std::uint64_t>(tile) % sizeof(Quad) == 0) {
    load_run(items, first, kAllItems);
  } else {
    RIG_UNROLL
    for (int k = 0; k < kTileItems; ++k) items[k] = tile[std::min(loaded_slot<Form>(k), size - 1)];
  }
}

template <class Form, class A>
void load_values(A (&items)[kTileItems], const ValuesView& values, Offset first_slot, int size) {
  if constexpr (!std::is_same_v<A, Ignored>) {
    if (csr::is_plain<Form> || values.slot_mask != 0) {
      load_items<Form>(items, static_cast<const A*>(values.data) + first_slot, size);
    } else {
      RIG_UNROLL
      for (A& value : items) value = values.at<A>(0);
    }
  }
}

// Columns are loaded in one step and decoded in another, so that other loads can be made while they are on their way.

template <class Form>
struct WideColumns {
  using Start = Offset;

  const PullArgs& args;
  Column loaded[kTileItems] = {};

  [[nodiscard]] const Start* starts() const { return args.matrix.structure.offsets; }
  void load(Offset first_slot, int size) { load_items<Form>(loaded, args.matrix.structure.indices + first_slot, size); }
  void decode(Column (&columns)[kTileItems]) const {
    copy_bytes(columns, loaded, sizeof(loaded));
    if (args.strays == nullptr) return;
    const auto count = static_cast<Word>(args.matrix.structure.columns.extent - args.first_column);
    RIG_UNROLL
    for (Column& column : columns) {
      if (static_cast<Word>(column) - args.first_column < count) continue;
      column = args.first_column;
      *args.strays = true;
    }
  }
};

struct NarrowColumns {
  using Start = std::uint16_t;

  const NarrowView& plan;
  TileWindow window;
  Word pairs[kTileItems / 2] = {};

  [[nodiscard]] const Start* starts() const { return plan.starts; }
  void load(Offset first_slot, int /*size*/) {
    const ColumnCode* codes = plan.codes + first_slot + Offset{thread_index()} * kTileItems;
    load_run(pairs, reinterpret_cast<const Word*>(codes), kAllItems);
  }
  void decode(Column (&columns)[kTileItems]) const {
    RIG_UNROLL
    for (int k = 0; k < kTileItems; ++k) {
      const Word code = pairs[k / 2] >> k % 2 * 16 & 0xffffU;
      columns[k] = code < kMostTileSlots ? load_once(window.far + code)
                                         : window.base + static_cast<Column>(code - kMostTileSlots);
    }
  }
};

}  // namespace rig::detail::spmv
