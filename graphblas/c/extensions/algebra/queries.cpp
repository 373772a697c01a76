// The functions that tell what a type, container, operator, monoid or semiring is made of.
#include "graphblas/c/operators.hpp"
#include "graphblas/c/predefined.hpp"

namespace rig::detail::c {
namespace {

/// The handle is checked first.
template <class Opaque>
Opaque& opened(Opaque* handle) {
  open(handle);
  return *handle;
}

template <class T>
void give(T* place, T value) {
  *required(place) = value;
}

GrB_Type type_named(std::string_view name) {
  if (name == "float _Complex") return GxB_FC32;
  if (name == "double _Complex") return GxB_FC64;
  for (auto code = 0; code <= static_cast<int>(TypeCode::complex64); ++code) {
    const DomainPointer& domain = builtin_domain(static_cast<TypeCode>(code));
    if (name == domain->c_name || name == c_name_of(*domain) || name == type_name(*domain)) return handle_of(domain);
  }
  return nullptr;
}

void read_type(GrB_Type* type, const DomainPointer& domain) {
  GrB_Type found = handle_of(domain);
  if (found == nullptr && domain && domain != ignored_domain())
    fail(GrB_UNINITIALIZED_OBJECT, "the type has been freed");
  give(type, found);
}

/// A select operator takes any type.
void read_no_type(GrB_Type* type, GxB_SelectOp op) {
  open(op);
  read_type(type, nullptr);
}

void read_bytes(void* place, const Bytes& value) { std::memcpy(required(place), value.data(), value.size()); }

void read_terminal(bool* has_terminal, void* terminal, const Monoid& add) {
  required(has_terminal);
  required(terminal);
  const Bytes* value = terminal_of(add);
  if (value != nullptr) read_bytes(terminal, *value);
  *has_terminal = value != nullptr;
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GxB_Type_size(size_t* size, GrB_Type type) {
  RIG_ENTRY_POINT(nullptr, give<size_t>(size, open(type)->type->size));
}

GrB_Info GxB_Type_from_name(GrB_Type* type, const char* name) {
  RIG_ENTRY_POINT(nullptr, give(type, type_named(required(name))));
}

GrB_Info GxB_SelectOp_xtype(GrB_Type* type, GxB_SelectOp op) { RIG_ENTRY_POINT(nullptr, read_no_type(type, op)); }
GrB_Info GxB_SelectOp_ttype(GrB_Type* type, GxB_SelectOp op) { RIG_ENTRY_POINT(nullptr, read_no_type(type, op)); }

GrB_Info GxB_Monoid_operator(GrB_BinaryOp* op, GrB_Monoid monoid) {
  RIG_ENTRY_POINT(nullptr, give(op, opened(monoid).op));
}

GrB_Info GxB_Monoid_identity(void* identity, GrB_Monoid monoid) {
  RIG_ENTRY_POINT(nullptr, read_bytes(identity, open(monoid).identity));
}

GrB_Info GxB_Monoid_terminal(bool* has_terminal, void* terminal, GrB_Monoid monoid) {
  RIG_ENTRY_POINT(nullptr, read_terminal(has_terminal, terminal, open(monoid)));
}

GrB_Info GxB_Semiring_add(GrB_Monoid* add, GrB_Semiring semiring) {
  RIG_ENTRY_POINT(nullptr, give(add, opened(semiring).add));
}

GrB_Info GxB_Semiring_multiply(GrB_BinaryOp* multiply, GrB_Semiring semiring) {
  RIG_ENTRY_POINT(nullptr, give(multiply, opened(semiring).multiply));
}

// `domain` is an expression of `object`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE_TYPE_QUERY(function, kind, domain) \
  GrB_Info function(GrB_Type* type, kind object) { RIG_ENTRY_POINT(nullptr, read_type(type, domain)); }
#define RIG_DEFINE_NAME_QUERY(function, kind, domain)    \
  GrB_Info function(char* name, kind object) {           \
    if (name != nullptr) *name = '\0';                   \
    RIG_ENTRY_POINT(nullptr, read_c_name(name, domain)); \
  }
#define RIG_DEFINE_QUERIES(function, kind, domain) \
  RIG_DEFINE_TYPE_QUERY(function, kind, domain) RIG_DEFINE_NAME_QUERY(function##_name, kind, domain)
// NOLINTEND(bugprone-macro-parentheses)

RIG_DEFINE_NAME_QUERY(GxB_Type_name, GrB_Type, open(object))
RIG_DEFINE_TYPE_QUERY(GxB_Scalar_type, GrB_Scalar, open(object).domain)
RIG_DEFINE_TYPE_QUERY(GxB_Vector_type, GrB_Vector, open(object).domain)
RIG_DEFINE_TYPE_QUERY(GxB_Matrix_type, GrB_Matrix, open(object).domain)
RIG_DEFINE_QUERIES(GxB_UnaryOp_xtype, GrB_UnaryOp, open(object).operands[0])
RIG_DEFINE_QUERIES(GxB_UnaryOp_ztype, GrB_UnaryOp, open(object).result)
RIG_DEFINE_QUERIES(GxB_BinaryOp_xtype, GrB_BinaryOp, open(object).operands[0])
RIG_DEFINE_QUERIES(GxB_BinaryOp_ytype, GrB_BinaryOp, open(object).operands[1])
RIG_DEFINE_QUERIES(GxB_BinaryOp_ztype, GrB_BinaryOp, open(object).result)
RIG_DEFINE_NAME_QUERY(GxB_IndexUnaryOp_xtype_name, GrB_IndexUnaryOp, open(object).function.operands[0])
RIG_DEFINE_NAME_QUERY(GxB_IndexUnaryOp_ytype_name, GrB_IndexUnaryOp, open(object).thunk)
RIG_DEFINE_NAME_QUERY(GxB_IndexUnaryOp_ztype_name, GrB_IndexUnaryOp, open(object).function.result)
