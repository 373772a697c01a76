// The reductions, scatter and sort_order.
#include "tests/conformance/by_hand.hpp"
#include "tests/conformance/product_shapes.hpp"

namespace rig::test {
namespace {

void draw_rows(Draft& draft) {
  const auto [outer, inner] = draw_vector_product(draft);
  draft.matrix(kA, outer, inner);
  draft.vector(kC, outer);
}

void draw_columns(Draft& draft) {
  const auto [outer, inner] = draw_vector_product(draft);
  draft.matrix(kA, inner, outer);
  draft.vector(kC, outer);
}

/// Among the values are the limits of int32, and powers of two that add up to 2^32.
void draw_extreme_columns(Draft& draft) {
  const auto [outer, inner] = draw_vector_product(draft);
  draft.matrix(kA, inner, outer);
  const bool positive = draft.random().one_in(2);
  change_values(draft, kA, [&](Real value) { return positive ? 0x1p30 : std::min<Real>(value * 0x1p29, 0x1p31 - 1); });
  draft.vector(kC, outer);
}

GrB_Info refer_column_sums(const Reference& r, GrB_Monoid monoid) {
  const Foreign flipped(transposed(r.drawn.operands[kA].as_read()));
  return GrB_Matrix_reduce_Monoid(r.C, r.vector_mask(), r.accumulator, monoid, flipped, r.descriptor);
}

/// The sum is then assigned to all of a short vector, which shows whether it exists.
template <Rank kRank>
void draw_total(Draft& draft) {
  const Dimension columns = draft.dimension(kRank == Rank::matrix ? 40 : 600);
  if (kRank == Rank::matrix) draft.matrix(kA, draft.dimension(), columns);
  else draft.vector(kA, columns);
  draft.vector(kC, Dimension::of_size(5));
}

GrB_Info refer_total(const Reference& r, GrB_Monoid monoid) {
  const Foreign total = Foreign::scalar(0);
  succeed(GrB_Matrix_reduce_Monoid_Scalar(total, nullptr, monoid, r.A, nullptr));
  return GrB_Vector_assign_Scalar(r.C, r.vector_mask(), r.accumulator, total, GrB_ALL, r.drawn.output_shape().columns,
                                  r.descriptor);
}

void draw_scatter(Draft& draft) {
  const Dimension targets = draft.dimension();
  draft.drawn().columns = draft.list(targets, draft.random().between(0, 300));
  draft.vector(kA, draft.drawn().columns.positions);
  draft.vector(kC, targets);
}

GrB_Info refer_scatter(const Reference& r) {
  Table sums = r.blank(TypeCode::int64);
  for (const auto& [cell, value] : r.drawn.operands[kA].stored.entries)
    sums.entries[{0, r.drawn.columns.items.at(cell.column)}] += value;
  return r.write(Foreign(sums));
}

void draw_order(Draft& draft) {
  draft.vector(kA, draft.dimension(300));
  draft.vector(kC, Dimension::of_size(std::ssize(draft.drawn().operands[kA].stored.entries)));
}

GrB_Info refer_order(const Reference& r) {
  std::multimap<Real, Index> by_value;  // Equal keys stay in the order of insertion.
  for (const auto& [cell, value] : r.drawn.operands[kA].stored.entries) by_value.emplace(value, cell.column);
  Table order = r.blank(TypeCode::int64);
  for (const auto& [value, index] : by_value) order.entries.emplace(Cell{0, std::ssize(order.entries)}, index);
  return r.write(Foreign(order));
}

constexpr auto kOrder = [](auto& in, auto... how) { in.C(how...) = sort_order(in.A); };

const bool kReductionsEnlisted = enlist({
    operation<IntVector, IntMatrix>(
        "reduce_rows", draw_rows, [](auto& in, auto... how) { in.C(how...) = reduce_rows(in.A, plus<Int>); },
        [](const Reference& r) {
          return GrB_Matrix_reduce_Monoid(r.C, r.vector_mask(), r.accumulator, GrB_PLUS_MONOID_INT64, r.A,
                                          r.descriptor);
        }),
    operation<Vector<double>, Matrix<double>>(
        "reduce_columns with casts", draw_columns,
        [](auto& in, auto... how) { in.C(how...) = reduce_columns(in.A, max<std::int32_t>); },
        [](const Reference& r) { return refer_column_sums(r, GrB_MAX_MONOID_INT32); }),
    operation<IntVector, IntMatrix>(
        "reduce_columns of integers that cancel", draw_columns,
        [](auto& in, auto... how) { in.C(how...) = reduce_columns(in.A, plus<Int>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_column_sums(r, GrB_PLUS_MONOID_INT64); }, {{"columns.atomic"}}),
    operation<Vector<double>, Matrix<double>>(
        "reduce_columns of reals that cancel", draw_columns,
        [](auto& in, auto... how) { in.C(how...) = reduce_columns(in.A, plus<double>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_column_sums(r, GrB_PLUS_MONOID_FP64); }, {{"columns.atomic"}}),
    operation<IntVector, Matrix<std::int32_t>>(
        "reduce_columns that wraps", draw_extreme_columns,
        [](auto& in, auto... how) { in.C(how...) = reduce_columns(in.A, plus<std::int32_t>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_column_sums(r, GrB_PLUS_MONOID_INT32); }),
    operation<IntVector, Matrix<std::int32_t>>(
        "reduce_columns of terms that are the identity", draw_extreme_columns,
        [](auto& in, auto... how) { in.C(how...) = reduce_columns(in.A, max<std::int32_t>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_column_sums(r, GrB_MAX_MONOID_INT32); }),
    operation<IntVector, IntMatrix>(
        "reduce_columns without an atomic", draw_columns,
        [](auto& in, auto... how) { in.C(how...) = reduce_columns(in.A, plus<std::int8_t>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_column_sums(r, GrB_PLUS_MONOID_INT8); }, {{"columns.pushed"}}),
    operation<IntVector, IntMatrix>(
        "reduce of a matrix", draw_total<Rank::matrix>,
        [](auto& in, auto... how) { in.C(how...) = Scalar<Int>(reduce_to_scalar(in.A, plus<Int>)); },
        [](const Reference& r) { return refer_total(r, GrB_PLUS_MONOID_INT64); }, {{"reduce"}}),
    operation<IntVector, Vector<double>>(
        "reduce of a vector with casts", draw_total<Rank::vector>,
        [](auto& in, auto... how) { in.C(how...) = Scalar<Int>(reduce_to_scalar(in.A, plus<std::int8_t>)); },
        [](const Reference& r) { return refer_total(r, GrB_PLUS_MONOID_INT8); }),
    operation<IntVector, IntVector>("scatter", draw_scatter,
                                    [](auto& in, auto... how) {
                                      in.C(how...) = scatter(in.A, in.objects.columns(), in.C.size(), plus<Int>,
                                                             in.drawn.descriptor);
                                    },
                                    refer_scatter, {{"push.cpu", "push.atomic", "push.regroup"}}),
    operation<IntVector, Vector<double>>("sort_order of reals", draw_order, kOrder, refer_order),
    operation<IntVector, Vector<std::int8_t>>("sort_order of integers", draw_order, kOrder, refer_order),
});

}  // namespace
}  // namespace rig::test
