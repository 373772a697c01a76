// The extensions' predefined objects, from the tables in GraphBLAS.h.
#include "graphblas/c/extensions/algebra/extra_operators.hpp"

using namespace rig::detail;
using namespace rig::detail::c;

namespace {
namespace codes {
using enum OpCode;
using enum ExtraCode;
}  // namespace codes
}  // namespace

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_MONOID(suffix, Value, T, name, op) RIG_OPERATOR(suffix##_MONOID, Value, T, name, op)
#define RIG_EACH_MONOID(types, ...) types(RIG_MONOID, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

RIG_EACH_COMPLEX(RIG_TYPE, GxB)
RIG_EXTRA_UNARY_OPS(RIG_EACH_OPERATOR)
RIG_EXTRA_BINARY_OPS(RIG_EACH_OPERATOR)
RIG_EXTRA_VALUE_TESTS(RIG_EACH_OPERATOR)
RIG_EXTRA_MONOIDS(RIG_EACH_MONOID)
RIG_EXTRA_SEMIRINGS(RIG_EACH_SEMIRING)
// clang-format on

GrB_BinaryOp GxB_IGNORE_DUP = predefine<GrB_BinaryOp>("GxB_IGNORE_DUP", coded<OpCode::second>(ignored_domain()));
