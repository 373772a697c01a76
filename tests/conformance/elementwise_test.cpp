// ewise_add, ewise_mult and ewise_union.
#include "tests/conformance/crossing.hpp"

namespace rig::test {
namespace {

void draw_matrices(Draft& draft) {
  const Dimension rows = draft.dimension();
  const Dimension columns = draft.dimension();
  for (const Role role : {kA, kB, kC}) draft.matrix(role, rows, columns);
}

void draw_vectors(Draft& draft) {
  const Dimension size = draft.dimension(300);
  for (const Role role : {kA, kB, kC}) draft.vector(role, size);
}

GrB_Info refer_add(const Reference& r, GrB_BinaryOp op) {
  return GrB_Matrix_eWiseAdd_BinaryOp(r.C, r.matrix_mask(), r.accumulator, op, r.A, r.B, r.descriptor);
}

GrB_Info refer_mult(const Reference& r, GrB_BinaryOp op) {
  return GrB_Matrix_eWiseMult_BinaryOp(r.C, r.matrix_mask(), r.accumulator, op, r.A, r.B, r.descriptor);
}

GrB_Info refer_union(const Reference& r) {
  return GxB_Matrix_eWiseUnion(r.C, r.matrix_mask(), r.accumulator, GrB_MINUS_INT64, r.A, Foreign::scalar(100), r.B,
                               Foreign::scalar(r.drawn.k), r.descriptor);
}

constexpr auto kAdd = [](auto& in, auto... how) { in.C(how...) = ewise_add(in.A, in.B, minus<Int>); };
constexpr auto kMult = [](auto& in, auto... how) { in.C(how...) = ewise_mult(in.A, in.B, minus<Int>); };

const bool kElementwiseEnlisted = enlist({
    operation<IntMatrix, IntMatrix, IntMatrix>("ewise_add of matrices", draw_matrices, kAdd,
                                               [](const Reference& r) { return refer_add(r, GrB_MINUS_INT64); }),
    operation<IntVector, IntVector, IntVector>("ewise_add of vectors", draw_vectors, kAdd,
                                               [](const Reference& r) { return refer_add(r, GrB_MINUS_INT64); }),
    operation<Matrix<double>, Matrix<std::int32_t>, Matrix<double>>(
        "ewise_add casts lone entries to what the operator returns", draw_matrices,
        [](auto& in, auto... how) { in.C(how...) = ewise_add(in.A, in.B, less<double>); },
        [](const Reference& r) { return refer_add(r, GrB_LT_FP64); }),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "ewise_add with an operator that reads no values", draw_matrices,
        [](auto& in, auto... how) { in.C(how...) = ewise_add(in.A, in.B, pair<Int>); },
        [](const Reference& r) { return refer_add(r, GrB_ONEB_INT64); }),
    operation<IntMatrix, IntMatrix, IntMatrix>("ewise_mult of matrices", draw_matrices, kMult,
                                               [](const Reference& r) { return refer_mult(r, GrB_MINUS_INT64); }),
    operation<Vector<double>, Vector<double>, Vector<std::int8_t>>(
        "ewise_mult of vectors with casts", draw_vectors, kMult,
        [](const Reference& r) { return refer_mult(r, GrB_MINUS_INT64); }),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "ewise_mult with a positional operator", draw_matrices,
        [](auto& in, auto... how) { in.C(how...) = ewise_mult(in.A, in.B, firstj<Int>); },
        [](const Reference& r) { return refer_mult(r, GxB_FIRSTJ_INT64); }),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "ewise_union of matrices", draw_matrices,
        [](auto& in, auto... how) { in.C(how...) = ewise_union(in.A, 100, in.B, in.drawn.k, minus<Int>); },
        refer_union),
    operation<IntVector, IntVector, Vector<double>>(
        "ewise_union of vectors with a Scalar default", draw_vectors,
        [](auto& in, auto... how) {
          in.C(how...) = ewise_union(in.A, 100, in.B, Scalar<Int>(in.drawn.k, in.C.context()), minus<Int>);
        },
        refer_union),
});

}  // namespace
}  // namespace rig::test
