// What the instructions of an expression can call: each as a loop for the interpreter, and as a name for the text.
#pragma once

#include <string_view>

#include "graphblas/dynamic/expression/expression.hpp"

namespace rig::detail::dynamic {

/// A place in one of the arrays that the interpreter works on.
struct Address {
  int array = 0;
  int offset = 0;

  template <class T>
  [[nodiscard]] T* in(std::byte* const* arrays) const {
    return reinterpret_cast<T*>(arrays[array] + offset);
  }
};

/// A loop over `count` values. The result overlaps no input.
struct Step {
  using Loop = void (*)(const Step& step, std::byte* const* arrays, int count);

  Loop loop;
  Address result;
  std::array<Address, 3> inputs = {};
  int result_stride = 0;  // For copies, in bytes.
  int input_stride = 0;
  TypeCode result_type = {};  // For casts.
  TypeCode input_type = {};
};

/// A primitive for one type of inputs.
struct Primitive {
  Step::Loop loop = nullptr;
  std::size_t arity = 0;
  TypeCode result = {};
  std::string_view spelling = {};  // Of a function, or of a class template in rig::detail.
};

/// Throws InvalidValue if there is none.
Primitive find_primitive(std::string_view name, TypeCode inputs);

inline int size_of(TypeCode code) { return builtin_domain(code)->type->size; }

}  // namespace rig::detail::dynamic
