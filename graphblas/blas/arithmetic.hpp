// The semiring of every Sparse BLAS product.
#pragma once

#include <algorithm>

#include "graphblas/blas/arrays.hpp"
#include "graphblas/operators.hpp"
#include "graphblas/typed/adapt.hpp"
#include "graphblas/typed/describe.hpp"

namespace rig::detail {

/// double if any of these is, and otherwise float.
inline const Type& sum_type(std::initializer_list<const Type*> types) {
  const bool wide = std::ranges::any_of(types, [](const Type* type) { return type->code == TypeCode::float64; });
  return wide ? type_of<double> : type_of<float>;
}

// The multiply for a SparseOperand with `by_slot`, which lets the ordinary kernels read values where they lie.
// clang-format off
RIG_STRUCT(TimesAtSlot,
  ValuesView values;
  template <class T>
  T operator()(Offset slot, T x) const { return load<T>(values, slot) * x; });
// clang-format on

/// Calls body(semiring) with plus-times on the sum type.
template <class Body>
void with_plus_times(const Type& sum, const Body& body) {
  if (sum.code == TypeCode::float64) body(adapt_semiring<double, double, InOrder>(plus_times<double>));
  else body(adapt_semiring<float, float, InOrder>(plus_times<float>));
}

/// The same, with A as the left operand.
template <class Body>
void with_plus_times(const Type& sum, const SparseOperand& A, const Body& body) {
  const auto by_slot = [&]<class T>(T /*zero*/) {
    body(adapt_semiring<Offset, T, InOrder>(semiring(plus_times<T>.add, TimesAtSlot{A.by_slot})));
  };
  if (A.by_slot.type == nullptr) with_plus_times(sum, body);
  else if (sum.code == TypeCode::float64) by_slot(double{});
  else by_slot(float{});
}

}  // namespace rig::detail
