// The loops of kernels/cpu: reductions, products and propagate.
#include <cstring>

#include "graphblas/dynamic/loops.hpp"
#include "graphblas/dynamic/sums.hpp"
#include "kernels/cpu/dense_products.hpp"
#include "kernels/cpu/products.hpp"
#include "kernels/cpu/propagate.hpp"
#include "kernels/cpu/saxpy.hpp"

namespace rig::detail::dynamic {
namespace {

/// The multiplies of a product.
struct Terms : Pairs {
  Terms(const Algebra& algebra, const ValuesView& left_values, const ValuesView& right_values)
      : Pairs(*algebra.function, *algebra.add->domain().type, algebra.swapped, algebra.origin) {
    left = left_values;
    right = right_values;
  }
};

void reduce(const Algebra& algebra, const ReduceArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  const Monoid& add = *algebra.add;
  Terms terms(algebra, args.values, {});
  GatheredSums sums(add, terms, args.sums);
  LongSum parts(add);
  const auto stretch = [&](Offset first, int count) { return terms.call(Consecutive{first}, Consecutive{}, count); };
  for (Offset part = begin; part < end; ++part) {
    const auto of_range = [&](Offset first, Offset last) {
      void* sum = add.domain().view(args.sums).bytes(part);
      const std::array run{first, last};
      if (terms.returns_left()) add.summing.sum_runs(add, sum, args.values.bytes(first), run.data(), 1);
      else sum_range(sum, first, last, terms.capacity(), parts, stretch);
    };
    const auto of_slots = [&](const auto& walk) {
      walk([&](Offset slot) { return sums.add(slot, 0, [] { return Position{}; }); });
      return sums.end(part);
    };
    cpu::reduce_part(part, args, of_range, of_slots);
  }
  sums.flush();
}

/// Every slot gives a term, so a block is a stretch of the matrix as it lies: whole rows, or part of a long one.
void pull_every_slot(const Monoid& add, Terms& terms, const PullArgs& args, Offset begin, Offset end, Word* present) {
  const Offset* offsets = args.matrix.structure.offsets;
  const ValuesView y = add.domain().view(args.y);
  const int capacity = terms.capacity();
  const auto stretch = [&](Offset first, int count) {
    return terms.call(Consecutive{first}, args.matrix.structure.indices + first, count);
  };
  mark_range(begin, end, present, [&](Offset row) { return offsets[row + 1] > offsets[row]; });
  if (terms.returns_left()) {
    add.summing.sum_runs(add, y.bytes(begin), terms.left.bytes(offsets[begin]), offsets + begin,
                         static_cast<int>(end - begin));
    return;
  }
  LongSum parts(add);
  for (Offset row = begin; row < end;) {
    const Offset first = offsets[row];
    const Offset most = std::min<Offset>(end - row, kMostCalls);
    const Offset rows = partition_point(0, most, [&](Offset k) { return offsets[row + k + 1] - first <= capacity; });
    if (rows == 0) sum_range(y.bytes(row), first, offsets[row + 1], capacity, parts, stretch);
    else if (const auto count = static_cast<int>(offsets[row + rows] - first); count > 0)
      add.summing.sum_runs(add, y.bytes(row), stretch(first, count), offsets + row, static_cast<int>(rows));
    row += std::max<Offset>(rows, 1);
  }
}

void pull(const Algebra& algebra, const PullArgs& args, Offset begin, Offset end, Word* present) {
  const Monoid& add = *algebra.add;
  const StructureView& A = args.matrix.structure;
  Terms terms(algebra, args.matrix.values, args.x);
  if (!A.dense() && A.present == nullptr && args.x_present == nullptr && args.mask == nullptr &&
      !algebra.function->positional() && add.stop != Stop::at_once) {
    pull_every_slot(add, terms, args, begin, end, present);
    return;
  }
  GatheredSums sums(add, terms, args.y);
  mark_range(begin, end, present, [&](Offset row) {
    if (!args.allows(row)) return false;
    cpu::walk_row(row, args, [&](Offset slot, Offset column) {
      return sums.add(slot, column, [&] { return args.position<Positional>(row, column); });
    });
    return sums.end(row);
  });
  sums.flush();
}

void push(const Algebra& algebra, const PushArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  Terms terms(algebra, args.stored.values, args.x);
  ScatteredTerms sums(*algebra.add, terms, args.sums.data);
  for (Offset part = begin; part < end; ++part) {
    cpu::push_part(part, args, sums, [&](const EdgesView& edges, Offset slot, Offset entry, Column target, bool begun) {
      if (edges.values.data != terms.left.data) {  // The pending edges follow the stored ones.
        sums.flush();
        terms.left = edges.values;
      }
      sums.add(target, begun, slot, entry, [&] { return args.position<Positional>(target, entry); });
    });
  }
  sums.flush();
}

void dot(const Algebra& algebra, const DotArgs& args, Offset begin, Offset end, Word* alive) {
  Terms terms(algebra, args.left.values, args.right.values);
  GatheredSums sums(*algebra.add, terms, args.values);
  mark_range(begin, end, alive, [&](Offset slot) {
    const Cell cell = cpu::begin_dot(slot, args);
    cpu::match_rows(args, cell, [&](Offset p, Offset q, Offset inner) {
      return sums.add(p, q, [&] { return args.position<Positional>(cell, inner); });
    });
    if (!args.summed) return sums.end(slot);
    if (sums.end(word_of(slot), args.alive[word_of(slot)] != 0)) args.alive[word_of(slot)] = 1;
    return false;
  });
  sums.flush();
}

void saxpy(const Algebra& algebra, const cpu::SaxpyArgs& own, Offset begin, Offset end, Word* /*bits*/) {
  const NumericArgs& args = own.product;
  Terms terms(algebra, args.left.values, args.right.values);
  ScatteredTerms sums(*algebra.add, terms, args.values);
  for (Offset row = begin; row < end; ++row) {
    cpu::place_products(row, own, sums, [&](Offset p) {
      return [&, p](Offset slot, bool begun, Offset q) {
        sums.add(slot, begun, p, q, [&] {
          return args.position<Positional>(row, args.left.structure.indices[p], args.right.structure.indices[q]);
        });
      };
    });
  }
  sums.flush();
}

/// Sums for cpu::walk_spmm that grow side by side: each entry of A multiplies a stretch of a row of X.
struct StretchSums {
  const SpmmArgs& args;
  Terms& terms;
  SideBySideSums sums;

