// The predefined objects, from the tables in GraphBLAS.h. Each wraps the operator that C++ callers use.
#include "graphblas/c/handles.hpp"
#include "graphblas/operators.hpp"

namespace rig::detail::c {
namespace {

template <class T>
const T& value_at(const void* address) {
  return *static_cast<const T*>(address);
}

/// The part that needs no template.
Function function_of(const Operator& described, TypeCode x, TypeCode y) {
  const auto domain = [](TypeCode code) { return code == TypeCode::user ? nullptr : builtin_domain(code); };
  return {.z = domain(described.result->code),
          .x = domain(x),
          .y = domain(y),
          .call = described.type,
          .builtin = described.builtin,
          .operands_read = (described.reads(0) ? 1U : 0U) | (described.reads(1) ? 2U : 0U),
          .positional = described.positional};
}

template <class Op>
const BuiltinMonoid* monoid_of() {
  if constexpr (requires { Op::identity(); }) {
    static const auto add = as_monoid(Op{});
    using Add = std::remove_const_t<decltype(add)>;
    using T = typename Add::Value;
    static const BuiltinMonoid known{&type_of<Add>,
                                     &type_of<decltype(adapt<T, T>(add))>,
                                     &add,
                                     &add.identity,
                                     Add::stop,
                                     order_matters<Add>,
                                     [](const void* sum) { return add.finished(value_at<T>(sum)); }};
    return &known;
  } else {
    return nullptr;
  }
}

template <template <class> class Op, class T>
Function unary() {
  Function function = function_of(describe_call(Job::map, adapt<T>(Op<T>{}), {}), code_of<T>(), TypeCode::user);
  function.unary = [](void* z, const void* x) { *static_cast<T*>(z) = static_cast<T>(Op<T>{}(value_at<T>(x))); };
  return function;
}

template <template <class> class Op, class T>
void call_binary(void* z, const void* x, const void* y) {
  const auto call = adapt<T, T>(Op<T>{});
  *static_cast<typename decltype(call)::Result*>(z) = call({}, value_at<T>(x), value_at<T>(y));
}

template <template <class> class Op, class T>
Function binary() {
  Function function = function_of(describe_call(Job::map, adapt<T, T>(Op<T>{}), {}), code_of<T>(), code_of<T>());
  function.binary = call_binary<Op, T>;
  using ValueArgument = Op<T>;
  if constexpr (std::is_same_v<ValueArgument, Equal<bool>>) function.monoid = monoid_of<LogicalXnor<bool>>();
  else if constexpr (std::is_same_v<ValueArgument, NotEqual<bool>> || std::is_same_v<ValueArgument, Minus<bool>>)
    function.monoid = monoid_of<LogicalXor<bool>>();
  else function.monoid = monoid_of<ValueArgument>();
  return function;
}

template <class Z, class Thunk, class Measure, template <class> class Op>
Function by_position() {
  using Typed = ByPosition<Z, Measure, Op<Index>>;
  Function function = function_of(describe_call(Job::map, adapt<bool>(Typed{}), {}), TypeCode::user, code_of<Thunk>());
  function.index_unary = [](void* z, const void* /*x*/, GrB_Index i, GrB_Index j, const void* y) {
    *static_cast<Z*>(z) = Typed{{}, value_at<Thunk>(y)}({}, static_cast<Index>(i), static_cast<Index>(j));
  };
  function.bind = [](void* state, const void* y) { new (state) auto(adapt<bool>(Typed{{}, value_at<Thunk>(y)})); };
  return function;
}

Addition addition(const Function& op) { return {op, Bytes(*op.z, *op.z, op.monoid->identity)}; }

GrB_Descriptor descriptor(const char* name) {
  const std::string_view flags = std::string_view(name).substr(std::string_view("GrB_DESC_").size());
  const auto has = [&](std::string_view flag) { return flags.find(flag) != std::string_view::npos; };
  return predefine<GrB_Descriptor>(name, Settings{has("R"), has("C"), has("S"), has("T0"), has("T1")});
}

}  // namespace

const DomainPointer& builtin_domain(TypeCode code) {
  static const auto& domains = *[] {
    auto* all = new std::array<DomainPointer, static_cast<std::size_t>(TypeCode::float64) + 1>;
#define RIG_DEFINE_DOMAIN(suffix, Value, Item, unused) \
  all->at(static_cast<std::size_t>(code_of<Item>())) = \
      std::make_shared<Domain>(Domain{&type_of<Item>, GrB##suffix##_CODE, #Item, "GrB" #suffix});
    RIG_EACH_BUILTIN(RIG_DEFINE_DOMAIN, )
    return all;
  }();
  return domains.at(static_cast<std::size_t>(code));
}

}  // namespace rig::detail::c

using namespace rig::detail;
using namespace rig::detail::c;

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE(kind, name, ...) kind name = predefine<kind>(#name, __VA_ARGS__);
#define RIG_TYPE(suffix, Value, T, name) RIG_DEFINE(GrB_Type, name##suffix, builtin_domain(code_of<T>()))
#define RIG_UNARY(suffix, Value, T, name, Op) RIG_DEFINE(GrB_UnaryOp, name##suffix, unary<Op, T>())
#define RIG_BINARY(suffix, Value, T, name, Op) RIG_DEFINE(GrB_BinaryOp, name##suffix, binary<Op, T>())
#define RIG_VALUE_TEST(suffix, Value, T, name, Op) RIG_DEFINE(GrB_IndexUnaryOp, name##suffix, binary<Op, T>())
#define RIG_INDEX_OP(suffix, Value, T, name, Measure) \
  RIG_DEFINE(GrB_IndexUnaryOp, name##suffix, by_position<T, T, Measure, Plus>())
#define RIG_MONOID(suffix, Value, T, name, Op) RIG_DEFINE(GrB_Monoid, name##suffix, addition(binary<Op, T>()))
#define RIG_SEMIRING(suffix, Value, T, name, Add, Multiply) \
  RIG_DEFINE(GrB_Semiring, name##suffix, Ring{addition(binary<Add, T>()), binary<Multiply, T>()})
#define RIG_POSITION_TEST(name, Measure, Compare) \
  RIG_DEFINE(GrB_IndexUnaryOp, name, by_position<bool, int64_t, Measure, Compare>())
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
RIG_DEFINE(GrB_UnaryOp, GrB_LNOT, unary<LogicalNot, bool>())
RIG_DEFINE(GrB_BinaryOp, GrB_LOR, binary<LogicalOr, bool>())
RIG_DEFINE(GrB_BinaryOp, GrB_LAND, binary<LogicalAnd, bool>())
RIG_DEFINE(GrB_BinaryOp, GrB_LXOR, binary<LogicalXor, bool>())
RIG_DEFINE(GrB_BinaryOp, GrB_LXNOR, binary<LogicalXnor, bool>())
// clang-format on
