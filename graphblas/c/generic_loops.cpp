// The jobs of kernels/cpu and kernels/portable/operate.hpp for values whose size is known only at run time.
#include <cstring>

#include "graphblas/c/describe.hpp"

namespace rig::detail::c {
namespace {

/// A value where it lies.
struct Stored {
  const ValuesView& values;
  Offset slot;
};

/// Calls an operator's functions for one thread.
class Evaluator {
 public:
  explicit Evaluator(const Erased& erased)
      : erased_(erased),
        function_(*erased.function),
        size_(function_.z->type->size),
        term_(size_),
        sum_(size_),
        spare_(size_) {}

  /// The result lasts until the next call.
  const void* call(Stored x, Stored y, Place place = {}) {
    const void* first = operand(0, function_.x.get(), x);
    if (function_.unary != nullptr) function_.unary(term_.data(), first);
    else if (function_.binary != nullptr) function_.binary(term_.data(), first, operand(1, function_.y.get(), y));
    else if (function_.index_unary != nullptr)
      function_.index_unary(term_.data(), first, place.row, place.column, erased_.thunk);
    else return first;
    return term_.data();
  }

  void store(const ValuesView& to, Offset slot, const void* result) const { copy_value(to, slot, view(result), 0); }
  [[nodiscard]] ValuesView view(const void* result) const { return function_.z->view(result); }

  /// Adds a value to a sum, or begins the sum with it.
  void include(void* sum, bool begun, const void* value) {
    if (begun) erased_.add->binary(sum_.data(), sum, value);
    std::memcpy(sum, begun ? sum_.data() : value, size_);
  }
  /// `matrix` is what the product kernels take as their left operand.
  void include_term(void* sum, bool begun, Stored matrix, Stored other) {
    include(sum, begun, erased_.swapped ? call(other, matrix) : call(matrix, other));
  }
  [[nodiscard]] bool finished(const void* sum) const {
    return erased_.add->monoid != nullptr && erased_.add->monoid->finished(sum);
  }
  [[nodiscard]] void* item(void* results, Offset slot) const { return static_cast<std::byte*>(results) + slot * size_; }
  [[nodiscard]] void* spare() { return spare_.data(); }
  [[nodiscard]] bool positional() const { return function_.positional; }
  const void* as_result(Stored value) { return in_domain(0, *function_.z, value); }

 private:
  const void* in_domain(int k, const Domain& domain, Stored value) {
    if (value.values.code == domain.type->code) return value.values.bytes(value.slot);
    copy_value(domain.view(&cast_.at(k)), 0, value.values, value.slot);
    return &cast_.at(k);
  }
  const void* operand(int k, const Domain* domain, Stored value) {
    return (function_.operands_read >> k & 1U) == 0 ? &cast_.at(k) : in_domain(k, *domain, value);
  }