  [[nodiscard]] int width() const { return terms.capacity(); }
  bool add(cpu::RowRun run, Offset slot, Offset inner) {
    const Strided x{args.x.slot(inner, run.first.column), args.x.column_stride};
    sums.add(x.step == 1 ? terms.call(Strided{slot, 0}, Consecutive{x.first}, run.count)
                         : terms.call(Strided{slot, 0}, x, run.count),
             run.count);
    return false;
  }
  void finish(cpu::RowRun run) {
    sums.finish(args.y.values, {args.y.slot(run.first.row, run.first.column), args.y.column_stride}, run.count);
  }
};

/// The same for one cell after another, whose terms are queued.
struct CellSums {
  const SpmmArgs& args;
  GatheredSums sums;

  static constexpr int width() { return 1; }
  bool add(cpu::RowRun run, Offset slot, Offset inner) {
    return sums.add(slot, args.x.slot(inner, run.first.column),
                    [&] { return args.position<Positional>(run.first.row, inner, run.first.column); });
  }
  void finish(cpu::RowRun run) { sums.end(args.y.slot(run.first.row, run.first.column)); }
};

template <bool kSwapped>
void spmm(const Algebra& algebra, const SpmmArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  Algebra ordered = algebra;
  ordered.swapped = kSwapped;
  Terms terms(ordered, args.matrix.values, args.x.values);
  const auto walk = [&](auto& sums) {
    for (Offset item = begin; item < end; ++item) cpu::walk_spmm(cpu::spmm_item(item, args), args, sums);
  };
  constexpr Offset kWide = 8;  // With fewer columns, the calls for a stretch cost more than queueing each term.
  if (args.width >= kWide && !algebra.function->positional()) {
    StretchSums stretches{.args = args, .terms = terms, .sums = {*algebra.add, terms.capacity()}};
    walk(stretches);
    return;
  }
  CellSums cells{.args = args, .sums = {*algebra.add, terms, args.y.values.data}};
  walk(cells);
  cells.sums.flush();
}

void sddmm(const Algebra& algebra, const SddmmArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  Terms terms(algebra, args.left.values, args.right.values);
  GatheredSums sums(*algebra.add, terms, args.values);
  for (Offset slot = begin; slot < end; ++slot) {
    const Cell cell = args.pattern.stored_cell(slot);
    cpu::walk_sddmm(cell, 0, args.inner, 1, [&](Cell u, Cell v, int /*count*/) {
      return sums.add(args.left.slot(u.row, u.column), args.right.slot(v.row, v.column),
                      [&] { return args.position<Positional>(cell, u.column); });
    });
    sums.end(slot);
  }
  sums.flush();
}

/// As cpu::TypedVertices. A value is slot 0 of a view.
class Vertices {
 public:
  Vertices(const Algebra& algebra, const cpu::AdvanceArgs& args)
      : add_(*algebra.add),
        args_(args),
        values_(add_.domain().view(args.values)),
        term_(add_.size()),
        sum_(add_.size()) {
    if (algebra.priority != nullptr) priority_.emplace(*algebra.priority, type_of<double>);
  }

