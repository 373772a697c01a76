// The passes around a product on the caller's own arrays: checking them on the way in, and scaling on the way out.
#pragma once

#include <algorithm>

#include "kernels/dense_product_args.hpp"
#include "kernels/portable/tuples.hpp"

namespace rig::detail::foreign {

/// With one load in flight for each thread, a GPU reads at a fraction of its bandwidth.
inline constexpr int kPerCheck = 8;

/// Integers of 32 or 64 bits.
struct IntegersView {
  const void* data;
  bool wide;

  Index operator[](Offset k) const {
    return wide ? static_cast<const Index*>(data)[k] : static_cast<const Column*>(data)[k];
  }

  /// Calls each(k, integer k) for one part of the first `count`: at most kPerCheck, all loaded before any is used.
  template <class Each>
  void for_each_in_part(Offset part, Offset count, const Each& each) const {
    const Offset first = (part & -kWordBits) * kPerCheck + (part & (kWordBits - 1));
    const auto visit = [&]<class Integer>(const Integer* items) {
      Integer loaded[kPerCheck];
      for (Offset k = 0; k < kPerCheck; ++k) loaded[k] = items[std::min(first + k * kWordBits, count - 1)];
      for (Offset k = 0; k < kPerCheck; ++k) {
        if (first + k * kWordBits < count) each(first + k * kWordBits, loaded[k]);
      }
    };
    if (first >= count) return;
    if (wide) visit(static_cast<const Index*>(data));
    else visit(static_cast<const Column*>(data));
  }
};

constexpr Offset parts_for(Offset integers) { return divide_up(integers, Offset{kPerCheck} * kWordBits) * kWordBits; }

struct CsrArgs {
  IntegersView offsets;
  IntegersView columns;
  Index row_count;
  Index column_count;
  Offset entries;
  Offset checked_columns;  // All of them, or none.
  Index base;
};

/// For the first bad item of each array, how far from the end it lies; 0 if there is none.
struct Faults {
  Offset offset;
  Offset column;
};

/// Checks a part of the offsets and of the columns, and writes each in base 0 where an array is given. Nothing is
/// used as an address.
inline void check_csr(Offset part, CsrArgs csr, Offset* offsets, Column* columns, Faults* faults) {
  Faults own{};
  csr.offsets.for_each_in_part(part, csr.row_count + 1, [&](Offset k, Index offset) {
    const bool in_order = k == 0 ? offset == csr.base : offset >= csr.offsets[k - 1];
    if (!in_order || (k == csr.row_count && offset != csr.base + csr.entries))
      own.offset = std::max(own.offset, csr.row_count + 1 - k);
    else if (offset >= csr.base) offsets[k] = offset - csr.base;
  });
  csr.columns.for_each_in_part(part, csr.checked_columns, [&](Offset k, Index column) {
    if (column < csr.base || column >= csr.base + csr.column_count) own.column = std::max(own.column, csr.entries - k);
    else if (columns != nullptr) columns[k] = static_cast<Column>(column - csr.base);
  });
  if (own.offset != 0) raise_to(faults->offset, own.offset);
  if (own.column != 0) raise_to(faults->column, own.column);
}

/// The key of a slot in the transpose, for columns that count from `base`.
inline void transposed_key(Offset slot, StructureView structure, Index base, int shift, Key* keys, Offset* order) {
  const Cell cell = structure.stored_cell(slot);
  tuples::store_key(slot, tuples::pack(cell.column - base, cell.row, shift), keys, order);
}

/// Over the slots of a square matrix without repeats, this adds up to its size only for the identity.
inline Offset identity_score(Offset slot, StructureView structure, ValuesView values) {
  const Cell cell = structure.stored_cell(slot);
  const auto value = load<double>(values, slot);
  if (cell.row == cell.column) return value == 1 ? 1 : 0;
  return value == 0 ? 0 : -1;
}

/// Copies into a row-major array without gaps.
inline void pack(Offset slot, StridedView from, Offset width, ValuesView to) {
  copy_value(to, slot, from.values, from.slot(slot / width, slot % width));
}

struct BlendArgs {
  StridedView sums;      // Null values where nothing has a term.
  const Word* occupied;  // The rows of `sums` that were written.
  StridedView old;
  StridedView out;
  Offset line;     // Items go along `out` in lines of this length...
  bool by_column;  // ...which are its columns or its rows.
  bool sums_are_final;
  bool in_double;
  double alpha;
  double beta;
};

template <class T>
void blend_as(Offset row, Offset column, bool has_sum, const BlendArgs& args) {
  T value = has_sum ? static_cast<T>(args.alpha) * args.sums.values.at<T>(args.sums.slot(row, column)) : 0;
  if (args.beta != 0) value += static_cast<T>(args.beta) * load<T>(args.old.values, args.old.slot(row, column));
  store(args.out.values, args.out.slot(row, column), value);
}

/// All that `blend` does for one column of sums that are final, by a word of `occupied` at a time.
inline void zero_unoccupied(Offset word, const Word* occupied, Offset rows, StridedView out) {
  for (Word rest = ~occupied[word]; rest != 0; rest &= rest - 1) {
    const Offset row = word * kWordBits + std::countr_zero(rest);
    if (row < rows) store(out.values, out.slot(row, 0), 0.0F);
  }
}

/// out = alpha sums + beta old, where a row without a sum counts as zero.
inline void blend(Offset item, const BlendArgs& args) {
  const Offset outer = args.line == 1 ? item : item / args.line;
  const Offset inner = item - outer * args.line;
  const Offset row = args.by_column ? inner : outer;
  const Offset column = args.by_column ? outer : inner;
  const bool has_sum = args.sums.values.data != nullptr && has_bit(args.occupied, row);
  if (has_sum && args.sums_are_final) return;
  if (args.in_double) blend_as<double>(row, column, has_sum, args);
  else blend_as<float>(row, column, has_sum, args);
}

}  // namespace rig::detail::foreign
