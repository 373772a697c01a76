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

  [[nodiscard]] Place place_at(Cell stored) const {
    const Cell cell{structure.rows.index_of(stored.row), structure.columns.index_of(stored.column)};
    const Cell at = vector ? Cell{cell.column, 0} : cell;
    if (block.row == 0) return {{at.row, at.column, at.column}, at.row};
    return {{at.row / block.row, at.column / block.column, at.column % block.column}, at.row % block.row};
  }
  template <class Op>
  [[nodiscard]] Place place(Offset slot) const {
    if constexpr (Op::positional) return place_at(structure.stored_cell(slot));
    else return {};
  }
};

inline constexpr int kMaxOperands = 8;
/// The slots that a thread of plain_map::map takes, and one of plain_map::broadcast, which waits longer for each.
inline constexpr int kPlainItems = 4;
inline constexpr int kBroadcastItems = 8;

/// The operands have the result's slots, or are iso, or are dense vectors on one of its axes.
struct MapArgs {
  ValuesView operands[kMaxOperands];
  ValuesView out;
  Locator result;
  Word by_row = 0;  // A bit for each operand that is such a vector.
  Word by_column = 0;

  /// Where an operand has its value for a slot.
  [[nodiscard]] Offset place_in(int operand, Offset slot) const {
    const StructureView& structure = result.structure;
    if (has_bit(&by_row, operand)) return structure.row_of(slot);
    return has_bit(&by_column, operand) ? structure.column_of(slot) : slot;
  }
};

template <class Op, class... Loaded>
typename Op::Result evaluate(Offset slot, const Op& op, const MapArgs& args, const Loaded&... loaded) {
  constexpr int next = sizeof...(Loaded);
  if constexpr (next == Op::arity) {
    return op(args.result.place<Op>(slot), loaded...);
  } else {
    return evaluate(slot, op, args, loaded...,
                    load<typename Op::template Operand<next>>(args.operands[next], args.place_in(next, slot)));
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

  /// For items that these operands have, calls operate(left values, right values), or copy(the lone values), or
  /// neither.
  template <class Operate, class Copy>
  void dispatch(bool has_left, bool has_right, const Operate& operate, const Copy& copy) const {
    if (!has_right && (!has_left || in_place)) return;
    if ((has_left && has_right) || lone == Lone::completed)
      operate(has_left ? left.values : left_default, has_right ? right.values : right_default);
    else if (lone == Lone::copied) copy(has_left ? left.values : right.values);
  }
  [[nodiscard]] Offset target(Offset item) const { return in_place ? left.slot(item) : item; }
};

template <class Op>
void combine(Offset item, const Op& op, const CombineArgs& args) {
  const Offset p = args.left.find(item);
  const Offset q = args.right.find(item);
  const auto operate = [&](ValuesView x, ValuesView y) {
    store(args.out, args.target(item),
          op(args.result.place<Op>(item), load<typename Op::template Operand<0>>(x, p),
             load<typename Op::template Operand<1>>(y, q)));
  };
  const auto copy = [&](ValuesView lone) { copy_value(args.out, args.target(item), lone, p == kAbsent ? q : p); };
  args.dispatch(p != kAbsent, q != kAbsent, operate, copy);
}

struct FoldArgs {
  ValuesView values;
  const Offset* order;   // The values' slots, grouped.
  const Offset* starts;  // Each group's start in `order`; null where every group has one value.
  ValuesView out;

  [[nodiscard]] Offset start_of(Offset group) const { return starts == nullptr ? group : starts[group]; }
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
  constexpr int kTerms = is_rounded_plus<decltype(op.op)> ? block_terms(code_of<T>()) : 0;
  store(args.out, group,
        sum_of_range<kTerms>(
            args.start_of(group), args.start_of(group + 1), [&](const T& x, const T& y) { return op({}, x, y); },
            [&](Offset k) { return load<T>(args.values, args.order[k]); }));
}

}  // namespace rig::detail::operate
