// Predefined objects. A handle starts with only its name and a recipe, from which the first `open` fills it.
#pragma once

#include "graphblas/c/handles.hpp"

namespace rig::detail::c {

using dynamic::Measure;
using dynamic::OpCode;

template <auto kCode>
Function coded(const DomainPointer& domain) {
  return builtin_function(kCode, domain);
}

/// As dynamic::by_position. An index-unary operator replaces the offset with its thunk.
template <Measure kMeasure, OpCode kOp, Index kOffset = 0>
Function positioned(const DomainPointer& domain) {
  return by_position(kMeasure, kOp, kOp == OpCode::plus ? domain : builtin_domain(TypeCode::boolean), kOffset);
}

/// While the library loads: the handle of this kind and recipe. Names with one recipe share a handle, which goes by
/// the standard's name if it has one.
template <class Pointer>
Pointer predefined(const char* name, TypeCode type, MakeFunction op = nullptr, MakeFunction add = nullptr);

/// Null if there is none.
Handle* find_predefined(Kind kind, const Recipe& recipe);

/// The handle of a type. Null for none, and for a user's that has been freed.
GrB_Type handle_of(const DomainPointer& domain);

/// The type of GxB_IGNORE_DUP. No value has it, so that operator fits nothing but `build`, which looks for it.
const DomainPointer& ignored_domain();

}  // namespace rig::detail::c

// These define the objects of the tables in GraphBLAS.h. `op` and `add` are looked up in namespace `codes`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE(name, ...) decltype(name) name = predefined<decltype(name)>(#name, __VA_ARGS__);
#define RIG_TYPE(suffix, Value, T, name) RIG_DEFINE(name##suffix, code_of_item<T>())
#define RIG_OPERATOR(suffix, Value, T, name, op) RIG_DEFINE(name##suffix, code_of_item<T>(), coded<codes::op>)
#define RIG_SEMIRING(suffix, Value, T, name, add, op) \
  RIG_DEFINE(name##suffix, code_of_item<T>(), coded<codes::op>, coded<codes::add>)
#define RIG_EACH_OPERATOR(types, ...) types(RIG_OPERATOR, __VA_ARGS__)
#define RIG_EACH_SEMIRING(types, ...) types(RIG_SEMIRING, __VA_ARGS__)
// NOLINTEND(bugprone-macro-parentheses)
