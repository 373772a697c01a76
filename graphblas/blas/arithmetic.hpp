// The semirings of the Sparse BLAS products.
#pragma once

#include <algorithm>

#include "graphblas/blas/analysis.hpp"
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

template <class Body>
auto with_zero_of(const Type& sum, const Body& body) {
  return sum.code == TypeCode::float64 ? body(double{}) : body(float{});
}

/// Calls body(monoid, zero), with a zero of the sum type.
template <class Body>
void with_monoid(const Type& sum, blas::Reduction reduction, const Body& body) {
  with_zero_of(sum, [&]<class T>(T zero) {
    if (reduction == blas::Reduction::min) body(min_times<T>.add, zero);
    else if (reduction == blas::Reduction::max) body(max_times<T>.add, zero);
    else body(plus_times<T>.add, zero);
  });
}

/// Calls body(semiring) with the reduction and times, on the sum type.
template <class Body>
void with_semiring(const Type& sum, blas::Reduction reduction, const Body& body) {
  with_monoid(sum, reduction, [&]<class T>(const auto& add, T /*zero*/) {
    body(adapt_semiring<T, T, InOrder>(semiring(add, times<T>)));
  });
}

/// The same, with A as the left operand.
template <class Body>
void with_semiring(const Type& sum, blas::Reduction reduction, const SparseOperand& A, const Body& body) {
  const auto by_slot = [&]<class T>(const auto& add, T /*zero*/) {
    body(adapt_semiring<Offset, T, InOrder>(semiring(add, TimesAtSlot{A.by_slot})));
  };
  if (A.by_slot.type == nullptr) with_semiring(sum, reduction, body);
  else with_monoid(sum, reduction, by_slot);
}

}  // namespace rig::detail
