// The standard's predefined objects, from the tables in GraphBLAS.h, and how any predefined object is made.
#include "graphblas/c/predefined.hpp"

#include <map>
#include <unordered_map>

namespace rig::detail::c {
namespace {

using Key = std::tuple<Kind, TypeCode, std::uintptr_t, std::uintptr_t>;

Key key_of(Kind kind, const Recipe& recipe) {
  return {kind, recipe.type, reinterpret_cast<std::uintptr_t>(recipe.op), reinterpret_cast<std::uintptr_t>(recipe.add)};
}

/// It changes only while the library loads.
std::map<Key, Handle*>& predefined_handles() {
  static auto& handles = *new std::map<Key, Handle*>;
  return handles;
}

struct TypeHandles {
  std::mutex mutex;
  std::unordered_map<const Domain*, GrB_Type> by_domain;
};

TypeHandles& type_handles() {
  static auto& handles = *new TypeHandles;
  return handles;
}

void fill_from(GB_IndexUnaryOp_opaque& handle, const Recipe& recipe) {
  const DomainPointer& domain = builtin_domain(recipe.type);
  handle.held = {.function = recipe.op(domain), .thunk = domain};
}

void fill_from(GB_Monoid_opaque& handle, const Recipe& recipe) {
  handle.op = static_cast<GrB_BinaryOp>(find_predefined(Kind::binary_op, recipe));
  handle.held = make_monoid(open(handle.op));
}

void fill_from(GB_Semiring_opaque& handle, const Recipe& recipe) {
  handle.multiply = static_cast<GrB_BinaryOp>(find_predefined(Kind::binary_op, {recipe.type, recipe.op}));
  const Function& multiply = open(handle.multiply);
  handle.add = static_cast<GrB_Monoid>(find_predefined(Kind::monoid, {multiply.result->type->code, recipe.add}));
  handle.held = {.add = open(handle.add), .multiply = multiply};
  handle.add_op = handle.add->op;
}

GrB_Descriptor descriptor(const char* name) {
  const std::string_view flags = std::string_view(name).substr(std::string_view("GrB_DESC_").size());
  const auto has = [&](std::string_view flag) { return flags.find(flag) != std::string_view::npos; };
  return predefine<GrB_Descriptor>(name, Settings{has("R"), has("C"), has("S"), has("T0"), has("T1")});
}

}  // namespace

template <class Pointer>
Pointer predefined(const char* name, TypeCode type, MakeFunction op, MakeFunction add) {
  constexpr Kind kKind = std::remove_pointer_t<Pointer>::kKind;
  const Recipe recipe{type, op, add};
  Handle*& handle = predefined_handles()[key_of(kKind, recipe)];
  if (handle != nullptr) {
    if (std::string_view(name).starts_with("GrB_")) handle->name = name;
  } else if constexpr (kKind == Kind::type) {
    handle = predefine<GrB_Type>(name, builtin_domain(type));
    enlist_type(static_cast<GrB_Type>(handle));
  } else {
    handle = predefine<Pointer>(name, {});
    handle->recipe = recipe;
    handle->unfilled.store(true, std::memory_order_relaxed);
  }
  return static_cast<Pointer>(handle);
}

template GrB_Type predefined(const char*, TypeCode, MakeFunction, MakeFunction);
template GrB_UnaryOp predefined(const char*, TypeCode, MakeFunction, MakeFunction);
template GrB_BinaryOp predefined(const char*, TypeCode, MakeFunction, MakeFunction);
template GrB_IndexUnaryOp predefined(const char*, TypeCode, MakeFunction, MakeFunction);
template GrB_Monoid predefined(const char*, TypeCode, MakeFunction, MakeFunction);
template GrB_Semiring predefined(const char*, TypeCode, MakeFunction, MakeFunction);

Handle* find_predefined(Kind kind, const Recipe& recipe) {
  const auto found = predefined_handles().find(key_of(kind, recipe));
  return found == predefined_handles().end() ? nullptr : found->second;
}

void fill_predefined(Handle& handle) {
  static std::recursive_mutex mutex;  // A monoid or semiring opens its parts.
  const std::scoped_lock lock(mutex);
  if (!handle.unfilled) return;
  const Recipe& recipe = handle.recipe;
  switch (handle.kind) {
    case Kind::unary_op: static_cast<GrB_UnaryOp>(&handle)->held = recipe.op(builtin_domain(recipe.type)); break;
    case Kind::binary_op: static_cast<GrB_BinaryOp>(&handle)->held = recipe.op(builtin_domain(recipe.type)); break;
    case Kind::index_unary_op: fill_from(*static_cast<GrB_IndexUnaryOp>(&handle), recipe); break;
    case Kind::monoid: fill_from(*static_cast<GrB_Monoid>(&handle), recipe); break;
    default: fill_from(*static_cast<GrB_Semiring>(&handle), recipe);
  }
  handle.unfilled = false;
}

void enlist_type(GrB_Type type) {
  const std::scoped_lock lock(type_handles().mutex);
  type_handles().by_domain[type->held.get()] = type;
}

void delist_type(GrB_Type type) {
  const std::scoped_lock lock(type_handles().mutex);
  type_handles().by_domain.erase(type->held.get());
}

GrB_Type handle_of(const DomainPointer& domain) {
  const std::scoped_lock lock(type_handles().mutex);
  const auto found = type_handles().by_domain.find(domain.get());
  return found == type_handles().by_domain.end() ? nullptr : found->second;
}

const DomainPointer& ignored_domain() {
  static const auto& domain = *new DomainPointer(dynamic::user_domain(1, "the type of GxB_IGNORE_DUP", ""));
  return domain;
}

GrB_Type_Code type_code(const Domain& domain) {
#define RIG_RETURN_CODE(suffix, Value, Item, prefix) \
  if (domain.type->code == code_of_item<Item>()) return prefix##suffix##_CODE;
  RIG_EACH_BUILTIN(RIG_RETURN_CODE, GrB)
  RIG_EACH_COMPLEX(RIG_RETURN_CODE, GxB)
  return GrB_UDT_CODE;
}

std::string type_name(const Domain& domain) {
#define RIG_RETURN_NAME(suffix, Value, Item, prefix) \
  if (domain.type->code == code_of_item<Item>()) return #prefix #suffix;
  RIG_EACH_BUILTIN(RIG_RETURN_NAME, GrB)
  RIG_EACH_COMPLEX(RIG_RETURN_NAME, GxB)
  return domain.name;
}

std::string_view c_name_of(const Domain& domain) {
  if (domain.type->code == TypeCode::complex32) return "GxB_FC32_t";
  return domain.type->code == TypeCode::complex64 ? "GxB_FC64_t" : std::string_view(domain.c_name);
}

void read_c_name(char* name, const DomainPointer& domain) {
  *fmt::format_to_n(required(name), GxB_MAX_NAME_LEN - 1, "{}", domain ? c_name_of(*domain) : "").out = '\0';
}

}  // namespace rig::detail::c

