// mxv and vxm on built-in semirings.
#include "tests/conformance/product_shapes.hpp"

namespace rig::test {
namespace {

GrB_Info refer_mxv(const Reference& r, GrB_Semiring ring) {
  return GrB_mxv(r.C, r.vector_mask(), r.accumulator, ring, r.A, r.B, r.descriptor);
}

GrB_Info refer_vxm(const Reference& r, GrB_Semiring ring) {
  return GrB_vxm(r.C, r.vector_mask(), r.accumulator, ring, r.A, r.B, r.descriptor);
}

void draw_onto_full(Draft& draft) {
  const auto [outer, inner] = draw_vector_product(draft);
  draft.matrix(kA, outer, inner);
  if (draft.random().one_in(3)) draft.shorten_rows(kA);
  if (draft.huge() || draft.random().one_in(3)) draft.vector(kB, inner);
  else draft.full_vector(kB, inner.size);
  if (draft.huge()) draft.vector(kC, outer);
  else draft.full_vector(kC, outer.size);
}

const bool kMxvEnlisted = enlist({
    operation<IntVector, IntMatrix, IntVector>(
        "mxv with a multiply that does not commute", draw_mxv,
        [](auto& in, auto... how) {
          in.C(how...) = mxv(in.A, in.B, semiring(plus<Int>, minus<Int>), in.drawn.descriptor);
        },
        [](const Reference& r) { return refer_mxv(r, GxB_PLUS_MINUS_INT64); }, summing_spmv()),
    operation<IntVector, IntVector, IntMatrix>(
        "vxm with a multiply that does not commute", draw_vxm,
        [](auto& in, auto... how) {
          in.C(how...) = vxm(in.A, in.B, semiring(plus<Int>, minus<Int>), in.drawn.descriptor);
        },
        [](const Reference& r) { return refer_vxm(r, GxB_PLUS_MINUS_INT64); }, summing_spmv()),
    operation<IntVector, IntMatrix, IntVector>(
        "mxv accumulated by its own monoid", draw_onto_full,
        [](auto& in, auto... /*how*/) {
          in.C(accum(plus<Int>)) = mxv(in.A, in.B, semiring(plus<Int>, minus<Int>), in.drawn.descriptor);
        },
        [](const Reference& r) {
          return GrB_mxv(r.C, nullptr, GrB_PLUS_INT64, GxB_PLUS_MINUS_INT64, r.A, r.B, nullptr);
        },
        {{"spmv.cpu", "spmv.onto", "spmv.panels", "spmv.narrow", "spmv.striped", "spmv.slices", "spmv.tiles"}}),
    operation<IntVector, IntMatrix, IntVector>(
        "mxv of a pattern", draw_onto_full,
        [](auto& in, auto... /*how*/) {
          in.C(accum(plus<Int>)) = mxv(in.A, in.B, plus_second<Int>, in.drawn.descriptor);
        },
        [](const Reference& r) {
          return GrB_mxv(r.C, nullptr, GrB_PLUS_INT64, GxB_PLUS_SECOND_INT64, r.A, r.B, nullptr);
        },
        {{"spmv.cpu", "spmv.streamed"}}),
    operation<Vector<std::int32_t>, Vector<double>, Matrix<std::int8_t>>(
        "vxm with casts of both operands and the result", draw_vxm,
        [](auto& in, auto... how) { in.C(how...) = vxm(in.A, in.B, plus_times<float>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_vxm(r, GrB_PLUS_TIMES_SEMIRING_FP32); }, summing_spmv()),
    operation<Vector<double>, Matrix<std::int8_t>, Vector<double>>(
        "mxv on one-byte sums with a terminal value", draw_mxv,
        [](auto& in, auto... how) {
          in.C(how...) = mxv(in.A, in.B, semiring(times<std::int8_t>, minus<std::int8_t>), in.drawn.descriptor);
        },
        [](const Reference& r) { return refer_mxv(r, GxB_TIMES_MINUS_INT8); }, summing_spmv()),
    operation<IntVector, IntVector, IntMatrix>(
        "vxm with a positional multiply", draw_vxm,
        [](auto& in, auto... how) { in.C(how...) = vxm(in.A, in.B, min_secondi<Int>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_vxm(r, GxB_MIN_SECONDI_INT64); }, summing_spmv()),
    operation<Vector<bool>, Matrix<bool>, Vector<bool>>(
        "mxv that stops at true", draw_mxv,
        [](auto& in, auto... how) {
          in.C(how...) = mxv(in.A, in.B, semiring(logical_or<bool>, greater<bool>), in.drawn.descriptor);
        },
        [](const Reference& r) { return refer_mxv(r, GxB_LOR_GT_BOOL); }, stopping_spmv("push.atomic")),
    operation<Vector<bool>, Vector<bool>, Matrix<bool>>(
        "vxm that stops at any term", draw_vxm,
        [](auto& in, auto... how) { in.C(how...) = vxm(in.A, in.B, any_pair<bool>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_vxm(r, GxB_ANY_PAIR_BOOL); }, stopping_spmv("push.claim")),
});

}  // namespace
}  // namespace rig::test
