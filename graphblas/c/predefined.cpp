// The predefined objects, from the tables in GraphBLAS.h. Each names an operator of the run-time catalogue.
#include "graphblas/c/handles.hpp"

namespace rig::detail::c {
namespace {

using dynamic::Measure;
using dynamic::OpCode;

Function builtin(OpCode op, TypeCode type) { return builtin_function(op, builtin_domain(type)); }

// The tables below call these hundreds of times, so each makes the whole object.

GrB_Type type(const char* name, TypeCode code) { return predefine<GrB_Type>(name, builtin_domain(code)); }
GrB_UnaryOp unary(const char* name, OpCode op, TypeCode type) {
  return predefine<GrB_UnaryOp>(name, builtin(op, type));
}
GrB_BinaryOp binary(const char* name, OpCode op, TypeCode type) {
  return predefine<GrB_BinaryOp>(name, builtin(op, type));
}

GrB_IndexUnaryOp value_test(const char* name, OpCode op, TypeCode type) {
  return predefine<GrB_IndexUnaryOp>(name, {.function = builtin(op, type), .thunk = builtin_domain(type)});
}

GrB_IndexUnaryOp by_position(const char* name, Measure measure, OpCode op, TypeCode result, TypeCode thunk) {
  return predefine<GrB_IndexUnaryOp>(
      name, {.function = dynamic::by_position(measure, op, builtin_domain(result), 0), .thunk = builtin_domain(thunk)});
}

GrB_Monoid monoid(const char* name, OpCode op, TypeCode type) {
  return predefine<GrB_Monoid>(name, make_monoid(builtin(op, type)));
}

GrB_Semiring semiring(const char* name, OpCode add, OpCode multiply, TypeCode type) {
  return predefine<GrB_Semiring>(name, {.add = make_monoid(builtin(add, type)), .multiply = builtin(multiply, type)});
}

GrB_Descriptor descriptor(const char* name) {
  const std::string_view flags = std::string_view(name).substr(std::string_view("GrB_DESC_").size());
  const auto has = [&](std::string_view flag) { return flags.find(flag) != std::string_view::npos; };
  return predefine<GrB_Descriptor>(name, Settings{has("R"), has("C"), has("S"), has("T0"), has("T1")});
}

}  // namespace

GrB_Type_Code type_code(const Domain& domain) {
#define RIG_RETURN_CODE(suffix, Value, Item, unused) \
  if (domain.type->code == code_of<Item>()) return GrB##suffix##_CODE;
  RIG_EACH_BUILTIN(RIG_RETURN_CODE, )
  return GrB_UDT_CODE;
}

std::string type_name(const Domain& domain) {
#define RIG_RETURN_NAME(suffix, Value, Item, unused) \
  if (domain.type->code == code_of<Item>()) return "GrB" #suffix;
  RIG_EACH_BUILTIN(RIG_RETURN_NAME, )
  return domain.name;
}

}  // namespace rig::detail::c

using namespace rig::detail;
using namespace rig::detail::c;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE(make, name, ...) decltype(name) name = c::make(#name, __VA_ARGS__);
#define RIG_TYPE(suffix, Value, T, name) RIG_DEFINE(type, name##suffix, code_of<T>())
#define RIG_UNARY(suffix, Value, T, name, op) RIG_DEFINE(unary, name##suffix, OpCode::op, code_of<T>())
#define RIG_BINARY(suffix, Value, T, name, op) RIG_DEFINE(binary, name##suffix, OpCode::op, code_of<T>())
#define RIG_VALUE_TEST(suffix, Value, T, name, op) RIG_DEFINE(value_test, name##suffix, OpCode::op, code_of<T>())
#define RIG_INDEX_OP(suffix, Value, T, name, measure) \
  RIG_DEFINE(by_position, name##suffix, Measure::measure, OpCode::plus, code_of<T>(), code_of<T>())
#define RIG_MONOID(suffix, Value, T, name, op) RIG_DEFINE(monoid, name##suffix, OpCode::op, code_of<T>())
#define RIG_SEMIRING(suffix, Value, T, name, add, multiply) \
  RIG_DEFINE(semiring, name##suffix, OpCode::add, OpCode::multiply, code_of<T>())
#define RIG_POSITION_TEST(name, measure, op) \
  RIG_DEFINE(by_position, name, Measure::measure, OpCode::op, TypeCode::boolean, TypeCode::int64)
#define RIG_DESCRIPTOR(name) GrB_Descriptor name = descriptor(#name);

#define RIG_EACH_UNARY(types, ...) types(RIG_UNARY, __VA_ARGS__)
#define RIG_EACH_BINARY(types, ...) types(RIG_BINARY, __VA_ARGS__)
#define RIG_EACH_VALUE_TEST(types, ...) types(RIG_VALUE_TEST, __VA_ARGS__)
#define RIG_EACH_INDEX_OP(types, ...) types(RIG_INDEX_OP, __VA_ARGS__)
#define RIG_EACH_MONOID(types, ...) types(RIG_MONOID, __VA_ARGS__)
#define RIG_EACH_SEMIRING(types, ...) types(RIG_SEMIRING, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)

RIG_EACH_BUILTIN(RIG_TYPE, GrB)
RIG_UNARY_OPS(RIG_EACH_UNARY)
RIG_BINARY_OPS(RIG_EACH_BINARY)
RIG_VALUE_TESTS(RIG_EACH_VALUE_TEST)
RIG_INDEX_OPS(RIG_EACH_INDEX_OP)
RIG_MONOIDS(RIG_EACH_MONOID)
RIG_SEMIRINGS(RIG_EACH_SEMIRING)
RIG_POSITION_TESTS(RIG_POSITION_TEST)
RIG_DESCRIPTORS(RIG_DESCRIPTOR)
RIG_DEFINE(unary, GrB_LNOT, OpCode::logical_not, TypeCode::boolean)
RIG_DEFINE(binary, GrB_LOR, OpCode::logical_or, TypeCode::boolean)
RIG_DEFINE(binary, GrB_LAND, OpCode::logical_and, TypeCode::boolean)
RIG_DEFINE(binary, GrB_LXOR, OpCode::logical_xor, TypeCode::boolean)
RIG_DEFINE(binary, GrB_LXNOR, OpCode::logical_xnor, TypeCode::boolean)
// clang-format on
