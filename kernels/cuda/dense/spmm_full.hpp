// Full times full: Y = A X. Each value of X that a lane loads serves several rows, and each of A several columns.
//
// Mapping   A group for each slab and each blocked_rows() consecutive rows.
// Requires  A full, with a value for each slot.
// Repeats   Bit for bit: terms are added by rising inner index.
#pragma once

#include <algorithm>

#include "kernels/cuda/dense/spmm_terms.hpp"

namespace rig::detail::dense::spmm_full {

template <class Semiring, class A, class X, class Form>
void blocks(const Semiring& semiring, const SpmmArgs& args) {
  using Result = typename Semiring::Result;
  Terms<Semiring, A, X, Form> terms(semiring, args);
  constexpr int kColumns = decltype(terms)::kColumns;
  constexpr int kRows = blocked_rows(kColumns * sizeof(Result));
  const Offset first_row = terms.item() * kRows;
  const auto rows = static_cast<int>(std::min<Offset>(args.matrix.structure.rows.extent - first_row, kRows));
  const auto length = static_cast<int>(args.matrix.structure.columns.extent);
  if (rows <= 0 || !terms.has_columns()) return;

  const A* values = static_cast<const A*>(args.matrix.values.data) + first_row * length;
  Result sums[kRows][kColumns] = {};
  // Adds the terms of `count` inner indices from `first` on. Past the last row it takes that one again.
  const auto add_terms = [&](int first, int count, bool begins) {
    terms.load([&](int k, Column& inner, A& /*a*/) { inner = first + std::min(k, count - 1); });
    RIG_UNROLL
    for (int r = 0; r < kRows; ++r) {
      const int own = std::min(r, rows - 1);
      const A* a = stepped(values + first, own, args.row_bytes);
      RIG_UNROLL
      for (int k = 0; k < kInFlight; ++k) {
        if (k >= count) break;
        RIG_UNROLL
        for (int c = 0; c < kColumns; ++c) {
          const Result term = terms.times(a[k], first_row + own, k, c);
          sums[r][c] = begins && k == 0 ? term : semiring.add(sums[r][c], term);
        }
      }
    }
  };
  const int leading = (length - 1) % kInFlight + 1;
  add_terms(0, leading, true);
  RIG_ROLLED
  for (int first = leading; first < length; first += kInFlight) add_terms(first, kInFlight, false);
  RIG_UNROLL
  for (int r = 0; r < kRows; ++r) {
    if (r < rows) terms.store_output(first_row + r, sums[r]);
  }
}

}  // namespace rig::detail::dense::spmm_full
