// The value kernels of every operation but the products. An earlier pass has found the positions.
#pragma once

#include "kernels/long_sum.hpp"
#include "kernels/views.hpp"
#include "semirings/binary.hpp"
#include "semirings/call.hpp"

namespace rig::detail::operate {

/// Gives a positional operator the true indices of a slot of the result.
struct Locator {
  StructureView structure;
  bool vector;  // Stored as a row, but a column to operators.
  Cell block;   // For a Kronecker product, the shape of the second factor; otherwise zero.

  template <class Op>
  [[nodiscard]] Place place(Offset slot) const {
    if constexpr (Op::positional) {
      const Cell stored = structure.true_cell(slot);
      const Cell at = vector ? Cell{stored.column, 0} : stored;
      if (block.row == 0) return {{at.row, at.column, at.column}, at.row};
      return {{at.row / block.row, at.column / block.column, at.column % block.column}, at.row % block.row};
    } else {
      return {};
    }
  }
};

inline constexpr int kMaxOperands = 8;
/// The slots that a thread of plain_map::map takes.
inline constexpr int kPlainItems = 4;

/// The operands have the result's slots, or are iso.
struct MapArgs {
  ValuesView operands[kMaxOperands];
  ValuesView out;
  Locator result;
};

template <class Op, class... Loaded>
typename Op::Result evaluate(Offset slot, const Op& op, const MapArgs& args, const Loaded&... loaded) {
  constexpr int next = sizeof...(Loaded);
  if constexpr (next == Op::arity) {
    return op(args.result.place<Op>(slot), loaded...);
  } else {
    return evaluate(slot, op, args, loaded..., load<typename Op::template Operand<next>>(args.operands[next], slot));
  }
}

template <class Op>
void map(Offset slot, const Op& op, const MapArgs& args) {
  if (args.result.structure.has(slot)) args.out.at<typename Op::Result>(slot) = evaluate(slot, op, args);
}

template <class Op>
bool test(Offset slot, const Op& op, const MapArgs& args) {
  return args.result.structure.has(slot) && cast<bool>(evaluate(slot, op, args));
}

/// One operand of a binary operation, lined up with the items of the result.
struct Side {
  ValuesView values;
  const Offset* slots;  // By item, with kAbsent for none. Null means the item's own number.
  const Word* present;  // By slot, or null.

  [[nodiscard]] Offset slot(Offset item) const { return slots == nullptr ? item : slots[item]; }
  [[nodiscard]] Offset find(Offset item) const {
    const Offset found = slot(item);
    return found != kAbsent && has_bit(present, found) ? found : kAbsent;
  }
};

/// What becomes of an entry that only one operand has.
enum class Lone : std::uint8_t { dropped, copied, completed };

struct CombineArgs {
  Side left;
  Side right;
  Lone lone;
  ValuesView left_default = {};  // For Lone::completed.
  ValuesView right_default = {};
  ValuesView out;         // Of any type that the operator's result and the lone entries cast to.
  bool in_place = false;  // The result goes to the left operand's slot.
  Locator result = {};
};

template <class Op>
void combine(Offset item, const Op& op, const CombineArgs& args) {
  const Offset p = args.left.find(item);
  const Offset q = args.right.find(item);
  if (q == kAbsent && (p == kAbsent || args.in_place)) return;
  const Offset target = args.in_place ? args.left.slot(item) : item;
  if ((p != kAbsent && q != kAbsent) || args.lone == Lone::completed) {
    const ValuesView x = p == kAbsent ? args.left_default : args.left.values;
    const ValuesView y = q == kAbsent ? args.right_default : args.right.values;
    store(args.out, target,
          op(args.result.place<Op>(item), load<typename Op::template Operand<0>>(x, p),
             load<typename Op::template Operand<1>>(y, q)));
  } else if (args.lone == Lone::copied) {
    const ValuesView lone = p == kAbsent ? args.right.values : args.left.values;
    copy_value(args.out, target, lone, p == kAbsent ? q : p);
  }
}

struct FoldArgs {
  ValuesView values;
  const Offset* order;   // The values' slots, grouped.
  const Offset* starts;  // Each group's start in `order`; null where every group has one value.
  ValuesView out;
};

/// Whether an operator is the built-in plus on numbers that it rounds, bare or as a monoid.
template <class Op>
inline constexpr bool is_rounded_plus = false;
template <class T>
inline constexpr bool is_rounded_plus<Plus<T>> = !std::is_integral_v<T>;
template <class T, class Op, class Finished>
inline constexpr bool is_rounded_plus<Monoid<T, Op, Finished>> = is_rounded_plus<Op>;

/// Folds a group from left to right, so the operator need not be associative. Only plus takes a long group in blocks.
template <class Op>
void fold(Offset group, const Op& op, const FoldArgs& args) {
  using T = typename Op::Result;
  const Offset begin = args.starts == nullptr ? group : args.starts[group];
  const Offset end = args.starts == nullptr ? group + 1 : args.starts[group + 1];
  constexpr int kTerms = is_rounded_plus<decltype(op.op)> ? block_terms(code_of<T>()) : 0;
  store(args.out, group,
        sum_of_range<kTerms>(
            begin, end, [&](const T& x, const T& y) { return op({}, x, y); },
            [&](Offset k) { return load<T>(args.values, args.order[k]); }));
}

}  // namespace rig::detail::operate
