// Masks: which positions of the output an operation may write.
#pragma once

#include "graphblas/core/object.hpp"

namespace rig {
namespace detail {

template <class T>
concept Collection = T::rank != Rank::scalar && Value<typename T::value_type>;

struct MaskOperand {
  const Object* object = nullptr;
  bool valued = false;
  bool complement = false;
  bool transposed = false;
};

template <class Object>
MaskOperand mask_operand(const Object& M, bool valued) {
  if constexpr (requires { M.operand; })
    return {.object = M.operand.object, .valued = valued, .transposed = M.operand.transposed};
  else return {&Access::object(M), valued};
}

}  // namespace detail

/// Refers to a matrix or vector, as a string_view does to a string. `Mask{}` allows everything.
class Mask {
 public:
  Mask() = default;
  explicit Mask(detail::MaskOperand operand) : object_(operand) {}

  /// Allows what this mask forbids.
  Mask operator~() const { return Mask({object_.object, object_.valued, !object_.complement, object_.transposed}); }

 private:
  friend struct detail::Access;
  detail::MaskOperand object_;
};

/// Allows the positions where M has an entry.
template <detail::Collection Object>
Mask structure(const Object& M) {
  return Mask(detail::mask_operand(M, /*valued=*/false));
}

/// Allows the positions where M has an entry that is not zero (of either sign) or false.
template <detail::Collection Object>
Mask values(const Object& M) {
  static_assert(detail::is_number<typename Object::value_type>, "a struct is neither true nor false: use structure(M)");
  return Mask(detail::mask_operand(M, /*valued=*/true));
}

}  // namespace rig
