// GrB_get and GrB_set on types, operators, monoids and semirings.
#include "graphblas/c/properties.hpp"

namespace rig::detail::c {
namespace {

Property algebra_property(const DomainPointer& domain, int field) {
  if (field == GrB_SIZE) return static_cast<std::size_t>(domain->type->size);
  if (field != GrB_EL_TYPE_CODE && field != GrB_EL_TYPE_STRING) no_such_field(field);
  return describe(domain, field == GrB_EL_TYPE_CODE);
}

/// `second` is null for a unary operator.
Property algebra_property(const Function& function, const DomainPointer& second, int field) {
  const bool by_code = field < GrB_EL_TYPE_STRING;
  if (field == GrB_INP0_TYPE_CODE || field == GrB_INP0_TYPE_STRING) return describe(function.operands[0], by_code);
  if (field == GrB_INP1_TYPE_CODE || field == GrB_INP1_TYPE_STRING) return describe(second, by_code);
  if (field == GrB_OUTP_TYPE_CODE || field == GrB_OUTP_TYPE_STRING) return describe(function.result, by_code);
  no_such_field(field);
}

Property algebra_property(const Function& function, int field) {
  return algebra_property(function, function.operands.size() > 1 ? function.operands[1] : nullptr, field);
}
Property algebra_property(const IndexFunction& op, int field) { return algebra_property(op.function, op.thunk, field); }
Property algebra_property(const Monoid& add, int field) { return algebra_property(add.op, field); }
Property algebra_property(const Semiring& semiring, int field) { return algebra_property(semiring.multiply, field); }

template <class Opaque>
  requires(Opaque::kKind <= Kind::semiring)
Property read_property(Opaque& handle, int field) {
  return field == GrB_NAME ? Property(handle.name) : algebra_property(open(&handle), field);
}

template <class Opaque>
  requires(Opaque::kKind <= Kind::semiring)
void write_property(Opaque& handle, const Setting& setting, int field) {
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
RIG_DEFINE_PROPERTIES(GrB_Monoid)
RIG_DEFINE_PROPERTIES(GrB_Semiring)