  const Erased& erased_;
  const Function& function_;
  int size_;
  Bytes term_;
  Bytes sum_;
  Bytes spare_;
  std::array<std::uint64_t, 2> cast_{};  // Only built-in values are cast.
};

struct Positional {
  static constexpr bool positional = true;
};

const void* evaluate(Offset slot, Evaluator& op, const operate::MapArgs& args) {
  return op.call({args.operands[0], slot}, {args.operands[1], slot},
                 op.positional() ? args.result.place<Positional>(slot) : Place{});
}

void map(Offset slot, Evaluator& op, const operate::MapArgs& args) {
  if (args.result.structure.has(slot)) op.store(args.out, slot, evaluate(slot, op, args));
}

bool test(Offset slot, Evaluator& op, const operate::MapArgs& args) {
  return args.result.structure.has(slot) && load<bool>(op.view(evaluate(slot, op, args)), 0);
}

void combine(Offset item, Evaluator& op, const operate::CombineArgs& args) {
  const Offset p = args.left.find(item);
  const Offset q = args.right.find(item);
  if (q == kAbsent && (p == kAbsent || args.in_place)) return;
  const Offset target = args.in_place ? args.left.slot(item) : item;
  if (p != kAbsent && q != kAbsent) {
    op.store(args.out, target, op.call({args.left.values, p}, {args.right.values, q}));
  } else if (args.lone == operate::Lone::copied) {
    copy_value(args.out, target, p == kAbsent ? args.right.values : args.left.values, p == kAbsent ? q : p);
  }
}

void fold(Offset group, Evaluator& op, const operate::FoldArgs& args) {
  const Offset begin = args.starts == nullptr ? group : args.starts[group];
  const Offset end = args.starts == nullptr ? group + 1 : args.starts[group + 1];
  void* folded = op.spare();
  op.include(folded, false, op.as_result({args.values, args.order[begin]}));
  for (Offset k = begin + 1; k < end; ++k) {
    op.include(folded, false, op.call({op.view(folded), 0}, {args.values, args.order[k]}));
  }
  op.store(args.out, group, folded);
}

void reduce(Offset part, Evaluator& op, const ReduceArgs& args) {
  void* sum = op.item(args.sums, part);
  bool begun = false;
  for (Offset k = part * args.chunk, end = args.end_of(part); k < end && !(begun && op.finished(sum)); ++k) {
    if (args.has(k)) op.include(sum, std::exchange(begun, true), op.as_result({args.values, k}));
  }
  args.sum_exists[part] = begun ? 1 : 0;
}

bool pull(Offset row, Evaluator& op, const PullArgs& args) {
  if (!args.allows(row)) return false;
  const StructureView& A = args.matrix.structure;
  void* sum = op.item(args.y, row);
  bool begun = false;
  for (Offset slot = A.begin(row), end = A.end(row); slot < end && !(begun && op.finished(sum)); ++slot) {
    const Offset column = A.column_of(slot, row);
    if (!A.has(slot) || !has_bit(args.x_present, column)) continue;
    op.include_term(sum, std::exchange(begun, true), {args.matrix.values, slot}, {args.x, column});
  }
  return begun;
}

void push(Offset part, Evaluator& op, const PushArgs& args) {
  cpu::push_part(part, args, [&](const EdgesView& edges, Offset slot, Offset entry, Column target, bool begun) {
    op.include_term(args.sums.bytes(target), begun, {edges.values, slot}, {args.x, entry});
  });
}

bool dot(Offset slot, Evaluator& op, const DotArgs& args) {
  void* sum = op.item(args.values, slot);
  bool begun = false;
  cpu::match_rows(args, args.mask.stored_cell(slot), [&](Offset p, Offset q, Offset /*inner*/) {
    op.include_term(sum, std::exchange(begun, true), {args.left.values, p}, {args.right.values, q});
    return op.finished(sum);
  });
  return begun;
}

void saxpy(Offset row, Evaluator& op, const cpu::SaxpyArgs& own) {
  const NumericArgs& args = own.product;
  cpu::place_products(row, own, [&](Offset p) {
    return [&, p](Offset slot, bool begun, Offset q) {
      op.include_term(op.item(args.values, slot), begun, {args.left.values, p}, {args.right.values, q});
    };
  });
}

template <class Args, auto kBody>
void generic_loop(const void* state, const void* erased, Offset begin, Offset end, Word* bits) {
  Evaluator op(Erased::of(state));
  const Args& args = *static_cast<const Args*>(erased);
  if constexpr (std::is_void_v<decltype(kBody(begin, op, args))>) {
    for (Offset k = begin; k < end; ++k) kBody(k, op, args);
  } else {
    mark_range(begin, end, bits, [&](Offset k) { return kBody(k, op, args); });
  }
}

}  // namespace

std::pair<Loop, Loop> generic_loops(Job job) {
  switch (job) {
    case Job::map: return {generic_loop<operate::MapArgs, map>, nullptr};
    case Job::test: return {generic_loop<operate::MapArgs, test>, nullptr};
    case Job::combine: return {generic_loop<operate::CombineArgs, combine>, nullptr};
    case Job::fold: return {generic_loop<operate::FoldArgs, fold>, nullptr};
    case Job::reduce: return {generic_loop<ReduceArgs, reduce>, nullptr};
    case Job::mxm: return {generic_loop<DotArgs, dot>, generic_loop<cpu::SaxpyArgs, saxpy>};
    default: return {generic_loop<PullArgs, pull>, generic_loop<PushArgs, push>};
  }
}

}  // namespace rig::detail::c
