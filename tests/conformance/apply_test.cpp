// apply, select, and the plain copy or transpose.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

void draw_matrix(Draft& draft) {
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension();
  for (const Role role : {kA, kC}) draft.matrix(role, rows, columns);
}

void draw_vector(Draft& draft) {
  const Dimension size = draft.dimension(300);
  for (const Role role : {kA, kC}) draft.vector(role, size);
}

GrB_Info refer_apply(const Reference& r, GrB_UnaryOp op) {
  return GrB_Matrix_apply(r.C, r.matrix_mask(), r.accumulator, op, r.A, r.descriptor);
}

GrB_Info refer_indexed(const Reference& r, GrB_IndexUnaryOp op, Index k) {
  return GrB_Matrix_apply_IndexOp_INT64(r.C, r.matrix_mask(), r.accumulator, op, r.A, k, r.descriptor);
}

GrB_Info refer_select(const Reference& r, GrB_IndexUnaryOp op, Index k) {
  return GrB_Matrix_select_INT64(r.C, r.matrix_mask(), r.accumulator, op, r.A, k, r.descriptor);
}

constexpr auto kCopy = [](auto& in, auto... how) { in.C(how...) = in.A; };

const bool kApplyEnlisted = enlist({
    operation<IntMatrix, IntMatrix>("copy or transpose of a matrix", draw_matrix, kCopy,
                                    [](const Reference& r) { return refer_apply(r, GrB_IDENTITY_INT64); }),
    operation<Matrix<std::int8_t>, Matrix<double>>(
        "copy or transpose with a cast", draw_matrix, kCopy,
        [](const Reference& r) { return refer_apply(r, GrB_IDENTITY_FP64); }),
    operation<IntVector, IntVector>("copy of a vector", draw_vector, kCopy,
                                    [](const Reference& r) { return refer_apply(r, GrB_IDENTITY_INT64); }),
    operation<Matrix<double>, Matrix<double>>(
        "apply of a unary operator with casts", draw_matrix,
        [](auto& in, auto... how) { in.C(how...) = apply(in.A, negate<Int>); },
        [](const Reference& r) { return refer_apply(r, GrB_AINV_INT64); }),
    operation<IntMatrix, IntMatrix>(
        "apply of a constant operator", draw_matrix,
        [](auto& in, auto... how) { in.C(how...) = apply(in.A, one<bool>); },
        [](const Reference& r) { return refer_apply(r, GxB_ONE_BOOL); }),
    operation<IntMatrix, IntMatrix>(
        "apply with a bound first operand", draw_matrix,
        [](auto& in, auto... how) { in.C(how...) = apply(in.A, bind_first(minus<Int>, in.drawn.k)); },
        [](const Reference& r) {
          return GrB_Matrix_apply_BinaryOp1st_INT64(r.C, r.matrix_mask(), r.accumulator, GrB_MINUS_INT64, r.drawn.k,
                                                    r.A, r.descriptor);
        }),
    operation<IntVector, IntVector>(
        "apply with a Scalar as second operand", draw_vector,
        [](auto& in, auto... how) {
          const Scalar<Int> k(in.drawn.k, in.C.context());
          in.C(how...) = apply(in.A, bind_second(minus<Int>, k));
        },
        [](const Reference& r) {
          return GrB_Matrix_apply_BinaryOp2nd_INT64(r.C, r.matrix_mask(), r.accumulator, GrB_MINUS_INT64, r.A,
                                                    r.drawn.k, r.descriptor);
        }),
    // SuiteSparse subtracts the constant of this operator, where the standard adds it.
    operation<IntMatrix, IntMatrix>(
        "apply of both indices of a matrix", draw_matrix,
        [](auto& in, auto... how) { in.C(how...) = apply(in.A, diag_index()); },
        [](const Reference& r) { return refer_indexed(r, GrB_DIAGINDEX_INT64, 0); }),
    operation<IntVector, IntVector>(
        "apply of the index of a vector", draw_vector,
        [](auto& in, auto... how) { in.C(how...) = apply(in.A, row_index(in.drawn.k)); },
        [](const Reference& r) { return refer_indexed(r, GrB_ROWINDEX_INT64, r.drawn.k); }),
    operation<IntMatrix, IntMatrix>(
        "select of a triangle", draw_matrix,
        [](auto& in, auto... how) { in.C(how...) = select(in.A, tril(in.drawn.k)); },
        [](const Reference& r) { return refer_select(r, GrB_TRIL, r.drawn.k); }),
    operation<Matrix<double>, IntMatrix>(
        "select by value", draw_matrix,
        [](auto& in, auto... how) { in.C(how...) = select(in.A, bind_second(greater<Int>, in.drawn.k)); },
        [](const Reference& r) { return refer_select(r, GrB_VALUEGT_INT64, r.drawn.k); }),
    operation<IntVector, IntVector>(
        "select by the index of a vector", draw_vector,
        [](auto& in, auto... how) { in.C(how...) = select(in.A, row_gt(in.C.size() / 2)); },
        [](const Reference& r) { return refer_select(r, GrB_ROWGT, r.drawn.output_shape().columns / 2); }),
});

}  // namespace
}  // namespace rig::test
