// SpMV over the slices of kernels/slices.hpp, for any semiring.
//
// Mapping   A warp for each slice, and a lane for each row.
// Requires  No zombies; a thread for each row and one more.
// Writes    y, and whole words of y_present. Rows that the mask forbids are not read.
// Repeats   Bit for bit.
#pragma once

#include "kernels/cuda/spmv/csr.hpp"
#include "kernels/slices.hpp"

namespace rig::detail::spmv::slices {

/// Adds the terms of up to kCount items from `place` on, all loaded before any is used. `left` says how many there are.
template <int kCount, class Semiring, class A, class X, class Form>
void add_items(Sum<typename Semiring::Result>& sum, const Semiring& semiring, const PullArgs& args,
               const SlicesView& matrix, Offset place, int left, Column& column) {
  const Offset mask = csr::is_plain<Form> ? ~Offset{0} : matrix.values.slot_mask;
  Column columns[kCount];
  A a[kCount] = {};
  typename Semiring::Right x[kCount] = {};
  RIG_UNROLL
  for (int k = 0; k < kCount; ++k) {
    const Offset item = place + Offset{k} * kSliceRows;
    columns[k] = k < left ? matrix.steps[item] : kJump;
    if constexpr (!std::is_same_v<A, Ignored>) {
      if (k < left) a[k] = load_once(static_cast<const A*>(matrix.values.data) + (item & mask));
    }
  }
  Word live = 0;
  RIG_UNROLL
  for (int k = 0; k < kCount; ++k) {
    live |= columns[k] < kJump ? bit_of(k) : 0;
    columns[k] = column += distance_of(columns[k]);
  }
  live = csr::gather<X, Form>(x, columns, live, args);
  RIG_UNROLL
  for (int k = 0; k < kCount; ++k) {
    if (!has_bit(&live, k)) continue;
    sum.include(semiring.add, semiring.term(cast<typename Semiring::Left>(a[k]), x[k],
                                            args.position<Semiring>(thread_in_grid(), columns[k])));
  }
}

template <class Semiring, class A, class X, class Form>
void rows(const Semiring& semiring, const PullArgs& args, const SlicesView& matrix) {
  const Offset row = thread_in_grid();
  const Offset count = args.matrix.structure.rows.extent;
  if (row - lane() > count) return;
  Sum<typename Semiring::Result> sum{};
  if (row < count && args.allows(row)) {
    const Offset slice = row / kSliceRows;
    Offset place = matrix.starts[slice];
    auto left = static_cast<int>((matrix.starts[slice + 1] - place) / kSliceRows);
    Column column = matrix.bases[slice];
    RIG_ROLLED
    for (place += lane(); left > 0; left -= csr::kInFlight, place += Offset{csr::kInFlight} * kSliceRows)
      add_items<csr::kInFlight, Semiring, A, X, Form>(sum, semiring, args, matrix, place, left, column);
    csr::finish_row(sum, semiring.add, args, row);
  }
  if (args.y_present == nullptr) return;
  const Word present = ballot(sum.exists);
  if (lane() == 0) args.y_present[word_of(row)] = present;
}

}  // namespace rig::detail::spmv::slices
