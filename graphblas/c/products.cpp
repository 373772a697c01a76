// Products and reductions.
#include "graphblas/c/arguments.hpp"
#include "graphblas/c/compose.hpp"

namespace rig::detail::c {
namespace {

const Output& product_output(const OutputArguments& out, const Ring& ring, const Container& A, const Container& B) {
  require_operand(ring.multiply, 0, *A.domain, "the first operand");
  require_operand(ring.multiply, 1, *B.domain, "the second operand");
  return out.taking(*ring.add.op.z);
}

void mxm(const OutputArguments& out, const Ring& ring, const Container& A, const Container& B) {
  core::mxm(product_output(out, ring, A, B), out.first(A), out.second(B), Described(Job::mxm, ring.add, ring.multiply),
            {});
}

void mxv(const OutputArguments& out, const Ring& ring, const Container& A, const Container& u) {
  core::mxv(product_output(out, ring, A, u), out.first(A), u.object, Described(Job::mxv, ring.add, ring.multiply),
            Described(Job::combine, ring.add), {});
}

void vxm(const OutputArguments& out, const Ring& ring, const Container& u, const Container& A) {
  core::vxm(product_output(out, ring, u, A), u.object, out.second(A),
            Described(Job::mxv, ring.add, ring.multiply, true), Described(Job::combine, ring.add), {});
}

/// Only an operator that is known to be a monoid may stand for one.
Addition as_addition(const Function& op) {
  require_closed(op, "the operator of a reduction");
  if (op.monoid == nullptr) fail(GrB_NOT_IMPLEMENTED, "the operator is not a built-in monoid: pass a GrB_Monoid");
  return {op, Bytes()};
}

void reduce_rows(const OutputArguments& out, const Addition& add, const Container& A) {
  require_cast(*A.domain, *add.op.z, "the operand");
  const Function first = first_operand(add.op.z);
  core::reduce_rows(out.taking(*add.op.z), out.first(A), Described(Job::mxv, add, first));
}

void reduce_to_scalar(Container& sum, const Function* accum, const Addition& add, const Container& A) {
  require_cast(*A.domain, *add.op.z, "the operand");
  const OutputArguments out(sum, nullptr, accum, {});
  core::reduce(out.taking(*add.op.z), {&A.object}, Described(Job::reduce, add), {});
}

void reduce_to_value(Items sum, const Function* accum, const Addition& add, const Container& A) {
  required(sum.data());
  const Domain& summed = *add.op.z;
  const Domain& wanted = sum.domain_for(summed);
  Container total{Object(*summed.type, {Rank::scalar, 1, 1}, context()), add.op.z};
  reduce_to_scalar(total, nullptr, add, A);
  Bytes value = add.identity;
  total.object.get(0, 0, value.data());
  if (accum == nullptr) {
    copy_value(wanted.view(sum.data()), 0, summed.view(value.data()), 0);
    return;
  }
  require_cast(wanted, *accum->x, "the accumulator's first operand");
  require_cast(summed, *accum->y, "the accumulator's second operand");
  require_cast(*accum->z, wanted, "the accumulator's result");
  Bytes result(accum->z->type->size);
  accum->binary(result.data(), Bytes(*accum->x, wanted, sum.data()).data(),
                Bytes(*accum->y, summed, value.data()).data());
  copy_value(wanted.view(sum.data()), 0, accum->z->view(result.data()), 0);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_mxm(RIG_OUTPUT(GrB_Matrix), GrB_Semiring ring, GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {
  RIG_OPERATION(mxm(out, open(ring), open(A), open(B)));
}

GrB_Info GrB_mxv(RIG_OUTPUT(GrB_Vector), GrB_Semiring ring, GrB_Matrix A, GrB_Vector u, GrB_Descriptor desc) {
  RIG_OPERATION(mxv(out, open(ring), open(A), open(u)));
}

GrB_Info GrB_vxm(RIG_OUTPUT(GrB_Vector), GrB_Semiring ring, GrB_Vector u, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_OPERATION(vxm(out, open(ring), open(u), open(A)));
}

GrB_Info GrB_Matrix_reduce_Monoid(RIG_OUTPUT(GrB_Vector), GrB_Monoid op, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_OPERATION(reduce_rows(out, open(op), open(A)));
}

GrB_Info GrB_Matrix_reduce_BinaryOp(RIG_OUTPUT(GrB_Vector), GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_OPERATION(reduce_rows(out, as_addition(open(op)), open(A)));
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter): Items are written to.
#define RIG_DEFINE_SUM(suffix, Value, Item, kind)                                                                 \
  GrB_Info kind##_reduce##suffix(Item* sum, GrB_BinaryOp accum, GrB_Monoid op, kind A, GrB_Descriptor /*desc*/) { \
    RIG_ENTRY_POINT(nullptr, reduce_to_value(sum, open_optional(accum), open(op), open(A)));                      \
  }
#define RIG_DEFINE_SUMS(kind)                                                                                \
  RIG_EACH_TYPE(RIG_DEFINE_SUM, kind)                                                                        \
  GrB_Info kind##_reduce_Monoid_Scalar(GrB_Scalar sum, GrB_BinaryOp accum, GrB_Monoid op, kind A,            \
                                       GrB_Descriptor /*desc*/) {                                            \
    RIG_ENTRY_POINT(sum, reduce_to_scalar(open(sum), open_optional(accum), open(op), open(A)));              \
  }                                                                                                          \
  GrB_Info kind##_reduce_BinaryOp_Scalar(GrB_Scalar sum, GrB_BinaryOp accum, GrB_BinaryOp op, kind A,        \
                                         GrB_Descriptor /*desc*/) {                                          \
    RIG_ENTRY_POINT(sum, reduce_to_scalar(open(sum), open_optional(accum), as_addition(open(op)), open(A))); \
  }
RIG_DEFINE_SUMS(GrB_Vector)
RIG_DEFINE_SUMS(GrB_Matrix)
// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)
