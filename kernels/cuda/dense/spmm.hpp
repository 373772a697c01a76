// SpMM for rows of similar length: Y(i,:) = A(i,:) X, for a full X.
//
// Mapping   A group for each row and slab. Neighbouring groups take neighbouring rows, which in a mesh share most of
//           what they read.
// Requires  Rows of at most 2^30 entries. A may be full.
// Writes    The rows of Y whose row of A has entries.
// Repeats   Bit for bit: terms are added in the order of their slots.
#pragma once

#include <algorithm>

#include "kernels/cuda/dense/spmm_terms.hpp"

namespace rig::detail::dense::spmm {

template <class Semiring, class A, class X, class Form>
void rows(const Semiring& semiring, const SpmmArgs& args) {
  using Result = typename Semiring::Result;
  Terms<Semiring, A, X, Form> terms(semiring, args);
  constexpr int kColumns = decltype(terms)::kColumns;
  const StructureView& matrix = args.matrix.structure;
  const Offset row = terms.item();
  if (row >= matrix.rows.extent || !terms.has_columns()) return;
  const Offset begin = matrix.begin(row);
  const auto length = static_cast<int>(matrix.end(row) - begin);
  if (length == 0) return;

  const Column* indices = matrix.indices + (matrix.dense() ? 0 : begin);
  const A* values = static_cast<const A*>(args.matrix.values.data) + (begin & args.matrix.values.slot_mask);
  Result sums[kColumns] = {};
  // Adds the batch from entry `first` on, and says whether that settles the sums.
  const auto add_terms = [&](int first, bool begins) {
    terms.load([&](int k, Column& inner, A& a) {
      const int entry = std::min(first + k, length - 1);  // Loading the last one again is cheaper than a branch.
      inner = matrix.dense() ? entry : *stepped(indices, entry, args.index_bytes);
      if constexpr (!std::is_same_v<A, Ignored>) a = *stepped(values, entry, args.value_bytes);
    });
    bool finished = Semiring::Add::stop != Stop::never;
    RIG_UNROLL
    for (int c = 0; c < kColumns; ++c) {
      sums[c] = begins ? terms.at(row, 0, c) : semiring.add(sums[c], terms.at(row, 0, c));
      RIG_UNROLL
      for (int k = 1; k < kInFlight; ++k) {
        const Result term = terms.at(row, k, c);
        if (first + k < length) sums[c] = semiring.add(sums[c], term);
      }
      finished = finished && semiring.add.finished(sums[c]);
    }
    return finished;
  };
  // The first batch stands apart, so that the compiler fuses multiply and add alike in every column.
  bool finished = add_terms(0, true);
  RIG_ROLLED
  for (int first = kInFlight; first < length && !finished; first += kInFlight) finished = add_terms(first, false);
  terms.store_output(row, sums);
}

}  // namespace rig::detail::dense::spmm
