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
        add_(erased.add != nullptr ? *erased.add : function_),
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

  /// `matrix` is what the product kernels take as their left operand.
  const void* term(Stored matrix, Stored other) { return erased_.swapped ? call(other, matrix) : call(matrix, other); }

  /// Adds a value to a sum, or begins the sum with it.
  void include(void* sum, bool begun, const void* value) {
    if (begun) add_.binary(sum_.data(), sum, value);
    std::memcpy(sum, begun ? sum_.data() : value, size_);
  }

  /// As sum_of_terms, into `sum`. Returns whether there was a term.
  template <class Visit>
  bool sum_terms(void* sum, const Visit& visit) {
    Offset terms = 0;  // Of the last block.
    BlockLevels levels;
    const auto prepend = [&](int level) {
      add_.binary(sum_.data(), held_[level].data(), sum);
      std::memcpy(sum, sum_.data(), size_);
    };
    visit([&, limit = block()](const void* value) {
      if (terms == limit) {
        const int level = levels.carry(prepend);
        if (level == std::ssize(held_)) held_.emplace_back(size_);
        std::memcpy(held_[level].data(), sum, size_);
        terms = 0;
      }
      include(sum, terms++ > 0, value);
      return add_.monoid != nullptr && add_.monoid->finished(sum);
    });
    levels.finish(prepend);
    return terms > 0;
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int block() const { return block_terms(function_.z->type->code); }

  [[nodiscard]] bool is_builtin_monoid() const { return add_.monoid != nullptr; }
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
  const Function& add_;
  int size_;
  Bytes term_;
  Bytes sum_;
  Bytes spare_;
  std::vector<Bytes> held_;              // For BlockLevels.
  std::array<std::uint64_t, 2> cast_{};  // Only built-in values are cast.
};

/// As cpu::Joiner.
struct Joiner {
  Evaluator& op;

  [[nodiscard]] int size() const { return op.size(); }
  [[nodiscard]] int block() const { return op.block(); }
  void operator()(void* sum, const void* later) const { op.include(sum, true, later); }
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
  if (op.is_builtin_monoid()) {
    op.sum_terms(folded, [&](const auto& take) {
      for (Offset k = begin; k < end; ++k) take(op.as_result({args.values, args.order[k]}));
    });
  } else {
    op.include(folded, false, op.as_result({args.values, args.order[begin]}));
    for (Offset k = begin + 1; k < end; ++k) {
      op.include(folded, false, op.call({op.view(folded), 0}, {args.values, args.order[k]}));
    }
  }
  op.store(args.out, group, folded);
}

void reduce(Offset part, Evaluator& op, const ReduceArgs& args) {
  const bool exists = op.sum_terms(op.item(args.sums, part), [&](const auto& take) {
    for (Offset k = part * args.chunk, end = args.end_of(part); k < end; ++k) {
      if (args.has(k) && take(op.as_result({args.values, k}))) return;
    }
  });
  args.sum_exists[part] = exists ? 1 : 0;
}

bool pull(Offset row, Evaluator& op, const PullArgs& args) {
  if (!args.allows(row)) return false;
  const StructureView& A = args.matrix.structure;
  return op.sum_terms(op.item(args.y, row), [&](const auto& take) {
    for (Offset slot = A.begin(row), end = A.end(row); slot < end; ++slot) {
      const Offset column = A.column_of(slot, row);
      if (!A.has(slot) || !has_bit(args.x_present, column)) continue;
      if (take(op.term({args.matrix.values, slot}, {args.x, column}))) return;
    }
  });
}

void push(Offset part, Evaluator& op, const PushArgs& args) {
  const auto term = [&](const EdgesView& edges, Offset slot, Offset entry, Column target, bool begun) {
    op.include(args.sums.bytes(target), begun, op.term({edges.values, slot}, {args.x, entry}));
  };
  cpu::push_part(part, args, Joiner{op}, term);
}

bool dot(Offset slot, Evaluator& op, const DotArgs& args) {
  return op.sum_terms(op.item(args.values, slot), [&](const auto& take) {
    cpu::match_rows(args, args.mask.stored_cell(slot), [&](Offset p, Offset q, Offset /*inner*/) {
      return take(op.term({args.left.values, p}, {args.right.values, q}));
    });
  });
}

void saxpy(Offset row, Evaluator& op, const cpu::SaxpyArgs& own) {
  const NumericArgs& args = own.product;
  cpu::place_products(row, own, Joiner{op}, [&](Offset p) {
    return [&, p](Offset slot, bool begun, Offset q) {
      op.include(op.item(args.values, slot), begun, op.term({args.left.values, p}, {args.right.values, q}));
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

Loops generic_loops(Job job) {
  switch (job) {
    case Job::map: return {.map = generic_loop<operate::MapArgs, map>};
    case Job::test: return {.test = generic_loop<operate::MapArgs, test>};
    case Job::combine: return {.combine = generic_loop<operate::CombineArgs, combine>};
    case Job::fold: return {.fold = generic_loop<operate::FoldArgs, fold>};
    case Job::reduce: return {.reduce = generic_loop<ReduceArgs, reduce>};
    case Job::mxm: return {.dot = generic_loop<DotArgs, dot>, .saxpy = generic_loop<cpu::SaxpyArgs, saxpy>};
    default: return {.pull = generic_loop<PullArgs, pull>, .push = generic_loop<PushArgs, push>};
  }
}

}  // namespace rig::detail::c
