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
      : Pairs(*algebra.function, *algebra.add->domain().type, algebra.swapped) {
    left = left_values;
    right = right_values;
  }
};

void reduce(const Algebra& algebra, const ReduceArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  const Monoid& add = *algebra.add;
  Terms terms(algebra, args.values, {});
  GatheredSums sums(add, terms, args.sums);
  LongSum parts(add);
  for (Offset part = begin; part < end; ++part) {
    const Offset last = args.end_of(part);
    if (args.present == nullptr && args.exists == nullptr) {
      void* sum = add.domain().view(args.sums).bytes(part);
      const std::array run{part * args.chunk, last};
      const auto stretch = [&](Offset first, int count) {
        return terms.call(Consecutive{first}, Consecutive{}, count);
      };
      if (terms.returns_left()) add.summing.sum_runs(add, sum, args.values.bytes(run[0]), run.data(), 1);
      else sum_range(sum, run[0], last, terms.capacity(), parts, stretch);
      args.sum_exists[part] = 1;
      continue;
    }
    for (Offset k = part * args.chunk; k < last; ++k) {
      if (args.has(k) && sums.add(k, 0, [] { return Position{}; })) break;
    }
    args.sum_exists[part] = sums.end(part) ? 1 : 0;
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

/// A stretch of one row of Y, whose sums grow side by side: each entry of A multiplies a stretch of a row of X.
void spmm_stretch(Cell first, int count, Terms& terms, SideBySideSums& sums, const SpmmArgs& args) {
  const StructureView& A = args.matrix.structure;
  const Offset begin = A.begin(first.row);
  const Offset end = A.end(first.row);
  if (begin == end) return;
  for (Offset slot = begin; slot < end; ++slot) {
    const Strided x{args.x.slot(A.column_of(slot, first.row), first.column), args.x.column_stride};
    sums.add(x.step == 1 ? terms.call(Strided{slot, 0}, Consecutive{x.first}, count)
                         : terms.call(Strided{slot, 0}, x, count),
             count);
  }
  sums.finish(args.y.values, {args.y.slot(first.row, first.column), args.y.column_stride}, count);
}

template <bool kSwapped>
void spmm(const Algebra& algebra, const SpmmArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  const StructureView& A = args.matrix.structure;
  Terms terms({.function = algebra.function, .add = algebra.add, .swapped = kSwapped}, args.matrix.values,
              args.x.values);
  GatheredSums sums(*algebra.add, terms, args.y.values.data);
  SideBySideSums stretches(*algebra.add, terms.capacity());
  for (Offset item = begin; item < end; ++item) {
    const cpu::SpmmItem part = cpu::SpmmItem::numbered(item, args);
    constexpr Offset kWide = 8;  // With fewer columns, the calls for a stretch cost more than queueing each term.
    if (part.end - part.begin >= kWide && !algebra.function->positional()) {
      for (Offset column = part.begin; column < part.end; column += terms.capacity())
        spmm_stretch({part.row, column}, static_cast<int>(std::min<Offset>(terms.capacity(), part.end - column)), terms,
                     stretches, args);
      continue;
    }
    for (Offset column = part.begin; column < part.end; ++column) {
      for (Offset slot = A.begin(part.row), last = A.end(part.row); slot < last; ++slot) {
        const Offset inner = A.column_of(slot, part.row);
        const auto locate = [&] { return args.position<Positional>(part.row, inner, column); };
        if (sums.add(slot, args.x.slot(inner, column), locate)) break;
      }
      sums.end(args.y.slot(part.row, column));
    }
  }
  sums.flush();
}

void sddmm(const Algebra& algebra, const SddmmArgs& args, Offset begin, Offset end, Word* /*bits*/) {
  Terms terms(algebra, args.left.values, args.right.values);
  GatheredSums sums(*algebra.add, terms, args.values);
  for (Offset slot = begin; slot < end; ++slot) {
    const Cell cell = args.pattern.stored_cell(slot);
    for (Offset k = 0; k < args.inner; ++k) {
      const auto locate = [&] { return args.position<Positional>(cell, k); };
      if (sums.add(args.left.slot(cell.row, k), args.right.slot(cell.column, k), locate)) break;
    }
    sums.end(slot);
  }
  sums.flush();
}

/// As cpu::TypedVertices.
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
  bool fold(Offset reached, Column vertex, bool present) {
    const ValuesView value = add_.domain().view(present ? sum_.data() : term_.data());
    copy_value(add_.domain().view(term_.data()), 0, args_.reached_values, reached);
    if (present) add_.op.call(sum_.data(), values_.bytes(vertex), term_.data());
    if (present && same(value, vertex)) return false;
    copy_value(values_, vertex, value, 0);
    return true;
  }
  void send(Column vertex, Offset place) const {
    copy_value(add_.domain().view(args_.frontier_values), place, values_, vertex);
  }

 private:
  [[nodiscard]] bool same(const ValuesView& value, Column vertex) const {
    if (value.code == TypeCode::user) return same_bytes(value, 0, values_, vertex);
    return visit_number_type(value.code,
                             [&]<class T>(T /*zero*/) { return unchanged(value.at<T>(0), values_.at<T>(vertex)); });
  }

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

}  // namespace

Loops summing_loops(Job job) {
  switch (job) {
    case Job::reduce: return {.reduce = range_loop<ReduceArgs, reduce>};
    case Job::propagate: return {.advance = range_loop<cpu::AdvanceArgs, advance>};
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
