// eWiseUnion, build_Scalar and isStoredElement.
#include "graphblas/c/containers.hpp"

namespace rig::detail::c {
namespace {

void ewise_union(const OutputArguments& out, const Function& op, const Container& A, const ValueArgument& alpha,
                 const Container& B, const ValueArgument& beta) {
  const auto stand_in = [&](int operand, const Container& own, const ValueArgument& value, const char* what) {
    require_operand(op, operand, *own.domain, operand == 0 ? "the first operand" : "the second operand");
    // An operator that ignores an operand takes any type there.
    return value.on_device(op.reads(operand) ? *op.operands[operand] : *own.domain, what);
  };
  const Object a = stand_in(0, A, alpha, "alpha");
  const Object b = stand_in(1, B, beta, "beta");
  core::ewise_union(out.taking(*op.result), out.first(A), {&a.type(), nullptr, &a}, out.second(B),
                    {&b.type(), nullptr, &b}, Described(Job::combine, op));
}

void build_uniform(Container& C, const GrB_Index* rows, const GrB_Index* columns, GrB_Scalar x, GrB_Index count) {
  const Bytes value = ValueArgument(x).in(*C.domain, "the value");
  const auto [row_list, column_list] = positions_to_build(C, rows, columns, count);
  require_empty(C);
  core::build_pattern(C.object, row_list, column_list, value.data());
}

GrB_Info find_entry(const Container& C, GrB_Index i, GrB_Index j) {
  const Shape shape = C.object.shape();
  Bytes value(C.domain->type->size);
  return C.object.get(checked_index(i, shape.rows), checked_index(j, shape.columns), value.data()) ? GrB_SUCCESS
                                                                                                   : GrB_NO_VALUE;
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GxB_Vector_eWiseUnion(RIG_OUTPUT(GrB_Vector), GrB_BinaryOp op, GrB_Vector A, GrB_Scalar alpha, GrB_Vector B,
                               GrB_Scalar beta, GrB_Descriptor desc) {
  RIG_OPERATION(ewise_union(out, open(op), open(A), alpha, open(B), beta));
}

GrB_Info GxB_Matrix_eWiseUnion(RIG_OUTPUT(GrB_Matrix), GrB_BinaryOp op, GrB_Matrix A, GrB_Scalar alpha, GrB_Matrix B,
                               GrB_Scalar beta, GrB_Descriptor desc) {
  RIG_OPERATION(ewise_union(out, open(op), open(A), alpha, open(B), beta));
}

GrB_Info GxB_Vector_build_Scalar(GrB_Vector v, const GrB_Index* indices, GrB_Scalar x, GrB_Index count) {
  RIG_ENTRY_POINT(v, build_uniform(open(v), nullptr, indices, x, count));
}

GrB_Info GxB_Matrix_build_Scalar(GrB_Matrix A, const GrB_Index* rows, const GrB_Index* columns, GrB_Scalar x,
                                 GrB_Index count) {
  RIG_ENTRY_POINT(A, build_uniform(open(A), rows, columns, x, count));
}

GrB_Info GxB_Vector_isStoredElement(GrB_Vector v, GrB_Index i) { RIG_ENTRY_POINT(nullptr, find_entry(open(v), 0, i)); }

GrB_Info GxB_Matrix_isStoredElement(GrB_Matrix A, GrB_Index i, GrB_Index j) {
  RIG_ENTRY_POINT(nullptr, find_entry(open(A), i, j));
}
