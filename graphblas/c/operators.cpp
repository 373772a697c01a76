// Users' types, operators, monoids and semirings.
#include "graphblas/c/arguments.hpp"
#include "graphblas/c/compose.hpp"

namespace rig::detail::c {
namespace {

void new_type(GrB_Type* type, std::size_t size, Source source) {
  constexpr std::size_t kLargest = 1 << 20;
  reset(type);
  if (size == 0 || size > kLargest) fail(GrB_INVALID_VALUE, "a type has from 1 to 2^20 bytes");
  const std::string name = source.name == nullptr ? "" : source.name;
  create(type, std::make_shared<Domain>(Domain{user_type(static_cast<int>(size), source), GrB_UDT_CODE, name, ""}));
}

template <class Opaque, class Pointer>
void new_operator(Opaque** op, Pointer pointer, GrB_Type z, GrB_Type x, GrB_Type y, Source source) {
  reset(op);
  required(pointer, "the function");
  Function function{open(z), open(x), nullptr};
  if constexpr (std::is_same_v<Pointer, GxB_unary_function>) {
    function.unary = pointer;
    function.operands_read = 1;
  } else if constexpr (std::is_same_v<Pointer, GxB_binary_function>) {
    function.y = open(y);
    function.binary = pointer;
  } else {
    function.y = open(y);
    function.index_unary = pointer;
    function.positional = true;
  }
  function.call = user_call(function, source);
  create(op, std::move(function));
}

void new_monoid(GrB_Monoid* monoid, GrB_BinaryOp op, const ValueArgument& identity) {
  reset(monoid);
  const Function& function = open(op);
  require_closed(function, "a monoid's operator");
  const Bytes value = identity.in(*function.z, "the identity");
  if (&identity.domain_for(*function.z) != function.z.get())
    fail(GrB_DOMAIN_MISMATCH, "the identity must have the operator's type");
  create(monoid, {function, value});
}

void new_semiring(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
  reset(semiring);
  const Ring ring{open(add), open(multiply)};
  if (ring.add.op.z != ring.multiply.z) fail(GrB_DOMAIN_MISMATCH, "the multiply must return the monoid's type");
  create(semiring, ring);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_Type_new(GrB_Type* type, size_t size) { RIG_ENTRY_POINT(nullptr, new_type(type, size, {})); }

GrB_Info GxB_Type_new(GrB_Type* type, size_t size, const char* name, const char* text) {
  RIG_ENTRY_POINT(nullptr, new_type(type, size, {name, text}));
}

GrB_Info GrB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type z, GrB_Type x) {
  return GxB_UnaryOp_new(op, function, z, x, nullptr, nullptr);
}

GrB_Info GxB_UnaryOp_new(GrB_UnaryOp* op, GxB_unary_function function, GrB_Type z, GrB_Type x, const char* name,
                         const char* text) {
  RIG_ENTRY_POINT(nullptr, new_operator(op, function, z, x, nullptr, {name, text}));
}

GrB_Info GrB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type z, GrB_Type x, GrB_Type y) {
  return GxB_BinaryOp_new(op, function, z, x, y, nullptr, nullptr);
}

GrB_Info GxB_BinaryOp_new(GrB_BinaryOp* op, GxB_binary_function function, GrB_Type z, GrB_Type x, GrB_Type y,
                          const char* name, const char* text) {
  RIG_ENTRY_POINT(nullptr, new_operator(op, function, z, x, y, {name, text}));
}

GrB_Info GrB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y) {
  return GxB_IndexUnaryOp_new(op, function, z, x, y, nullptr, nullptr);
}

GrB_Info GxB_IndexUnaryOp_new(GrB_IndexUnaryOp* op, GxB_index_unary_function function, GrB_Type z, GrB_Type x,
                              GrB_Type y, const char* name, const char* text) {
  RIG_ENTRY_POINT(nullptr, new_operator(op, function, z, x, y, {name, text}));
}

GrB_Info GrB_Semiring_new(GrB_Semiring* semiring, GrB_Monoid add, GrB_BinaryOp multiply) {
  RIG_ENTRY_POINT(nullptr, new_semiring(semiring, add, multiply));
}

#define RIG_DEFINE_MONOID_NEW(suffix, Value, Item, unused)                               \
  GrB_Info GrB_Monoid_new##suffix(GrB_Monoid* monoid, GrB_BinaryOp op, Value identity) { \
    RIG_ENTRY_POINT(nullptr, new_monoid(monoid, op, identity));                          \
  }
RIG_EACH_TYPE(RIG_DEFINE_MONOID_NEW, )
