// Describes a run-time operator to the core, as graphblas/core/operator.hpp describes a C++ one.
#pragma once

#include "graphblas/c/algebra.hpp"

namespace rig::detail::c {

/// What the generic loops work with.
struct Erased {
  const Function* function = nullptr;  // For a product, the multiply. Without a pointer it gives its first operand.
  const Function* add = nullptr;
  bool swapped = false;
  const void* thunk = nullptr;

  /// It lies just before the state of a Described.
  static const Erased& of(const void* state);
};

/// It refers to the functions that it is made from.
class Described {
 public:
  /// For map, test, combine or fold. An index-unary operator needs its thunk, in its own domain.
  Described(Job job, const Function& function, const void* thunk = nullptr);
  /// For combine or reduce.
  Described(Job job, const Addition& add);
  /// For a product.
  Described(Job job, const Addition& add, const Function& multiply, bool swapped = false);
  Described(const Described&) = delete;
  Described(Described&&) = delete;
  Described& operator=(const Described&) = delete;
  Described& operator=(Described&&) = delete;
  ~Described() = default;

  operator const Operator&() const { return operator_; }

 private:
  /// Returns the state, which is zeroed.
  std::byte* begin(Job job, const Type* type, const Erased& erased);

  Bytes bytes_;
  Operator operator_{};
};

/// The CPU's loops for any operator, which call through its function pointer.
Loops generic_loops(Job job);

/// The compiled description of a common semiring, without a state; null for any other.
const Operator* typed_product(Job job, bool swapped, const Type* monoid, const Type* multiply);

}  // namespace rig::detail::c