using namespace rig::detail;
using namespace rig::detail::c;

namespace {
using codes = OpCode;  // NOLINT(readability-identifier-naming): elsewhere it is a namespace.
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_INDEX_OP(suffix, Value, T, name, measure) \
  RIG_DEFINE(name##suffix, code_of<T>(), positioned<Measure::measure, OpCode::plus>)
#define RIG_EACH_INDEX_OP(types, ...) types(RIG_INDEX_OP, __VA_ARGS__)
#define RIG_POSITION_TEST(name, measure, op) RIG_DEFINE(name, TypeCode::int64, positioned<Measure::measure, OpCode::op>)
#define RIG_DESCRIPTOR(name) GrB_Descriptor name = descriptor(#name);
// NOLINTEND(bugprone-macro-parentheses)

RIG_EACH_BUILTIN(RIG_TYPE, GrB)
RIG_UNARY_OPS(RIG_EACH_OPERATOR)
RIG_BINARY_OPS(RIG_EACH_OPERATOR)
RIG_VALUE_TESTS(RIG_EACH_OPERATOR)
RIG_INDEX_OPS(RIG_EACH_INDEX_OP)
RIG_MONOIDS(RIG_EACH_OPERATOR)
RIG_SEMIRINGS(RIG_EACH_SEMIRING)
RIG_POSITION_TESTS(RIG_POSITION_TEST)
RIG_DESCRIPTORS(RIG_DESCRIPTOR)
RIG_DEFINE(GrB_LNOT, TypeCode::boolean, coded<OpCode::logical_not>)
RIG_DEFINE(GrB_LOR, TypeCode::boolean, coded<OpCode::logical_or>)
RIG_DEFINE(GrB_LAND, TypeCode::boolean, coded<OpCode::logical_and>)
RIG_DEFINE(GrB_LXOR, TypeCode::boolean, coded<OpCode::logical_xor>)
RIG_DEFINE(GrB_LXNOR, TypeCode::boolean, coded<OpCode::logical_xnor>)
// clang-format on
