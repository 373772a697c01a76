// Short, wide products on a GPU: a few long rows times a large sparse matrix, as in many searches at once. All the rows
// pull through the columns of B together, so no row is left to one block.
#pragma once

#include "graphblas/operations/write_back.hpp"

namespace rig::detail {

/// Whether a result of this shape is worth a closer look.
bool may_be_wide(Shape result, const Descriptor& descriptor, const Tuning& tuning);

/// What is known of C = A B without a wait.
struct WideFacts {
  Offset rows;
  Offset inner;
  Offset columns;
  Offset left_slots;
  Offset right_slots;
  bool adds_transpose;  // Whether trying this method builds a transpose of B that the others might do without.
  int sum_bytes;
};

/// The work of the other methods, in products, from which this one is quicker. Nothing if its scratch memory would be
/// too large.
std::optional<Offset> wide_break_even(const WideFacts& facts, const Tuning& tuning);

/// Whether the rows of `lines` that the entries of `naming` name by their columns have `least` entries in all, with
/// repeats. It waits unless the longest row settles that.
bool names_enough(const Storage& naming, const Storage& lines, Offset least);

/// Whether one of the dot products that the mask lists is long enough to take as long as `least` products, by itself.
/// It waits unless the lengths settle that.
bool lists_slow_dot(const Storage& mask, const Storage& A, const Storage& B_columns, Offset least);

/// A B where the mask allows it, given the transpose of B, which is sparse. A is in any layout. All are on common axes.
/// It waits for the size of the result.
Storage multiply_wide(const Storage& A, const Storage& B_columns, const ResolvedMask& mask, const Operator& semiring);

}  // namespace rig::detail
