// The arguments of the kernels that find the first few entries of each row in an order.
#pragma once

#include "kernels/views.hpp"
#include "semirings/call.hpp"

namespace rig::detail {

/// Segments of a list of slots, which rise within each. The first `k` of each segment are chosen, and keep their order.
struct RankingArgs {
  ValuesView values;
  const Offset* list;    // Null for every slot.
  const Offset* starts;  // In the list: by segment, and one more.
  Offset segments;
  Offset k;
  const Offset* places;  // Where each segment's slots go in `chosen`.
  Offset* chosen;

  [[nodiscard]] Offset slot(Offset item) const { return list == nullptr ? item : list[item]; }
};

/// An operator as a strict order, in which NaN comes last.
template <class Op>
struct Ranking {
  using T = typename Op::template Operand<0>;
  const Op& op;
  ValuesView values;

  [[nodiscard]] T value(Offset slot) const { return load<T>(values, slot); }

  [[nodiscard]] bool beats(const T& x, const T& y) const {
    if constexpr (is_number<T> && !std::is_integral_v<T>) {
      if (!(x == x) || !(y == y)) return x == x;  // NOLINT(misc-redundant-expression)
    }
    return cast<bool>(op({}, x, y)) && !cast<bool>(op({}, y, x));
  }

  /// The lower slot wins a tie.
  [[nodiscard]] bool precedes(Offset first, Offset second) const {
    return first < second ? !beats(value(second), value(first)) : beats(value(first), value(second));
  }
};

/// One pass of a merge sort within rows, which keeps only the first `k` of each run.
struct MergeArgs {
  StructureView matrix;
  ValuesView values;
  Offset k;
  Offset width;  // Of the runs that are sorted already.
  const Offset* from;
  Offset* to;
};

}  // namespace rig::detail
