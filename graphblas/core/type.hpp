// Describes a C++ type, of a value or of an operator, to the compiled library.
#pragma once

#include <array>
#include <span>
#include <typeinfo>

#include "graphblas/core/enlisted.hpp"
#include "graphblas/user_code.hpp"
#include "kernels/values.hpp"

namespace rig::detail {

/// Enough to lay a type out and to spell it in a kernel's source.
struct Type {
  enum class Kind : std::uint8_t { builtin, instance, structure, lambda, host_only, c_source };

  Kind kind;
  const std::type_info* id;
  int size;
  int alignment;
  TypeCode code;
  const char* text;                    // Of a structure, a lambda or a C source.
  std::span<const Type* const> parts;  // The template arguments of an instance; what a structure uses.
};

template <class T>
constexpr Type make_type();

template <class T>
inline constexpr Type type_of = make_type<T>();

template <class T>
inline const bool type_is_enlisted = enlist(&type_of<T>);

/// The arguments of a class template; none for any other type.
template <class T>
inline constexpr std::array<const Type*, 0> template_arguments{};
template <template <class...> class Template, class... Arguments>
inline constexpr std::array<const Type*, sizeof...(Arguments)> template_arguments<Template<Arguments...>>{
    &type_of<Arguments>...};

template <class T>
inline constexpr bool is_lambda = false;
template <class Closure, class Text>
inline constexpr bool is_lambda<Lambda<Closure, Text>> = true;

template <class T>
inline constexpr bool is_host_only = false;
template <class F>
inline constexpr bool is_host_only<HostOnly<F>> = true;

template <class Closure, class Text>
constexpr void describe_lambda(Type& type, const Lambda<Closure, Text>* /*lambda*/) {
  type.kind = Type::Kind::lambda;
  type.id = &typeid(Closure);
  type.text = Text{}();
}

template <class T>
constexpr Type make_type() {
#ifdef RIG_ENLISTS_TYPES  // In the library and the tool, and never in a user's program.
  static_cast<void>(&type_is_enlisted<T>);
#endif
  Type type{Type::Kind::builtin, &typeid(T), sizeof(T), alignof(T), code_of<T>(), nullptr, {}};
  if constexpr (UserStruct<T>) {
    static_assert(std::is_trivially_copyable_v<T>, "a RIG_STRUCT must be trivially copyable");
    type.kind = Type::Kind::structure;
    type.text = T::rig_text().text;
    if constexpr (requires { typename T::uses; }) type.parts = template_arguments<typename T::uses>;
  } else if constexpr (is_lambda<T>) {
    describe_lambda(type, static_cast<const T*>(nullptr));
  } else if constexpr (is_host_only<T>) {
    type.kind = Type::Kind::host_only;
  } else if constexpr (is_number<T> || std::is_base_of_v<Builtin, T> || std::is_same_v<T, Ignored>) {
    type.parts = template_arguments<T>;
    if (!type.parts.empty()) type.kind = Type::Kind::instance;
  } else {
    static_assert(sizeof(T) == 0,
                  "the GPU needs the text of this type or operator: define it with RIG_STRUCT or RIG_LAMBDA, or wrap "
                  "the callable in rig::host_only");
  }
  return type;
}

/// What a Matrix, Vector or Scalar can hold.
template <class T>
concept Value = is_number<T> || UserStruct<T>;

}  // namespace rig::detail
