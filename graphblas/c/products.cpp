// Products and reductions.
#include "graphblas/c/operators.hpp"

namespace rig::detail::c {
namespace {

const Output& product_output(const OutputArguments& out, const Semiring& semiring, const Container& A,
                             const Container& B) {
  require_operand(semiring.multiply, 0, *A.domain, "the first operand");
  require_operand(semiring.multiply, 1, *B.domain, "the second operand");
  return out.taking(semiring.add.domain());
}

void mxm(const OutputArguments& out, const Semiring& semiring, const Container& A, const Container& B) {
  core::mxm(product_output(out, semiring, A, B), out.first(A), out.second(B), Described(Job::mxm, semiring), {});
}

void mxv(const OutputArguments& out, const Semiring& semiring, const Container& A, const Container& u) {
  core::mxv(product_output(out, semiring, A, u), out.first(A), u.object, Described(Job::mxv, semiring),
            Described(Job::combine, semiring.add), {});
}

void vxm(const OutputArguments& out, const Semiring& semiring, const Container& u, const Container& A) {
  core::vxm(product_output(out, semiring, u, A), u.object, out.second(A),
            Described(Job::mxv, semiring, dynamic::Order::vector_first), Described(Job::combine, semiring.add), {});
}

/// Only an operator that is known to be a monoid may stand for one.
Monoid as_monoid(const Function& op) {
  if (!op.positional()) require_closed(op, "the operator of a reduction");
  if (!is_builtin_monoid(op)) fail(GrB_NOT_IMPLEMENTED, "the operator is not a built-in monoid: pass a GrB_Monoid");
  return make_monoid(op);
}

void reduce_rows(const OutputArguments& out, const Monoid& add, const Container& A) {
  require_cast(*A.domain, add.domain(), "the operand");
  core::reduce_rows(out.taking(add.domain()), out.first(A), Described(Job::mxv, add), {});
}

void reduce_to_scalar(Container& sum, const Function* accum, const Monoid& add, const Container& A) {
  require_cast(*A.domain, add.domain(), "the operand");
  const OutputArguments out(sum, nullptr, accum, {});
  core::reduce(out.taking(add.domain()), {&A.object}, Described(Job::reduce, add), {});
}

void reduce_to_value(Items sum, const Function* accum, const Monoid& add, const Container& A) {
  required(sum.data());
  const Domain& summed = add.domain();
  const Domain& wanted = sum.domain_for(summed);
  Container total{Object(*summed.type, {Rank::scalar, 1, 1}, context()), add.op.result};
  reduce_to_scalar(total, nullptr, add, A);
  Bytes value = add.identity;
  total.object.get(0, 0, value.data());
  if (accum == nullptr) {
    copy_value(wanted.view(sum.data()), 0, summed.view(value.data()), 0);
    return;
  }
  require_accumulation(*accum, summed, wanted);
  Bytes result(accum->result->type->size);
  accum->call(result.data(), Bytes(*accum->operands[0], wanted, sum.data()).data(),
              Bytes(*accum->operands[1], summed, value.data()).data());
  copy_value(wanted.view(sum.data()), 0, accum->result->view(result.data()), 0);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_mxm(RIG_OUTPUT(GrB_Matrix), GrB_Semiring semiring, GrB_Matrix A, GrB_Matrix B, GrB_Descriptor desc) {
  RIG_OPERATION(mxm(out, open(semiring), open(A), open(B)));
}

GrB_Info GrB_mxv(RIG_OUTPUT(GrB_Vector), GrB_Semiring semiring, GrB_Matrix A, GrB_Vector u, GrB_Descriptor desc) {
  RIG_OPERATION(mxv(out, open(semiring), open(A), open(u)));
}

GrB_Info GrB_vxm(RIG_OUTPUT(GrB_Vector), GrB_Semiring semiring, GrB_Vector u, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_OPERATION(vxm(out, open(semiring), open(u), open(A)));
}

GrB_Info GrB_Matrix_reduce_Monoid(RIG_OUTPUT(GrB_Vector), GrB_Monoid op, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_OPERATION(reduce_rows(out, open(op), open(A)));
}

GrB_Info GrB_Matrix_reduce_BinaryOp(RIG_OUTPUT(GrB_Vector), GrB_BinaryOp op, GrB_Matrix A, GrB_Descriptor desc) {
  RIG_OPERATION(reduce_rows(out, as_monoid(open(op)), open(A)));
}

// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter): Items are written to.
#define RIG_DEFINE_SUM(suffix, Value, Item, kind, owner)                                                           \
  GrB_Info owner##_reduce##suffix(Item* sum, GrB_BinaryOp accum, GrB_Monoid op, kind A, GrB_Descriptor /*desc*/) { \
    RIG_ENTRY_POINT(nullptr, reduce_to_value(sum, open_optional(accum), open(op), open(A)));                       \
  }
#define RIG_DEFINE_SUMS(kind, extension)                                                                   \
  RIG_EACH_TYPE(RIG_DEFINE_SUM, kind, kind)                                                                \
  RIG_EACH_COMPLEX(RIG_DEFINE_SUM, kind, extension)                                                        \
  GrB_Info kind##_reduce_Monoid_Scalar(GrB_Scalar sum, GrB_BinaryOp accum, GrB_Monoid op, kind A,          \
                                       GrB_Descriptor /*desc*/) {                                          \
    RIG_ENTRY_POINT(sum, reduce_to_scalar(open(sum), open_optional(accum), open(op), open(A)));            \
  }                                                                                                        \
  GrB_Info kind##_reduce_BinaryOp_Scalar(GrB_Scalar sum, GrB_BinaryOp accum, GrB_BinaryOp op, kind A,      \
                                         GrB_Descriptor /*desc*/) {                                        \
    RIG_ENTRY_POINT(sum, reduce_to_scalar(open(sum), open_optional(accum), as_monoid(open(op)), open(A))); \
  }
RIG_DEFINE_SUMS(GrB_Vector, GxB_Vector)
RIG_DEFINE_SUMS(GrB_Matrix, GxB_Matrix)
// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)
