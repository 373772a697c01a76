// The sum of each column of a matrix that is stored by rows, for a monoid with a native atomic.
//
// Mapping   A thread for kColumnSumItems slots, with neighbouring lanes on neighbouring ones.
// Writes    A column has an entry if its sum has left the starting value, or if a term was noted that could hide that.
//           So most terms cost one atomic and no mark. Floats are summed in double, since there is no tree.
// Repeats   Only for integers.
#pragma once

#include <limits>

#include "kernels/cuda/atomic_monoid.hpp"

namespace rig::detail::column_sums {

template <class Semiring, class T = typename Semiring::Result>
using Wide = std::conditional_t<std::is_floating_point_v<T>, double, T>;

/// Only negative zeros add up to a negative zero.
template <class Semiring>
Wide<Semiring> start_of(const Semiring& semiring) {
  if constexpr (std::is_floating_point_v<Wide<Semiring>>) return -0.0;
  else return semiring.add.identity;
}

template <class Semiring>
void clear(Offset column, const Semiring& semiring, const ColumnSumsArgs& args) {
  static_cast<Wide<Semiring>*>(args.sums)[column] = start_of(semiring);
}

template <class Semiring, class A>
void add(const Semiring& semiring, const ColumnSumsArgs& args) {
  using T = typename Semiring::Result;
  constexpr bool kCounts = is_integer<T> && std::is_same_v<typename Semiring::Add::Operator, Plus<T>>;
  const StructureView& matrix = args.matrix.structure;
  const Offset first = block_index() * block_size() * kColumnSumItems + thread_index();
  Column columns[kColumnSumItems];
  T terms[kColumnSumItems];
  RIG_UNROLL
  for (int k = 0; k < kColumnSumItems; ++k) {
    const Offset slot = std::min(first + Offset{k} * block_size(), args.slots - 1);
    columns[k] = matrix.dense() ? static_cast<Column>(slot % matrix.columns.extent) : load_once(matrix.indices + slot);
    terms[k] = matrix.has(slot) ? cast<T>(load_once(&args.matrix.values.at<A>(slot))) : T{};
  }
  RIG_UNROLL
  for (int k = 0; k < kColumnSumItems; ++k) {
    const Offset slot = first + Offset{k} * block_size();
    if (slot >= args.slots || !matrix.has(slot)) continue;
    Wide<Semiring>* sum = static_cast<Wide<Semiring>*>(args.sums) + columns[k];
    bool may_hide = terms[k] == start_of(semiring);
    if constexpr (kCounts)
      may_hide = terms[k] <= 0 || terms[k] > static_cast<T>(std::numeric_limits<T>::max() >> args.row_bits());
    if constexpr (is_integer<T>) fold_natively(semiring.add, sum, terms[k]);
    else atomic_add<double>(sum, terms[k]);
    if (may_hide && !has_bit(args.noted, columns[k])) set_bit(args.noted, columns[k]);
  }
}

template <class Semiring>
bool finish(Offset column, const Semiring& semiring, const ColumnSumsArgs& args) {
  const Wide<Semiring> sum = static_cast<Wide<Semiring>*>(args.sums)[column];
  static_cast<typename Semiring::Result*>(args.out)[column] = cast<typename Semiring::Result>(sum);
  return has_bit(args.noted, column) || !has_same_bytes(sum, start_of(semiring));
}

}  // namespace rig::detail::column_sums
