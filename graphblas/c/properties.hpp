// GrB_get and GrB_set: the values that pass through them, and the functions of one kind of object.
#pragma once

#include <span>
#include <variant>

#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {

struct NoValue {};

/// Only a GrB_Scalar can receive it.
struct TypedValue {
  TypedValue(DomainPointer of, const void* value) : domain(std::move(of)), bytes(*domain, *domain, value) {}

  DomainPointer domain;
  Bytes bytes;
};

/// For get_VOID, whose size get_SIZE tells: a handle, a function pointer or an array.
struct RawValue {
  template <class T>
  explicit RawValue(const T& value)
      : bytes(std::as_bytes(std::span(&value, 1)).begin(), std::as_bytes(std::span(&value, 1)).end()) {}

  std::vector<std::byte> bytes;
};

/// What GrB_get finds.
using Property = std::variant<NoValue, std::int32_t, std::size_t, std::string, TypedValue, RawValue>;

/// The argument of set_VOID.
struct RawArgument {
  const void* data;
  std::size_t size;
};

/// What GrB_set was given, unchecked.
using Setting = std::variant<std::int32_t, const char*, GrB_Scalar, RawArgument>;

/// Fails with GrB_INVALID_VALUE.
[[noreturn]] void no_such_field(int field);

/// The code or the name of a type, which may be null.
Property describe(const DomainPointer& domain, bool by_code);

/// Each fails unless the property has a form that the place can take.
GrB_Info deliver(const Property& found, char* value, int field);
GrB_Info deliver(const Property& found, std::int32_t* value, int field);
GrB_Info deliver(const Property& found, std::size_t* value, int field);
GrB_Info deliver(const Property& found, GrB_Scalar value, int field);
GrB_Info deliver(const Property& found, void* value, int field);

/// Each fails unless the setting has that form. A scalar is cast.
std::int32_t integer_in(const Setting& setting, int field);
const char* text_in(const Setting& setting, int field);

/// A type, operator, monoid or semiring is named only once, and nothing predefined ever.
void set_name(Handle& handle, const Setting& name);

/// `read` is called with the handle, once that is checked, and the field.
template <class Opaque, class Pointer, class Read>
GrB_Info get_property(Opaque* handle, Pointer value, int field, const Read& read) {
  if constexpr (std::is_same_v<Pointer, char*>) {
    if (value != nullptr) *value = '\0';  // It can be printed whatever follows.
  }
  check_handle(handle, Opaque::kKind);
  return deliver(read(*handle, field), value, field);
}

}  // namespace rig::detail::c

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE_GETTER(kind, suffix, Pointer)                                                               \
  GrB_Info kind##_get_##suffix(kind object, Pointer value, GrB_Field field) {                                  \
    RIG_ENTRY_POINT(nullptr,                                                                                   \
                    get_property(object, value, field, [](auto& of, int f) { return read_property(of, f); })); \
  }

// No property is among a container's entries, so it is not `Changing`.
#define RIG_SET_PROPERTY(kind, ...)                              \
  return Entry{__func__, static_cast<Handle*>(object)}.run([&] { \
    check_handle(object, std::remove_pointer_t<kind>::kKind);    \
    write_property(*object, Setting(__VA_ARGS__), field);        \
  })

/// Defines kind_get_* and kind_set_*, which check the handle and call `Property read_property(*handle, int field)` or
/// `void write_property(*handle, const Setting&, int field)`.
#define RIG_DEFINE_PROPERTIES(kind)                                                                              \
  RIG_DEFINE_GETTER(kind, Scalar, GrB_Scalar)                                                                    \
  RIG_DEFINE_GETTER(kind, String, char*)                                                                         \
  RIG_DEFINE_GETTER(kind, INT32, int32_t*)                                                                       \
  RIG_DEFINE_GETTER(kind, SIZE, size_t*)                                                                         \
  RIG_DEFINE_GETTER(kind, VOID, void*)                                                                           \
  GrB_Info kind##_set_Scalar(kind object, GrB_Scalar value, GrB_Field field) { RIG_SET_PROPERTY(kind, value); }  \
  GrB_Info kind##_set_INT32(kind object, int32_t value, GrB_Field field) { RIG_SET_PROPERTY(kind, value); }      \
  GrB_Info kind##_set_String(kind object, const char* value, GrB_Field field) { RIG_SET_PROPERTY(kind, value); } \
  GrB_Info kind##_set_VOID(kind object, const void* value, GrB_Field field, size_t size) {                       \
    RIG_SET_PROPERTY(kind, RawArgument{value, size});                                                            \
  }
// NOLINTEND(bugprone-macro-parentheses)
