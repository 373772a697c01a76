// mxm on built-in semirings.
#include "tests/conformance/product_shapes.hpp"

namespace rig::test {
namespace {

GrB_Info refer_mxm(const Reference& r, GrB_Semiring ring) {
  return GrB_mxm(r.C, r.matrix_mask(), r.accumulator, ring, r.A, r.B, r.descriptor);
}

const bool kMxmEnlisted = enlist({
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "mxm with a multiply that does not commute", draw_mxm,
        [](auto& in, auto... how) {
          in.C(how...) = mxm(in.A, in.B, semiring(plus<Int>, minus<Int>), in.drawn.descriptor);
        },
        [](const Reference& r) { return refer_mxm(r, GxB_PLUS_MINUS_INT64); }, every_bucket()),
    operation<Matrix<std::int32_t>, Matrix<double>, Matrix<std::int8_t>>(
        "mxm with casts of both operands and the result", draw_mxm,
        [](auto& in, auto... how) { in.C(how...) = mxm(in.A, in.B, plus_times<float>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_mxm(r, GrB_PLUS_TIMES_SEMIRING_FP32); }, every_bucket()),
    operation<Matrix<double>, IntMatrix, IntMatrix>(
        "mxm that counts its terms", draw_mxm,
        [](auto& in, auto... how) { in.C(how...) = mxm(in.A, in.B, plus_pair<std::int32_t>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_mxm(r, GxB_PLUS_PAIR_INT32); }, every_bucket()),
    operation<Matrix<bool>, Matrix<bool>, Matrix<bool>>(
        "mxm that stops at true", draw_mxm,
        [](auto& in, auto... how) {
          in.C(how...) = mxm(in.A, in.B, semiring(logical_or<bool>, greater<bool>), in.drawn.descriptor);
        },
        [](const Reference& r) { return refer_mxm(r, GxB_LOR_GT_BOOL); }, every_bucket()),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "a tiny mxm with a multiply that does not commute", draw_tiny_mxm,
        [](auto& in, auto... how) {
          in.C(how...) = mxm(in.A, in.B, semiring(plus<Int>, minus<Int>), in.drawn.descriptor);
        },
        [](const Reference& r) { return refer_mxm(r, GxB_PLUS_MINUS_INT64); }, {{"numeric.tiny"}}),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "a tiny mxm with a positional multiply", draw_tiny_mxm,
        [](auto& in, auto... how) { in.C(how...) = mxm(in.A, in.B, min_secondi<Int>, in.drawn.descriptor); },
        [](const Reference& r) { return refer_mxm(r, GxB_MIN_SECONDI_INT64); }, {{"numeric.tiny"}}),
    operation<IntMatrix, IntMatrix, IntMatrix>(
        "a short, wide mxm with a multiply that does not commute", draw_wide_mxm,
        [](auto& in, auto... how) {
          in.C(how...) = mxm(in.A, in.B, semiring(plus<Int>, minus<Int>), wide_descriptor(in.drawn));
        },
        [](const Reference& r) { return refer_mxm(r, GxB_PLUS_MINUS_INT64); }, {{"numeric.wide"}}),
    operation<Matrix<bool>, Matrix<bool>, Matrix<bool>>(
        "a short, wide mxm that stops at true", draw_wide_mxm,
        [](auto& in, auto... how) {
          in.C(how...) = mxm(in.A, in.B, semiring(logical_or<bool>, greater<bool>), wide_descriptor(in.drawn));
        },
        [](const Reference& r) { return refer_mxm(r, GxB_LOR_GT_BOOL); }, {{"numeric.wide"}}),
    operation<Matrix<bool>, Matrix<bool>, Matrix<bool>>(
        "a short, wide mxm that takes any term", draw_wide_mxm,
        [](auto& in, auto... how) { in.C(how...) = mxm(in.A, in.B, any_pair<bool>, wide_descriptor(in.drawn)); },
        [](const Reference& r) { return refer_mxm(r, GxB_ANY_PAIR_BOOL); }, {{"numeric.wide"}}),
});

}  // namespace
}  // namespace rig::test
