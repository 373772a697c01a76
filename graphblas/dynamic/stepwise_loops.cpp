// The loops in which each call needs the one before, and which therefore go one value at a time.
#include "graphblas/dynamic/blocks.hpp"
#include "graphblas/dynamic/loops.hpp"
#include "kernels/cpu/peel.hpp"
#include "kernels/cpu/ranking.hpp"
#include "kernels/portable/running.hpp"
#include "kernels/sweep_args.hpp"

namespace rig::detail::dynamic {
namespace {

/// As Sum.
class OneSum {
 public:
  explicit OneSum(const Monoid& add) : add_(add), value_(add.size()), next_(add.size()) {}

  bool exists = false;

  void include(const void* term) {
    if (exists) add_.op.call(next_.data(), value_.data(), term);
    else std::memcpy(next_.data(), term, add_.size());
    std::swap(value_, next_);
    exists = true;
  }
  [[nodiscard]] const void* value() const { return value_.data(); }
  void store(void* to) const { std::memcpy(to, value_.data(), add_.size()); }

 private:
  const Monoid& add_;
  Bytes value_;
  Bytes next_;
};

/// The multiplies of the values that vertices send, and of their edges.
struct SentTerms : Pairs {
  SentTerms(const Algebra& algebra, const OperandView& graph, const void* sent)
      : Pairs(*algebra.function, *algebra.add->domain().type, algebra.swapped, algebra.origin),
        axis(graph.structure.rows) {
    left = graph.values;
    right = algebra.add->domain().view(sent);
  }
  const void* of(Offset slot, Offset item, Offset target, Offset source) {
    push(slot, item, [&] { return position_of<Positional>(axis, axis, {}, {target, source, 0}); });
    return pop(1);
  }

  AxisView axis;
};

/// As Ranking.
void best(const Algebra& algebra, const RankingArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  const Function& order = *algebra.function;
  const ValuesView values = order.operands[0]->view(args.values);
  const auto is_nan = [&](Offset slot) {
    return values.code >= TypeCode::float32 && values.code != TypeCode::user && std::isnan(load<double>(values, slot));
  };
  const auto says_first = [&](Offset x, Offset y) {
    Complex<double> answer{};  // Room for any number.
    order.call(&answer, values.bytes(x), values.bytes(y));
    return load<bool>(order.result->view(&answer), 0);
  };
  const auto beats = [&](Offset x, Offset y) {
    return is_nan(x) || is_nan(y) ? !is_nan(x) : says_first(x, y) && !says_first(y, x);
  };
  for (Offset row = begin; row < end; ++row)
    cpu::choose_first(row, args, [&](Offset x, Offset y) { return x < y ? !beats(y, x) : beats(x, y); });
}

/// As running::add_up.
void scan(const Algebra& algebra, const ScanArgs& args, Offset begin, Offset end, Word* has_head) {
  const Domain& domain = algebra.add->domain();
  const ValuesView out = domain.view(args.out);
  Reader reader;
  reader.expect(*domain.type);
  OneSum sum(*algebra.add);
  mark_range(begin, end, has_head, [&](Offset chunk) {
    bool found_head = false;
    sum.exists = false;
    if (!args.by_chunk && chunk > 0) sum.include(domain.view(args.open).bytes(chunk - 1));
    for (Offset item = chunk * kScanChunk; item < std::min((chunk + 1) * kScanChunk, args.count); ++item) {
      found_head = found_head || has_bit(args.heads, item);
      sum.exists = sum.exists && !has_bit(args.heads, item);
      sum.include(reader.read(args.values, Consecutive{item}, 1));
      if (!args.by_chunk) sum.store(out.bytes(item));
    }
    if (args.by_chunk) sum.store(out.bytes(chunk));
    return found_head;
  });
}

/// As sweep_item.
void sweep(const Algebra& algebra, const SweepArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  SentTerms terms(algebra, args.in, args.values);
  OneSum arrived(*algebra.add);
  OneSum total(*algebra.add);
  for (Offset k = begin; k < end; ++k) {
    const SweptItem target = SweptItem::of(args, k);
    arrived.exists = total.exists = false;
    for (Offset slot = target.begin; slot < target.begin + target.length; ++slot) {
      const Column source = args.in.structure.indices[slot];
      if (const Word item = target.item_of(source); args.turns[item] < target.turn && args.present[item])
        arrived.include(terms.of(slot, item, target.vertex, source));
    }
    if (!arrived.exists) continue;
    if (args.present[target.item]) total.include(terms.right.bytes(target.item));
    total.include(arrived.value());
    total.store(terms.right.bytes(target.item));
    args.present[target.item] = true;
  }
}

void peel(const Algebra& algebra, const cpu::PeelArgs& args, Offset /*begin*/, Offset /*end*/, Word* /*bits*/) {
  SentTerms terms(algebra, args.out, args.values);
  visit_wide_type(algebra.add->domain().type->code, [&]<class T>(T /*zero*/) {
    if constexpr (is_integer<T>) {
      // A vertex that has been taken holds its level.
      cpu::peel_levels<T>(args, [&](T value, T /*level*/, Offset slot, Column source, Column target) {
        T sum{};
        algebra.add->op.call(&sum, &value, terms.of(slot, source, target, source));
        return sum;
      });
    }
  });
}

}  // namespace

Loops stepwise_loops(Job job) {
  switch (job) {
    case Job::order: return {.best = range_loop<RankingArgs, best>};
    case Job::scan: return {.scan = range_loop<ScanArgs, scan>};
    case Job::sweep: return {.sweep = range_loop<SweepArgs, sweep>};
    default: return {.peel = range_loop<cpu::PeelArgs, peel>};
  }
}

}  // namespace rig::detail::dynamic
