// apply, select and erase_if with vectors beside the matrix.
#include "tests/conformance/by_hand.hpp"

namespace rig::test {
namespace {

RIG_STRUCT(Digits, Index operator()(Index x, Index y, Index z) const { return 100 * x + 10 * y + z; });
RIG_STRUCT(OverTheGap, bool operator()(Index x, Index y, Index z) const { return x > y - z; });

/// Half of the vectors that can be are full, which takes other kernels.
void draw_beside(Draft& draft, Role role, const Dimension& size) {
  if (!draft.huge() && draft.random().one_in(2)) draft.full_vector(role, size.size);
  else draft.vector(role, size);
}

template <bool kByRow>
void draw_broadcast(Draft& draft) {
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension(60);
  draft.matrix(kA, rows, columns);
  draw_beside(draft, kB, kByRow ? rows : columns);
  draft.matrix(kC, rows, columns);
}

void draw_square_broadcast(Draft& draft) {
  const Dimension size = draft.dimension();
  draft.matrix(kA, size, size);
  draw_beside(draft, kB, size);
  draft.matrix(kC, size, size);
}

/// The matrix is C, which leaves A for its rows and B for its columns.
void draw_two_broadcasts(Draft& draft) {
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension(60);
  draw_beside(draft, kA, rows);
  draw_beside(draft, kB, columns);
  draft.matrix(kC, rows, columns);
}

Foreign diagonal_of_b(const Reference& r) {
  const Table& vector = r.drawn.operands[kB].stored;
  Table matrix{{Rank::matrix, vector.shape.columns, vector.shape.columns}, vector.type};
  for (const auto& [cell, value] : vector.entries) matrix.entries[{cell.column, cell.column}] = value;
  return Foreign(matrix);
}

/// `result` gets each entry with the values of the vectors at its row and column, and gives the new entry, if any.
template <class Result>
Foreign broadcast_by_hand(const Reference& r, const std::array<Role, 3>& roles, const Result& result) {
  const auto& [matrix, of_rows, of_columns] = roles;
  Table table = r.blank(TypeCode::int64);
  for (const auto& [cell, value] : r.drawn.operands.at(matrix).as_read().entries) {
    const std::optional<Real> entry = result(value, entry_at(r.drawn.operands.at(of_rows).stored, {0, cell.row}),
                                             entry_at(r.drawn.operands.at(of_columns).stored, {0, cell.column}));
    if (entry) table.entries.emplace(cell, *entry);
  }
  return Foreign(table);
}

using Perhaps = std::optional<Real>;

Perhaps only_if(bool holds, Real value) { return holds ? Perhaps(value) : std::nullopt; }

GrB_Info refer_erasure(const Reference& r) {
  const Foreign left = broadcast_by_hand(
      r, {kC, kA, kB}, [](Real x, Perhaps u, Perhaps v) { return only_if(!u || !v || x <= *u - *v, x); });
  return GrB_Matrix_apply(r.C, nullptr, nullptr, GrB_IDENTITY_INT64, left, nullptr);
}

const bool kBroadcastEnlisted = enlist({
    operation<IntMatrix, IntMatrix, IntVector>(
        "apply with by_row", draw_broadcast<true>,
        [](auto& in, auto... how) { in.C(how...) = apply(in.A, by_row(in.B), minus<Int>); },
        [](const Reference& r) {
          return GrB_mxm(r.C, r.matrix_mask(), r.accumulator, GxB_PLUS_RMINUS_INT64, diagonal_of_b(r), r.A,
                         r.descriptor);
        },
        {{"map.cpu", "map.plain"}}),
    operation<IntMatrix, IntMatrix, IntVector>(
        "apply with by_column first", draw_broadcast<false>,
        [](auto& in, auto... how) { in.C(how...) = apply(by_column(in.B), in.A, minus<Int>); },
        [](const Reference& r) {
          return GrB_mxm(r.C, r.matrix_mask(), r.accumulator, GxB_PLUS_RMINUS_INT64, r.A, diagonal_of_b(r),
                         r.descriptor);
        },
        {{"map.cpu", "map.plain"}}),
    operation<IntMatrix, IntVector, IntVector>(
        "apply with by_row and by_column", draw_two_broadcasts,
        [](auto& in, auto... how) { in.C(how...) = apply(by_row(in.A), in.C, by_column(in.B), Digits{}); },
        [](const Reference& r) {
          return r.write(broadcast_by_hand(r, {kC, kA, kB}, [](Real x, Perhaps u, Perhaps v) {
            return u && v ? Perhaps(100 * *u + 10 * x + *v) : std::nullopt;
          }));
        }),
    operation<IntMatrix, IntMatrix, IntVector>(
        "select with by_column", draw_broadcast<false>,
        [](auto& in, auto... how) { in.C(how...) = select(in.A, by_column(in.B), greater<Int>); },
        [](const Reference& r) {
          return r.write(broadcast_by_hand(r, {kA, kB, kB},
                                           [](Real x, Perhaps /*u*/, Perhaps v) { return only_if(v && x > *v, x); }));
        }),
    operation<IntMatrix, IntMatrix, IntVector>(
        "select with by_row and by_column", draw_square_broadcast,
        [](auto& in, auto... how) { in.C(how...) = select(in.A, by_row(in.B), by_column(in.B), OverTheGap{}); },
        [](const Reference& r) {
          return r.write(broadcast_by_hand(
              r, {kA, kB, kB}, [](Real x, Perhaps u, Perhaps v) { return only_if(u && v && x > *u - *v, x); }));
        }),
    operation<IntMatrix, IntVector, IntVector>(
        "erase_if with by_row and by_column", draw_two_broadcasts,
        [](auto& in, auto... /*how*/) { in.C.erase_if(by_row(in.A), by_column(in.B), OverTheGap{}); }, refer_erasure),
});

}  // namespace
}  // namespace rig::test
