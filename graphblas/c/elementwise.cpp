// eWiseAdd, eWiseMult, kronecker, apply and select.
#include "graphblas/c/elementwise.hpp"

namespace rig::detail::c {
namespace {

using Pairwise = void (*)(const Output&, Operand, Operand, const Operator&);

void pairwise(Pairwise operation, const OutputArguments& out, const Function& op, const Container& A,
              const Container& B) {
  require_operand(op, 0, *A.domain, "the first operand");
  require_operand(op, 1, *B.domain, "the second operand");
  if (operation == core::ewise_add) {
    require_cast(*A.domain, *op.result, "a lone entry of the first operand");
    require_cast(*B.domain, *op.result, "a lone entry of the second operand");
  }
  const Output& output = out.taking(*op.result);
  if (operation == core::kronecker) {
    // The core calls a product that is too large an invalid value.
    const auto fits = [](Index x, Index y, Index size) { return y == 0 ? size == 0 : size % y == 0 && size / y == x; };
    const Shape x = out.first(A).shape();
    const Shape y = out.second(B).shape();
    const Shape z = output.object->shape();
    if (!fits(x.rows, y.rows, z.rows) || !fits(x.columns, y.columns, z.columns)) {
      fail(GrB_DIMENSION_MISMATCH, fmt::format("the factors are {}x{} and {}x{}, but the output is {}x{}", x.rows,
                                               x.columns, y.rows, y.columns, z.rows, z.columns));
    }
  }
  operation(output, out.first(A), out.second(B), Described(Job::combine, op));
}

void apply_unary(const OutputArguments& out, const Function& op, const Container& A) {
  require_operand(op, 0, *A.domain, "the operand");
  core::apply(out.taking(*op.result), std::array{out.first(A)}, Described(Job::map, op));
}

void apply_bound_first(const OutputArguments& out, const Function& op, const ValueArgument& x, const Container& A) {
  require_operand(op, 1, *A.domain, "the operand");
  const Object scalar = x.on_device(*op.operands[0], "the bound value");
  core::apply(out.taking(*op.result), std::array{Operand{&scalar}, out.second(A)}, Described(Job::map, op));
}

void apply_bound_second(const OutputArguments& out, const Function& op, const Container& A, const ValueArgument& y) {
  require_operand(op, 0, *A.domain, "the operand");
  const Object scalar = y.on_device(*op.operands[1], "the bound value");
  core::apply(out.taking(*op.result), std::array{out.first(A), Operand{&scalar}}, Described(Job::map, op));
}

}  // namespace

void with_thunk(Job job, const OutputArguments& out, const IndexFunction& op, const Container& A,
                const ValueArgument& y) {
  require_operand(op.function, 0, *A.domain, "the operand");
  if (job == Job::test) require_cast(*op.function.result, *builtin_domain(TypeCode::boolean), "the operator's result");
  const Output& output = out.taking(job == Job::test ? *A.domain : *op.function.result);
  const auto operation = job == Job::test ? core::select : core::apply;
  if (op.function.operands.size() > 1) {
    const Object scalar = y.on_device(*op.thunk, "the thunk");
    operation(output, std::array{out.first(A), Operand{&scalar}}, Described(job, op.function));
    return;
  }
  const auto offset = load<Index>(op.thunk->view(y.in(*op.thunk, "the thunk").data()), 0);
  operation(output, std::array{out.first(A)}, Described(job, with_offset(op.function, offset)));
}

}  // namespace rig::detail::c

using namespace rig::detail;
using namespace rig::detail::c;

// NOLINTBEGIN(bugprone-macro-parentheses)
/// `part` is what the operation takes of a semiring.
#define RIG_DEFINE_PAIRWISE(name, kind, operation, part)                                             \
  GrB_Info name##_BinaryOp(RIG_OUTPUT(kind), GrB_BinaryOp op, kind A, kind B, GrB_Descriptor desc) { \
    RIG_OPERATION(pairwise(operation, out, open(op), open(A), open(B)));                             \
  }                                                                                                  \
  GrB_Info name##_Monoid(RIG_OUTPUT(kind), GrB_Monoid op, kind A, kind B, GrB_Descriptor desc) {     \
    RIG_OPERATION(pairwise(operation, out, open(op).op, open(A), open(B)));                          \
  }                                                                                                  \
  GrB_Info name##_Semiring(RIG_OUTPUT(kind), GrB_Semiring op, kind A, kind B, GrB_Descriptor desc) { \
    RIG_OPERATION(pairwise(operation, out, open(op).part, open(A), open(B)));                        \
  }

#define RIG_DEFINE_BOUND(suffix, Value, Item, kind, owner)                                                       \
  GrB_Info owner##_apply_BinaryOp1st##suffix(RIG_OUTPUT(kind), GrB_BinaryOp op, Value x, kind A,                 \
                                             GrB_Descriptor desc) {                                              \
    RIG_OPERATION(apply_bound_first(out, open(op), x, open(A)));                                                 \
  }                                                                                                              \
  GrB_Info owner##_apply_BinaryOp2nd##suffix(RIG_OUTPUT(kind), GrB_BinaryOp op, kind A, Value y,                 \
                                             GrB_Descriptor desc) {                                              \
    RIG_OPERATION(apply_bound_second(out, open(op), open(A), y));                                                \
  }                                                                                                              \
  GrB_Info owner##_apply_IndexOp##suffix(RIG_OUTPUT(kind), GrB_IndexUnaryOp op, kind A, Value y,                 \
                                         GrB_Descriptor desc) {                                                  \
    RIG_OPERATION(with_thunk(Job::map, out, open(op), open(A), y));                                              \
  }                                                                                                              \
  GrB_Info owner##_select##suffix(RIG_OUTPUT(kind), GrB_IndexUnaryOp op, kind A, Value y, GrB_Descriptor desc) { \
    RIG_OPERATION(with_thunk(Job::test, out, open(op), open(A), y));                                             \
  }

#define RIG_DEFINE_ELEMENTWISE(kind, extension)                                          \
  RIG_DEFINE_PAIRWISE(kind##_eWiseAdd, kind, core::ewise_add, add.op)                    \
  RIG_DEFINE_PAIRWISE(kind##_eWiseMult, kind, core::ewise_mult, multiply)                \
  RIG_EACH_TYPE_AND_SCALAR(RIG_DEFINE_BOUND, kind, kind)                                 \
  RIG_EACH_COMPLEX(RIG_DEFINE_BOUND, kind, extension)                                    \
  GrB_Info kind##_apply(RIG_OUTPUT(kind), GrB_UnaryOp op, kind A, GrB_Descriptor desc) { \
    RIG_OPERATION(apply_unary(out, open(op), open(A)));                                  \
  }
// NOLINTEND(bugprone-macro-parentheses)

RIG_DEFINE_ELEMENTWISE(GrB_Vector, GxB_Vector)
RIG_DEFINE_ELEMENTWISE(GrB_Matrix, GxB_Matrix)
RIG_DEFINE_PAIRWISE(GrB_Matrix_kronecker, GrB_Matrix, core::kronecker, multiply)
