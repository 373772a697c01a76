// GrB_get and GrB_set on types, operators, monoids and semirings.
#include "graphblas/c/operators.hpp"
#include "graphblas/c/predefined.hpp"
#include "graphblas/c/properties.hpp"

namespace rig::detail::c {
namespace {

Property algebra_property(const DomainPointer& domain, int field) {
  if (field == GrB_SIZE) return static_cast<std::size_t>(domain->type->size);
  if (field != GrB_EL_TYPE_CODE && field != GrB_EL_TYPE_STRING) no_such_field(field);
  return describe(domain, field == GrB_EL_TYPE_CODE);
}

/// An operator's types. One that it lacks is null.
struct OperatorTypes {
  DomainPointer result;
  DomainPointer first;
  DomainPointer second;
  DomainPointer theta = nullptr;
};

Property algebra_property(const OperatorTypes& types, int field) {
  const bool by_code = field < GrB_EL_TYPE_STRING || field == GxB_THETA_TYPE_CODE;
  if (field == GrB_INP0_TYPE_CODE || field == GrB_INP0_TYPE_STRING) return describe(types.first, by_code);
  if (field == GrB_INP1_TYPE_CODE || field == GrB_INP1_TYPE_STRING) return describe(types.second, by_code);
  if (field == GrB_OUTP_TYPE_CODE || field == GrB_OUTP_TYPE_STRING) return describe(types.result, by_code);
  if (field == GxB_THETA_TYPE_CODE || field == GxB_THETA_TYPE_STRING) return describe(types.theta, by_code);
  no_such_field(field);
}

Property algebra_property(const Function& function, int field) {
  const IndexBinaryFunction* bound = bound_index_binary(function);
  if (field == GxB_THETA && bound != nullptr) return TypedValue(bound->theta_domain, bound->theta.data());
  if (function.result == ignored_domain()) return algebra_property(OperatorTypes{}, field);
  OperatorTypes types{function.result, function.operands[0],
                      function.operands.size() > 1 ? function.operands[1] : nullptr};
  // In SuiteSparse a predefined positional operator has a theta of its own type.
  if (function.takes == dynamic::Takes::place) types.theta = bound != nullptr ? bound->theta_domain : function.result;
  return algebra_property(types, field);
}

Property algebra_property(const IndexFunction& op, int field) {
  return algebra_property(OperatorTypes{op.function.result, op.function.operands[0], op.thunk}, field);
}

Property algebra_property(const IndexBinaryFunction& op, int field) {
  return algebra_property(OperatorTypes{op.result, op.operands[0], op.operands[1], op.theta_domain}, field);
}

Property algebra_property(const Monoid& add, int field) {
  if (field == GxB_MONOID_IDENTITY) return TypedValue(add.op.result, add.identity.data());
  if (field != GxB_MONOID_TERMINAL) return algebra_property(add.op, field);
  const Bytes* terminal = terminal_of(add);
  return terminal == nullptr ? Property(NoValue{}) : Property(TypedValue(add.op.result, terminal->data()));
}

Property algebra_property(const Semiring& semiring, int field) {
  if (field == GxB_MONOID_IDENTITY || field == GxB_MONOID_TERMINAL) return algebra_property(semiring.add, field);
  return algebra_property(semiring.multiply, field);
}

/// That of GxB_SQRT_FP32 is "sqrt".
std::string short_name(const Handle& op) {
  std::string name = op.name.substr(op.name.find('_') + 1);
  name = name.substr(0, name.find('_'));
  for (char& letter : name) letter = static_cast<char>(std::tolower(letter));
  return name;
}

template <class Opaque>
concept Algebraic = Opaque::kKind <= Kind::semiring || Opaque::kKind == Kind::index_binary_op;

template <Algebraic Opaque>
Property read_property(Opaque& handle, int field) {
  const auto& held = open(&handle);
  if (field == GrB_NAME) return handle.name;
  if (!kDropIn && field > GrB_SIZE) no_such_field(field);
  if constexpr (Opaque::kKind == Kind::monoid) {
    if (field == GxB_MONOID_OPERATOR) return RawValue(handle.op);
  } else if constexpr (Opaque::kKind == Kind::semiring) {
    if (field == GxB_MONOID_OPERATOR) return RawValue(handle.add_op);
    if (field == GxB_SEMIRING_MONOID) return RawValue(handle.add);
    if (field == GxB_SEMIRING_MULTIPLY) return RawValue(handle.multiply);
  } else if (field == GxB_JIT_C_DEFINITION) {
    return handle.source.text;
  } else if (field == GxB_JIT_C_NAME) {
    if constexpr (Opaque::kKind == Kind::type) return std::string(c_name_of(*held));
    else return handle.predefined ? short_name(handle) : handle.source.name;
  }
  return algebra_property(held, field);
}

// A source that comes late counts for what is made of the object from then on.

void take_source(DomainPointer& domain, const Source& source) {
  // The kernels' type cannot change under the objects that have it already.
  const DomainPointer described = dynamic::user_domain(domain->type->size, source.name, source.text);
  if (domain.use_count() == 1) domain->type = described->type;
  domain->c_name = source.name;
}

void take_source(Function& function, const Source& source) {
  if (bound_index_binary(function) == nullptr) function = with_source(function, source);
}

void take_source(IndexFunction& op, const Source& source) { take_source(op.function, source); }
void take_source(IndexBinaryFunction& /*op*/, const Source& /*source*/) {}

template <class Opaque>
void set_source(Opaque& handle, const char* given, int field) {
  if (handle.predefined) no_such_field(field);
  Source source = handle.source;
  std::string& part = field == GxB_JIT_C_NAME ? source.name : source.text;
  if (!part.empty()) fail(GrB_ALREADY_SET, "the object has that part of its source already");
  part = given;
  if (field == GxB_JIT_C_NAME && (part.empty() || part.size() >= GxB_MAX_NAME_LEN))
    fail(GrB_INVALID_VALUE, "a name in C has from 1 to 127 characters");
  take_source(handle.held, source);
  handle.source = std::move(source);
}

template <Algebraic Opaque>
void write_property(Opaque& handle, const Setting& setting, int field) {
  if constexpr (requires { handle.source; }) {
    if (kDropIn && (field == GxB_JIT_C_NAME || field == GxB_JIT_C_DEFINITION)) {
      set_source(handle, text_in(setting, field), field);
      return;
    }
  }
  if (field != GrB_NAME) no_such_field(field);
  set_name(handle, setting);
  if constexpr (Opaque::kKind == Kind::type) open(&handle)->name = handle.name;
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

RIG_DEFINE_PROPERTIES(GrB_Type)
RIG_DEFINE_PROPERTIES(GrB_UnaryOp)
RIG_DEFINE_PROPERTIES(GrB_BinaryOp)
RIG_DEFINE_PROPERTIES(GrB_IndexUnaryOp)
RIG_DEFINE_PROPERTIES(GxB_IndexBinaryOp)
RIG_DEFINE_PROPERTIES(GrB_Monoid)
RIG_DEFINE_PROPERTIES(GrB_Semiring)
