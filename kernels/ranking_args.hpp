// The arguments of the kernels that find the first few entries of each row in an order.
#pragma once

#include "kernels/views.hpp"
#include "semirings/call.hpp"

namespace rig::detail {

inline constexpr int kRankingThreads = 128;

/// As `k` on the CPU: every slot is chosen, and they are listed in the operator's order.
inline constexpr Offset kAllInOrder = -1;

/// The first `k` slots of each row are chosen, and are listed in rising order.
struct RankingArgs {
  const void* values;  // One for each slot, of the type that the operator takes.
  StructureView matrix;
  Offset k;
  const Offset* places;  // Where each row's slots go in `chosen`.
  Offset* chosen;
  // On a GPU the slots are also cut into tiles. One that lies within a row first has its own k chosen.
  int tile_shift;
  Offset* of_tiles;
};

/// An operator as a strict order, in which NaN comes last.
template <class Op>
struct Ranking {
  using T = typename Op::template Operand<0>;
  const Op& op;
  const void* values;

  [[nodiscard]] const T& value(Offset slot) const { return static_cast<const T*>(values)[slot]; }

  static bool is_nan(const T& x) {
    if constexpr (is_number<T> && !std::is_integral_v<T>) return !(x == x);  // NOLINT(misc-redundant-expression)
    else return false;
  }

  [[nodiscard]] bool beats(const T& x, const T& y) const {
    if (is_nan(x) || is_nan(y)) return !is_nan(x);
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
  const void* values;
  Offset k;
  Offset spared;  // Rows of up to this length are left alone.
  Offset width;   // Of the runs that are sorted already.
  const Offset* from;
  Offset* to;
};

}  // namespace rig::detail