  [[nodiscard]] bool prioritised() const { return priority_.has_value(); }
  double priority(Column vertex) {
    if (!priority_) return 0;
    priority_->load(0, values_, Consecutive{vertex}, 1);
    return *static_cast<const double*>(priority_->call(1));
  }
  ValuesView reached(Offset k) {
    const ValuesView term = add_.domain().view(term_.data());
    copy_value(term, 0, args_.reached_values, k);
    return term;
  }
  ValuesView added_to(Column vertex, const ValuesView& value) {
    add_.op.call(sum_.data(), values_.bytes(vertex), value.data);
    return add_.domain().view(sum_.data());
  }
  [[nodiscard]] bool holds(Column vertex, const ValuesView& value) const {
    if (value.code == TypeCode::user) return same_bytes(value, 0, values_, vertex);
    return visit_number_type(value.code,
                             [&]<class T>(T /*zero*/) { return unchanged(value.at<T>(0), values_.at<T>(vertex)); });
  }
  void set(Column vertex, const ValuesView& value) const { copy_value(values_, vertex, value, 0); }
  void send(Column vertex, Offset place) const {
    copy_value(add_.domain().view(args_.frontier_values), place, values_, vertex);
  }

 private:
  const Monoid& add_;
  const cpu::AdvanceArgs& args_;
  ValuesView values_;
  Bytes term_;
  Bytes sum_;
  std::optional<Caller> priority_;
};

void advance(const Algebra& algebra, const cpu::AdvanceArgs& args, Offset /*begin*/, Offset /*end*/, Word* /*bits*/) {
  Vertices vertices(algebra, args);
  cpu::advance_vertices(vertices, args);
}

/// As settling::settle.
void settle(const Algebra& algebra, const SettleArgs& args, Offset begin, Offset end, Word* bits) {
  cpu::AdvanceArgs arrays{};
  arrays.reached_values = args.reached;
  arrays.values = args.values;
  Vertices vertices(algebra, arrays);
  mark_range(begin, end, bits, [&](Offset k) {
    const auto vertex = static_cast<Column>(k);
    const bool held = has_bit(args.held, k);
    const ValuesView value = held ? vertices.added_to(vertex, vertices.reached(k)) : vertices.reached(k);
    if (held && vertices.holds(vertex, value)) return false;
    vertices.set(vertex, value);
    if (vertices.prioritised()) args.priorities[k] = vertices.priority(vertex);
    return true;
  });
}

}  // namespace

Loops summing_loops(Job job) {
  switch (job) {
    case Job::reduce: return {.reduce = range_loop<ReduceArgs, reduce>};
    case Job::propagate:
      return {.advance = range_loop<cpu::AdvanceArgs, advance>, .settle = range_loop<SettleArgs, settle>};
    case Job::mxv: return {.pull = range_loop<PullArgs, pull>, .push = range_loop<PushArgs, push>};
    default:
      return {.dot = range_loop<DotArgs, dot>,
              .saxpy = range_loop<cpu::SaxpyArgs, saxpy>,
              .spmm = range_loop<SpmmArgs, spmm<false>>,
              .swapped_spmm = range_loop<SpmmArgs, spmm<true>>,
              .sddmm = range_loop<SddmmArgs, sddmm>};
  }
}

}  // namespace rig::detail::dynamic
