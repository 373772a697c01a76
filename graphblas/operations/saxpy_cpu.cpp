#include "graphblas/operations/saxpy_cpu.hpp"

#include <bit>
#include <memory>
#include <vector>

#include "graphblas/core/interrupts.hpp"
#include "graphblas/runtime/launch.hpp"

namespace rig::detail {
namespace {

/// Collects the columns of a row in a bitmap, which it leaves clear. One thread keeps one, from product to product.
class RowColumns {
 public:
  /// Valid until the next call.
  std::span<Column> of(Offset row, const SymbolicArgs& args, bool sorted) {
    make_room(row, args.left, args.right);
    std::span<Column> columns = collect(row, args.left, args.right);
    if (sorted && columns.size() > 1) sort(columns);
    for (const Column column : columns) seen_[word_of(column)] = 0;
    if (!args.mask.exists) return columns;
    const auto barred =
        std::ranges::remove_if(columns, [&](Column column) { return !args.mask.allows({row, column}); });
    return columns.first(columns.size() - barred.size());
  }

 private:
  /// So that nothing throws while bits are set. It also sends for the rows of B, which lie anywhere.
  void make_room(Offset row, const StructureView& A, const StructureView& B) {
    const auto grow = [](auto& items, Offset size) {
      if (std::ssize(items) < size) items.resize(size);
    };
    Offset products = 0;
    for (Offset p = A.offsets[row]; p < A.offsets[row + 1]; ++p) {
      products += B.offsets[A.indices[p] + 1] - B.offsets[A.indices[p]];
      __builtin_prefetch(B.indices + B.offsets[A.indices[p]]);
    }
    grow(seen_, words_for(B.columns.extent));
    grow(used_, words_for(std::ssize(seen_)));
    grow(list_, std::min(products, B.columns.extent));
  }

  std::span<Column> collect(Offset row, const StructureView& A, const StructureView& B) {
    Word* seen = seen_.data();
    Column* next = list_.data();
    for (Offset p = A.offsets[row]; p < A.offsets[row + 1]; ++p) {
      for (const Column column :
           std::span(B.indices + B.offsets[A.indices[p]], B.indices + B.offsets[A.indices[p] + 1])) {
        if ((seen[word_of(column)] & bit_of(column)) != 0) continue;
        seen[word_of(column)] |= bit_of(column);
        *next++ = column;
      }
    }
    return {list_.data(), next};
  }

  /// Reads the bitmap off, unless the columns are few or very far apart.
  void sort(std::span<Column> columns) {
    constexpr Offset kFew = 16;
    constexpr Offset kWordsPerComparison = 16;
    const auto [lowest, highest] = std::ranges::minmax(columns);
    const Offset first = word_of(word_of(lowest));
    const Offset last = word_of(word_of(highest));
    if (std::ssize(columns) <= kFew || last - first > kWordsPerComparison * std::ssize(columns)) {
      std::ranges::sort(columns);
      return;
    }
    for (const Column column : columns) used_[word_of(word_of(column))] |= bit_of(word_of(column));
    Column* next = columns.data();
    for (Offset group = first; group <= last; ++group) {
      for (Word words = std::exchange(used_[group], 0); words != 0; words &= words - 1) {
        const Offset word = group * kWordBits + std::countr_zero(words);
        for (Word rest = seen_[word]; rest != 0; rest &= rest - 1)
          *next++ = static_cast<Column>(word * kWordBits + std::countr_zero(rest));
      }
    }
  }

  std::vector<Word> seen_;
  std::vector<Word> used_;  // A bit for each word of seen_.
  std::vector<Column> list_;
};

/// The calling thread's own, or null once that is destroyed: other destructors and exit handlers may still multiply.
RowColumns* kept_row_columns() {
  thread_local bool destroyed = false;
  if (destroyed) return nullptr;
  const auto destroy = [](RowColumns* columns) {
    destroyed = true;
    std::default_delete<RowColumns>()(columns);
  };
  thread_local const std::unique_ptr<RowColumns, decltype(destroy)> kept(new RowColumns);
  return kept.get();
}

/// The size of a thread's table of places: a power of two that stays in its cache, unless the rows are long.
Offset table_size(const Tuning& tuning, const NumericArgs& args, std::size_t workspace_limit) {
  const Offset wanted = std::max(tuning.cached_places, tuning.places_per_entry * args.slots / args.result.rows.extent);
  Key size = std::bit_ceil<Key>(std::min({wanted, args.result.columns.extent, 4 * args.slots}));
  // Half of the limit, which leaves room for padding.
  while (workspace_limit > 0 && size > 1 && size * thread_count() * sizeof(Column) > workspace_limit / 2) size /= 2;
  return static_cast<Offset>(size);
}

}  // namespace

void find_columns_on_cpu(Device& device, const SymbolicArgs& args, Offset* offsets, Column* indices) {
  const Offset rows = args.left.rows.extent;
  device.count(&Counters::launches);
  parallel_for(rows, grain_for(device, 16 * args.left.offsets[rows] / std::max<Offset>(rows, 1)),
               [&](Offset begin, Offset end) {
                 Interruptible::poll();
                 RowColumns fresh;
                 RowColumns* kept = kept_row_columns();
                 RowColumns& columns = kept != nullptr ? *kept : fresh;
                 for (Offset row = begin; row < end; ++row) {
                   if (indices == nullptr) offsets[row] = std::ssize(columns.of(row, args, /*sorted=*/false));
                   else std::ranges::copy(columns.of(row, args, /*sorted=*/true), indices + offsets[row]);
                 }
               });
}

Offset fill_grain(const Device& device, Offset slots, Offset rows) { return grain_for(device, 4 * slots / rows); }

void fill_on_cpu(Device& device, const NumericArgs& args, const Operator& semiring, std::size_t workspace_limit) {
  const Offset table = table_size(device.tuning(), args, workspace_limit);
  const auto places = device.zeros<Column>(table * thread_count());
  device.chose(Path::numeric_cpu, "{} slots, found through tables of {}", args.slots, table);
  device.count(&Counters::launches);
  const StructureView& C = args.result;
  const Offset grain = fill_grain(device, args.slots, C.rows.extent);
  parallel_for_workers(C.rows.extent, grain, [&](Offset begin, Offset end, int worker) {
    Interruptible::poll();
    Offset longest = 0;
    for (Offset row = begin; row < end; ++row) longest = std::max(longest, C.offsets[row + 1] - C.offsets[row]);
    constexpr Offset kMargin = 128;  // Keeps other threads' data out of its cache lines.
    const auto started = std::make_unique_for_overwrite<bool[]>(longest + 2 * kMargin);
    const cpu::SaxpyArgs own{.product = args,
                             .places = places + table * worker,
                             .low_bits = static_cast<Column>(table - 1),
                             .started = started.get() + kMargin};
    semiring.loops.saxpy(semiring.host_state, &own, begin, end, nullptr);
  });
}

}  // namespace rig::detail
