// Users' types, operators, monoids and semirings.
#include "graphblas/c/operators.hpp"

namespace rig::detail::c {
namespace {

void new_type(GrB_Type* type, std::size_t size, Source source) {
  reset(type);
  std::unique_ptr<GB_Type_opaque> made(new GB_Type_opaque{
      {{.kind = Kind::type}, dynamic::user_domain(size, source.name, source.text)}, std::move(source)});
  enlist_type(made.get());
  *type = made.release();
}

/// The closure is the user's pointer.
template <class Pointer>
void call_pointer(const Function& function, const dynamic::Calls& calls) {
  const Pointer pointer = *static_cast<const Pointer*>(function.closure.get());
  const ValuesView z = function.result->view(calls.results);
  const ValuesView x = function.operands.front()->view(calls.operands[0]);
  const ValuesView y = function.operands.back()->view(calls.operands[function.operands.size() - 1]);
  auto* result = z.bytes(0);
  const auto* first = x.bytes(0);
  const auto* second = y.bytes(0);
  for (int k = 0; k < calls.count; ++k, result += z.size, first += x.size, second += y.size) {
    if constexpr (std::is_same_v<Pointer, GxB_unary_function>) pointer(result, first);
    else if constexpr (std::is_same_v<Pointer, GxB_binary_function>) pointer(result, first, second);
    else pointer(result, first, calls.places[k].row, calls.places[k].column, second);
  }
}

template <class Opaque, class Pointer>
void new_operator(Opaque** op, Pointer pointer, GrB_Type z, GrB_Type x, GrB_Type y, Source source) {
  constexpr bool kUnary = std::is_same_v<Pointer, GxB_unary_function>;
  constexpr bool kIndexed = std::is_same_v<Pointer, GxB_index_unary_function>;
  reset(op);
  require_function(pointer != nullptr, source);
  const Function function = with_source({.result = open(z),
                                         .operands = kUnary ? std::vector{open(x)} : std::vector{open(x), open(y)},
                                         .takes = kIndexed ? dynamic::Takes::row_and_column : dynamic::Takes::nothing,
                                         .evaluate = call_pointer<Pointer>,
                                         .closure = std::make_shared<Pointer>(pointer)},
                                        source);
  if constexpr (kIndexed) create(op, {.function = function, .thunk = open(y)});
  else create(op, function);
  (*op)->source = std::move(source);
}

/// `terminal` may be null.
void new_monoid(GrB_Monoid* monoid, GrB_BinaryOp op, const ValueArgument& identity, const ValueArgument* terminal) {
  reset(monoid);
  const Function& function = open(op);
  require_closed(function, "a monoid's operator");
  const Bytes value = identity.in(*function.result, "the identity");
  if (&identity.domain_for(*function.result) != function.result.get())
    fail(GrB_DOMAIN_MISMATCH, "the identity must have the operator's type");
  const Bytes last = terminal == nullptr ? Bytes() : terminal->in(*function.result, "the terminal value");
  // SuiteSparse ignores both values for an operator that has its own.
  if (kDropIn && is_builtin_monoid(function)) create(monoid, make_monoid(function));
  else create(monoid, make_monoid(function, value.data(), terminal == nullptr ? nullptr : last.data()));
  (*monoid)->op = op;
}

void new_semiring(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
  reset(semiring);
  const Semiring made{open(add), open(multiply)};
  if (made.add.op.result != made.multiply.result)
    fail(GrB_DOMAIN_MISMATCH, "the multiply must return the monoid's type");
  create(semiring, made);
  (*semiring)->add = add;
  (*semiring)->add_op = add->op;
  (*semiring)->multiply = multiply;
}

}  // namespace

Source source_of(const char* name, const char* text) {
  return {name == nullptr ? "" : name, text == nullptr ? "" : text};
}

void require_function(bool given, const Source& source) {
  if (given) return;
  if (kDropIn && !source.text.empty()) fail(GrB_NOT_IMPLEMENTED, "an operator needs its function, beside its text");
  fail(GrB_NULL_POINTER, "the function is NULL");
}

std::string with_glue(const Source& source, std::string_view macro) {
  return source.name.empty() || source.text.empty() ? "" : fmt::format("{}\n{}({})", source.text, macro, source.name);
}

Function with_source(const Function& function, const Source& source) {
  const char* binary_glue = function.positional() ? "RIG_C_INDEX_UNARY" : "RIG_C_BINARY";
  return dynamic::user_function(
      {.result = function.result,
       .operands = function.operands,
       .takes = function.takes,
       .evaluate = function.evaluate,
       .closure = function.closure,
       .text = with_glue(source, function.operands.size() == 1 ? "RIG_C_UNARY" : binary_glue)});
}

}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_Type_new(GrB_Type* type, size_t size) { RIG_ENTRY_POINT(nullptr, new_type(type, size, {})); }

GrB_Info GxB_Type_new(GrB_Type* type, size_t size, const char* name, const char* text) {
  RIG_ENTRY_POINT(nullptr, new_type(type, size, source_of(name, text)));
}

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type z, GrB_Type x) {
  return GxB_UnaryOp_new(op, function, z, x, nullptr, nullptr);
}

GrB_Info GxB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type z, GrB_Type x, const char* name,
                         const char* text) {
  RIG_ENTRY_POINT(nullptr, new_operator(op, function, z, x, nullptr, source_of(name, text)));
}

GrB_Info GrB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type z, GrB_Type x, GrB_Type y) {
  return GxB_BinaryOp_new(op, function, z, x, y, nullptr, nullptr);
}

GrB_Info GxB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type z, GrB_Type x, GrB_Type y,
                          const char* name, const char* text) {
  RIG_ENTRY_POINT(nullptr, new_operator(op, function, z, x, y, source_of(name, text)));
}

GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y) {
  return GxB_IndexUnaryOp_new(op, function, z, x, y, nullptr, nullptr);
}

GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y, const char* name, const char* text) {
  RIG_ENTRY_POINT(nullptr, new_operator(op, function, z, x, y, source_of(name, text)));
}

GrB_Info GrB_Semiring_new(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
  RIG_ENTRY_POINT(nullptr, new_semiring(semiring, add, multiply));
}

#define RIG_DEFINE_MONOID_NEW(suffix, Value, Item, prefix)                                    \
  GrB_Info prefix##_Monoid_new##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, Value identity) { \
    RIG_ENTRY_POINT(nullptr, new_monoid(monoid, op, identity, nullptr));                      \
  }
RIG_EACH_TYPE(RIG_DEFINE_MONOID_NEW, GrB)
RIG_EACH_COMPLEX(RIG_DEFINE_MONOID_NEW, GxB)

#define RIG_DEFINE_TERMINAL_NEW(suffix, Value, Item, unused)                                                      \
  GrB_Info GxB_Monoid_terminal_new##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, Value identity, Value terminal) { \
    const ValueArgument last(terminal);                                                                           \
    RIG_ENTRY_POINT(nullptr, new_monoid(monoid, op, identity, &last));                                            \
  }
RIG_EACH_TYPE(RIG_DEFINE_TERMINAL_NEW, )
RIG_EACH_COMPLEX(RIG_DEFINE_TERMINAL_NEW, )
