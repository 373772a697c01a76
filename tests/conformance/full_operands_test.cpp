// mxm with a full operand, against SuiteSparse in every mode of writing.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

/// Sizes on both sides of a pack, a group, a slab and a tile.
Dimension draw_width(Draft& draft) {
  return Dimension::of_size(draft.random().pick<Index>({1, 2, 7, 8, 19, 33, 96, 130}));
}

/// The dimension of the sparse operand that the result keeps. It may be huge.
Dimension draw_outer(Draft& draft) {
  const Dimension drawn = draft.dimension(16);
  return drawn.size == 0 ? Dimension{} : drawn;
}

void draw_full(Draft& draft, Role role, const Dimension& rows, const Dimension& columns) {
  // With every dimension hypersparse, nothing is stored as full.
  if (draft.drawn().space == Space::hypersparse) draft.drawn().space = Space::mixed;
  draft.matrix(role, rows, columns);
  Operand& operand = draft.drawn().operands.at(role);
  operand.same_as.reset();
  operand.form = Form::full;
  const bool iso = draft.random().one_in(6);
  for (Index row = 0; row < operand.stored.shape.rows; ++row) {
    for (Index column = 0; column < operand.stored.shape.columns; ++column)
      operand.stored.entries[{row, column}] = iso ? 3 : static_cast<Real>(draft.random().between(-4, 4));
  }
}

/// Now and then with entries at only one index of the dimension that the result keeps.
void draw_sparse(Draft& draft, Role role, const Dimension& rows, const Dimension& columns) {
  draft.matrix(role, rows, columns);
  Operand& operand = draft.drawn().operands.at(role);
  operand.same_as.reset();
  operand.form = draft.random().pick({Form::sparse, Form::sparse, Form::updated});
  if (operand.stored.entries.empty()) operand.stored.entries[{0, 0}] = 1;
  if (!draft.random().one_in(5)) return;
  const bool by_row = (role == kA) != operand.transposed;
  const Cell kept = draft.random().pick(operand.stored.entries).first;
  std::erase_if(operand.stored.entries, [&](const auto& entry) {
    return by_row ? entry.first.row != kept.row : entry.first.column != kept.column;
  });
}

void draw_sparse_times_full(Draft& draft) {
  const Dimension rows = draw_outer(draft);
  const Dimension inner = draw_width(draft);
  const Dimension columns = draw_width(draft);
  draw_sparse(draft, kA, rows, inner);
  draw_full(draft, kB, inner, columns);
  draft.matrix(kC, rows, columns);
}

void draw_full_times_sparse(Draft& draft) {
  const Dimension rows = draw_width(draft);
  const Dimension inner = draw_width(draft);
  const Dimension columns = draw_outer(draft);
  draw_full(draft, kA, rows, inner);
  draw_sparse(draft, kB, inner, columns);
  draft.matrix(kC, rows, columns);
}

void draw_full_times_full(Draft& draft) {
  const Dimension rows = Dimension::of_size(draft.random().between(1, 14));
  const Dimension inner = draw_width(draft);
  const Dimension columns = Dimension::of_size(draft.random().between(1, 20));
  draw_full(draft, kA, rows, inner);
  draw_full(draft, kB, inner, columns);
  draft.matrix(kC, rows, columns);
}

Operation with_full_operand(const char* name, void (*draw)(Draft&), std::vector<std::string> paths) {
  paths.insert(paths.end(), {"spmm.cpu", "spmm.rows", "spmm.tiles", "full_operand.repack"});
  return operation<IntMatrix, IntMatrix, IntMatrix>(
      name, draw,
      [](auto& in, auto... how) {
        in.C(how...) = mxm(in.A, in.B, semiring(plus<Int>, minus<Int>), in.drawn.descriptor);
      },
      [](const Reference& r) {
        return GrB_mxm(r.C, r.matrix_mask(), r.accumulator, GxB_PLUS_MINUS_INT64, r.A, r.B, r.descriptor);
      },
      {std::move(paths)});
}

const bool kFullOperandsEnlisted = enlist({
    with_full_operand("mxm of sparse and full", draw_sparse_times_full,
                      {"spmm.packed", "spmm.strided", "full_operand.empty_rows", "full_operand.few_rows"}),
    with_full_operand(
        "mxm of full and sparse", draw_full_times_sparse,
        {"spmm.packed", "spmm.strided", "full_operand.empty_rows", "full_operand.few_rows", "full_operand.swapped"}),
    with_full_operand("mxm of full and full", draw_full_times_full,
                      {"sddmm.cpu", "sddmm.threads", "sddmm.groups", "sddmm.packed", "sddmm.strided"}),
});

}  // namespace
}  // namespace rig::test
