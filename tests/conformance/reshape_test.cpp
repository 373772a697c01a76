// The operations whose result has a shape of its own: kronecker, diagonal, from_tuples and resize.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

Dimension product(const Dimension& outer, const Dimension& inner) {
  Dimension result{outer.size * inner.size, {}};
  for (const Index block : outer.used) {
    for (const Index within : inner.used) result.used.push_back(block * inner.size + within);
  }
  return result;
}

void draw_kronecker(Draft& draft) {
  std::array<Dimension, 4> sides;
  for (Dimension& side : sides) side = draft.dimension(6, 29);
  draft.matrix(kA, sides[0], sides[1]);
  draft.matrix(kB, sides[2], sides[3]);
  draft.matrix(kC, product(sides[0], sides[2]), product(sides[1], sides[3]));
}

GrB_Info refer_kronecker(const Reference& r, GrB_BinaryOp op) {
  return GrB_Matrix_kronecker_BinaryOp(r.C, r.matrix_mask(), r.accumulator, op, r.A, r.B, r.descriptor);
}

/// The indices of a dimension that another size still has.
Dimension resized(const Dimension& dimension, Index size) {
  if (size < 100) return Dimension::of_size(size);
  Dimension result{size, dimension.used};
  std::erase_if(result.used, [&](Index index) { return index >= size; });
  return result;
}

void draw_from_diagonal(Draft& draft) {
  const Dimension size = draft.dimension(40, 59);
  const Dimension side = resized(size, size.size + std::abs(draft.drawn().k));
  draft.vector(kA, size);
  draft.matrix(kC, side, side);
}

void draw_to_diagonal(Draft& draft) {
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension();
  const Index k = draft.drawn().k *= draft.random().pick({0, 1, 1, 5});
  const Index length = std::min(rows.size + std::min<Index>(k, 0), columns.size - std::max<Index>(k, 0));
  draft.matrix(kA, rows, columns);
  draft.vector(kC, resized(rows, std::max<Index>(length, 0)));
}

/// The values to build from are those of a full vector A.
void draw_tuples(Draft& draft) {
  Case& drawn = draft.drawn();
  const Dimension rows = draft.occupied_dimension();
  const Dimension columns = draft.occupied_dimension();
  const Index count = draft.random().between(0, 400);
  drawn.rows = draft.list(rows, count);
  drawn.columns = draft.list(columns, count);
  draft.full_vector(kA, count);
  draft.matrix(kC, rows, columns);
}

GrB_Info refer_tuples(const Reference& r) {
  std::vector<double> values;
  for (const auto& [cell, value] : r.drawn.operands[kA].stored.entries) values.push_back(static_cast<double>(value));
  const Foreign built(r.blank(TypeCode::int64));
  if (!values.empty())
    succeed(
        GrB_Matrix_build_FP64(built, r.rows.data(), r.columns.data(), values.data(), values.size(), GrB_MINUS_INT64));
  return r.write(built);
}

void draw_resize(Draft& draft) {
  std::array<Dimension, 4> sides;
  for (Dimension& side : sides) side = draft.dimension(40, draft.random().pick({58, 60}));
  if (sides[0].size < 90 && sides[2].size < 90 && draft.random().one_in(3)) {  // A little growth is put off.
    sides[1] = Dimension::of_size(sides[0].size + 1);
    sides[3] = sides[2];
  }
  draft.matrix(kA, sides[0], sides[2]);
  draft.matrix(kC, sides[1], sides[3]);
}

const bool kReshapeEnlisted = enlist({
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "kronecker", draw_kronecker, [](auto& in, auto... how) { in.C(how...) = kronecker(in.A, in.B, minus<Int>); },
        [](const Reference& r) { return refer_kronecker(r, GrB_MINUS_INT64); }),
    operation<Matrix<double>, IntMatrix, Matrix<double>>(
        "kronecker with a positional operator", draw_kronecker,
        [](auto& in, auto... how) { in.C(how...) = kronecker(in.A, in.B, secondi<Int>); },
        [](const Reference& r) { return refer_kronecker(r, GxB_SECONDI_INT64); }),
    operation<IntMatrix, IntVector>(
        "diagonal from a vector", draw_from_diagonal,
        [](auto& in, auto... how) { in.C(how...) = diagonal(in.A, in.drawn.k); },
        [](const Reference& r) {
          const Foreign result(r.blank(TypeCode::int64));
          succeed(GxB_Matrix_diag(result, r.A, r.drawn.k, nullptr));
          return r.write(result);
        }),
    operation<IntVector, IntMatrix>(
        "diagonal of a matrix", draw_to_diagonal,
        [](auto& in, auto... how) { in.C(how...) = diagonal(in.A, in.drawn.k); },
        [](const Reference& r) {
          const Foreign result(r.blank(TypeCode::int64));
          succeed(GxB_Vector_diag(result, r.A, r.drawn.k, nullptr));
          return r.write(result);
        }),
    operation<IntMatrix, Vector<double>>(
        "from_tuples folds duplicates in order", draw_tuples,
        [](auto& in, auto... how) {
          in.C(how...) = IntMatrix::from_tuples(in.C.nrows(), in.C.ncols(), in.objects.rows(), in.objects.columns(),
                                                in.A, minus<Int>, in.C.context());
        },
        refer_tuples),
    operation<IntMatrix, IntMatrix>(
        "resize", draw_resize,
        [](auto& in, auto... how) {
          IntMatrix changed = in.A;
          changed.resize(in.C.nrows(), in.C.ncols());
          in.C(how...) = changed;
        },
        [](const Reference& r) {
          succeed(GrB_Matrix_resize(r.A, r.drawn.output_shape().rows, r.drawn.output_shape().columns));
          return r.write(r.A);
        }),
});

}  // namespace
}  // namespace rig::test
