// GxB_select, whose operators have no type. Each stands for an index-unary operator on the type of the operand.
#include "graphblas/c/elementwise.hpp"
#include "graphblas/c/predefined.hpp"

namespace rig::detail::c {
namespace {

template <OpCode kComparison>
GxB_SelectOp by_diagonal(const char* name) {
  return predefine<GxB_SelectOp>(name, {positioned<Measure::diagonal, kComparison>, Selector::Thunk::offset});
}

template <OpCode kComparison>
GxB_SelectOp against_zero(const char* name) {
  return predefine<GxB_SelectOp>(name, {coded<kComparison>, Selector::Thunk::zero});
}

template <OpCode kComparison>
GxB_SelectOp against_thunk(const char* name) {
  return predefine<GxB_SelectOp>(name, {coded<kComparison>, Selector::Thunk::value});
}

bool tests_equality(const Selector& selector) {
  return selector.test == coded<OpCode::equal> || selector.test == coded<OpCode::not_equal>;
}

/// A thunk that is null or empty counts as zero.
void old_select(const OutputArguments& out, const Selector& selector, const Container& A, GrB_Scalar thunk) {
  const DomainPointer& domain = selector.thunk == Selector::Thunk::offset ? builtin_domain(TypeCode::int64) : A.domain;
  const bool has_no_test = domain->is_user() || (domain->type->code > TypeCode::float64 && !tests_equality(selector));
  if (has_no_test) fail(GrB_NOT_IMPLEMENTED, fmt::format("the operator does not exist for {}", domain->label()));
  const bool zero = selector.thunk == Selector::Thunk::zero || thunk == nullptr || ValueArgument(thunk).empty();
  with_thunk(Job::test, out, {selector.test(domain), domain}, A, zero ? ValueArgument(false) : ValueArgument(thunk));
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GxB_SelectOp GxB_TRIL = by_diagonal<OpCode::less_equal>("GxB_TRIL");
GxB_SelectOp GxB_TRIU = by_diagonal<OpCode::greater_equal>("GxB_TRIU");
GxB_SelectOp GxB_DIAG = by_diagonal<OpCode::equal>("GxB_DIAG");
GxB_SelectOp GxB_OFFDIAG = by_diagonal<OpCode::not_equal>("GxB_OFFDIAG");
GxB_SelectOp GxB_NONZERO = against_zero<OpCode::not_equal>("GxB_NONZERO");
GxB_SelectOp GxB_EQ_ZERO = against_zero<OpCode::equal>("GxB_EQ_ZERO");
GxB_SelectOp GxB_GT_ZERO = against_zero<OpCode::greater>("GxB_GT_ZERO");
GxB_SelectOp GxB_GE_ZERO = against_zero<OpCode::greater_equal>("GxB_GE_ZERO");
GxB_SelectOp GxB_LT_ZERO = against_zero<OpCode::less>("GxB_LT_ZERO");
GxB_SelectOp GxB_LE_ZERO = against_zero<OpCode::less_equal>("GxB_LE_ZERO");
GxB_SelectOp GxB_NE_THUNK = against_thunk<OpCode::not_equal>("GxB_NE_THUNK");
GxB_SelectOp GxB_EQ_THUNK = against_thunk<OpCode::equal>("GxB_EQ_THUNK");
GxB_SelectOp GxB_GT_THUNK = against_thunk<OpCode::greater>("GxB_GT_THUNK");
GxB_SelectOp GxB_GE_THUNK = against_thunk<OpCode::greater_equal>("GxB_GE_THUNK");
GxB_SelectOp GxB_LT_THUNK = against_thunk<OpCode::less>("GxB_LT_THUNK");
GxB_SelectOp GxB_LE_THUNK = against_thunk<OpCode::less_equal>("GxB_LE_THUNK");

GrB_Info GxB_Vector_select(RIG_OUTPUT(GrB_Vector), GxB_SelectOp op, GrB_Vector A, GrB_Scalar thunk,
                           GrB_Descriptor desc) {
  RIG_OPERATION(old_select(out, open(op), open(A), thunk));
}

GrB_Info GxB_Matrix_select(RIG_OUTPUT(GrB_Matrix), GxB_SelectOp op, GrB_Matrix A, GrB_Scalar thunk,
                           GrB_Descriptor desc) {
  RIG_OPERATION(old_select(out, open(op), open(A), thunk));
}
