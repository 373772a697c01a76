// GrB_get and GrB_set, and descriptors, which are nothing but properties.
#include <cstring>
#include <variant>

#include "graphblas/c/arguments.hpp"

namespace rig::detail::c {
namespace {

struct NoValue {};
using Property = std::variant<NoValue, std::int32_t, std::size_t, std::string>;

[[noreturn]] void no_such_field(GrB_Field field) {
  fail(GrB_INVALID_VALUE,
       fmt::format("field {} does not exist for this object and type, or cannot be set", static_cast<int>(field)));
}

Property describe(const DomainPointer& domain, bool by_code) {
  if (!domain) return NoValue{};
  return by_code ? Property(static_cast<std::int32_t>(type_code(*domain))) : Property(type_name(*domain));
}

Property property(const DomainPointer& domain, GrB_Field field) {
  if (field == GrB_SIZE) return static_cast<std::size_t>(domain->type->size);
  if (field != GrB_EL_TYPE_CODE && field != GrB_EL_TYPE_STRING) no_such_field(field);
  return describe(domain, field == GrB_EL_TYPE_CODE);
}

/// `second` is null for a unary operator.
Property property(const Function& function, const DomainPointer& second, GrB_Field field) {
  const bool by_code = field < GrB_EL_TYPE_STRING;
  if (field == GrB_INP0_TYPE_CODE || field == GrB_INP0_TYPE_STRING) return describe(function.operands[0], by_code);
  if (field == GrB_INP1_TYPE_CODE || field == GrB_INP1_TYPE_STRING) return describe(second, by_code);
  if (field == GrB_OUTP_TYPE_CODE || field == GrB_OUTP_TYPE_STRING) return describe(function.result, by_code);
  no_such_field(field);
}

Property property(const Function& function, GrB_Field field) {
  return property(function, function.operands.size() > 1 ? function.operands[1] : nullptr, field);
}
Property property(const IndexFunction& op, GrB_Field field) { return property(op.function, op.thunk, field); }
Property property(const Monoid& add, GrB_Field field) { return property(add.op, field); }
Property property(const Semiring& semiring, GrB_Field field) { return property(semiring.multiply, field); }

Property property(const Container& container, GrB_Field field) {
  if (field == GrB_SIZE) no_such_field(field);
  if (field != GrB_STORAGE_ORIENTATION_HINT) return property(container.domain, field);
  if (container.object.shape().rank != Rank::matrix) return std::int32_t{GrB_COLMAJOR};
  return static_cast<std::int32_t>(container.options.hint);
}

Property property(const Settings& settings, GrB_Field field) {
  const auto flag = [](bool on, std::int32_t value) { return on ? value : 0; };
  switch (field) {
    case GrB_OUTP_FIELD: return flag(settings.replace, GrB_REPLACE);
    case GrB_MASK_FIELD: return flag(settings.complement, GrB_COMP) + flag(settings.structural, GrB_STRUCTURE);
    case GrB_INP0_FIELD: return flag(settings.transpose_first, GrB_TRAN);
    case GrB_INP1_FIELD: return flag(settings.transpose_second, GrB_TRAN);
    default: no_such_field(field);
  }
}

Property property(const Library& library, GrB_Field field) {
  switch (field) {
    case GrB_LIBRARY_VER_MAJOR: return RIG_VERSION_MAJOR;
    case GrB_LIBRARY_VER_MINOR: return RIG_VERSION_MINOR;
    case GrB_LIBRARY_VER_PATCH: return RIG_VERSION_PATCH;
    case GrB_API_VER_MAJOR: return GRB_VERSION;
    case GrB_API_VER_MINOR: return GRB_SUBVERSION;
    case GrB_API_VER_PATCH: return 0;
    case GrB_BLOCKING_MODE: return static_cast<std::int32_t>(library.mode);
    case GrB_STORAGE_ORIENTATION_HINT: return static_cast<std::int32_t>(library.options.hint);
    default: no_such_field(field);
  }
}

template <class Opaque>
Property read(Opaque* handle, GrB_Field field) {
  const auto& held = open(handle);
  return field == GrB_NAME ? Property(handle->name) : property(held, field);
}

GrB_Info deliver(const Property& found, char* value, GrB_Field field) {
  required(value);
  if (std::holds_alternative<NoValue>(found)) return GrB_NO_VALUE;
  const auto* text = std::get_if<std::string>(&found);
  if (text == nullptr) no_such_field(field);
  std::memcpy(value, text->c_str(), text->size() + 1);
  return GrB_SUCCESS;
}

GrB_Info deliver(const Property& found, std::int32_t* value, GrB_Field field) {
  required(value);
  if (std::holds_alternative<NoValue>(found)) return GrB_NO_VALUE;
  if (!std::holds_alternative<std::int32_t>(found)) no_such_field(field);
  *value = std::get<std::int32_t>(found);
  return GrB_SUCCESS;
}

/// Of a string, the bytes that it needs.
GrB_Info deliver(const Property& found, std::size_t* value, GrB_Field field) {
  required(value);
  if (std::holds_alternative<NoValue>(found)) return GrB_NO_VALUE;
  if (std::holds_alternative<std::int32_t>(found)) no_such_field(field);
  const auto* text = std::get_if<std::string>(&found);
  *value = text == nullptr ? std::get<std::size_t>(found) : text->size() + 1;
  return GrB_SUCCESS;
}

GrB_Info deliver(const Property& found, GrB_Scalar value, GrB_Field field) {
  if (std::holds_alternative<NoValue>(found)) return GrB_Scalar_clear(value);
  if (const auto* size = std::get_if<std::size_t>(&found)) return GrB_Scalar_setElement_UINT64(value, *size);
  if (const auto* number = std::get_if<std::int32_t>(&found)) return GrB_Scalar_setElement_INT32(value, *number);
  no_such_field(field);
}

/// The standard has no field of this type.
GrB_Info deliver(const Property& /*found*/, void* /*value*/, GrB_Field field) { no_such_field(field); }

template <class Opaque, class Pointer>
GrB_Info get(Opaque* handle, Pointer value, GrB_Field field) {
  if constexpr (std::is_same_v<Pointer, char*>) {
    if (value != nullptr) *value = '\0';  // It can be printed whatever follows.
  }
  return deliver(read(handle, field), value, field);
}

/// A mask's two flags add up over several calls.
void write(Settings& settings, std::int32_t value, GrB_Field field) {
  const auto flag = [&](std::int32_t on) {
    if (value != GrB_DEFAULT && value != on)
      fail(GrB_INVALID_VALUE, fmt::format("field {} cannot be {}", static_cast<int>(field), value));
    return value == on;
  };
  switch (field) {
    case GrB_OUTP_FIELD: settings.replace = flag(GrB_REPLACE); return;
    case GrB_INP0_FIELD: settings.transpose_first = flag(GrB_TRAN); return;
    case GrB_INP1_FIELD: settings.transpose_second = flag(GrB_TRAN); return;
    case GrB_MASK_FIELD: break;
    default: no_such_field(field);
  }
  const bool adds = value == GrB_COMP || value == GrB_STRUCTURE || flag(GrB_COMP_STRUCTURE);
  settings.complement = adds && (settings.complement || (value & GrB_COMP) != 0);
  settings.structural = adds && (settings.structural || (value & GrB_STRUCTURE) != 0);
}

template <class Opaque>
void set_number(Opaque* handle, std::int32_t value, GrB_Field field) {
  auto& held = open(handle);
  if constexpr (requires { held.options.hint; }) {
    if (field != GrB_STORAGE_ORIENTATION_HINT) no_such_field(field);
    if (value < GrB_ROWMAJOR || value > GrB_UNKNOWN) fail(GrB_INVALID_VALUE, "the hint is no GrB_Orientation");
    held.options.hint = value == GrB_COLMAJOR ? GrB_COLMAJOR : GrB_ROWMAJOR;
  } else if constexpr (Opaque::kKind == Kind::descriptor) {
    if (handle->predefined) fail(GrB_INVALID_VALUE, "a predefined descriptor cannot be changed");
    write(held, value, field);
  } else {
    no_such_field(field);
  }
}

std::int32_t number_in(GrB_Scalar scalar) {
  std::int32_t number = 0;
  std::memcpy(&number, ValueArgument(scalar).in(*builtin_domain(TypeCode::int32), "the value").data(), sizeof(number));
  return number;
}

/// A type, operator, monoid or semiring is named only once.
void set_name(Handle* handle, Kind kind, const char* name, GrB_Field field) {
  check_handle(handle, kind);
  required(name);
  if (field != GrB_NAME || handle->predefined) no_such_field(field);
  if (kind <= Kind::semiring && !handle->name.empty()) fail(GrB_ALREADY_SET, "the object has a name already");
  handle->name = name;
  if (kind == Kind::type) static_cast<GrB_Type>(handle)->held->name = name;
}

void new_descriptor(GrB_Descriptor* descriptor) {
  reset(descriptor);
  create(descriptor, {});
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_Descriptor_new(GrB_Descriptor* desc) { RIG_ENTRY_POINT(nullptr, new_descriptor(desc)); }

GrB_Info GrB_Descriptor_set(GrB_Descriptor desc, GrB_Desc_Field field, GrB_Desc_Value value) {
  RIG_ENTRY_POINT(desc, set_number(desc, static_cast<int32_t>(value), static_cast<GrB_Field>(field)));
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define RIG_DEFINE_GETTER(kind, suffix, Pointer)                              \
  GrB_Info kind##_get_##suffix(kind object, Pointer value, GrB_Field field) { \
    RIG_ENTRY_POINT(nullptr, get(object, value, field));                      \
  }
#define RIG_DEFINE_PROPERTIES(kind)                                                                \
  RIG_DEFINE_GETTER(kind, Scalar, GrB_Scalar)                                                      \
  RIG_DEFINE_GETTER(kind, String, char*)                                                           \
  RIG_DEFINE_GETTER(kind, INT32, int32_t*)                                                         \
  RIG_DEFINE_GETTER(kind, SIZE, size_t*)                                                           \
  RIG_DEFINE_GETTER(kind, VOID, void*)                                                             \
  GrB_Info kind##_set_Scalar(kind object, GrB_Scalar value, GrB_Field field) {                     \
    RIG_ENTRY_POINT(object, set_number(object, number_in(value), field));                          \
  }                                                                                                \
  GrB_Info kind##_set_INT32(kind object, int32_t value, GrB_Field field) {                         \
    RIG_ENTRY_POINT(object, set_number(object, value, field));                                     \
  }                                                                                                \
  GrB_Info kind##_set_String(kind object, const char* value, GrB_Field field) {                    \
    RIG_ENTRY_POINT(object, set_name(object, std::remove_pointer_t<kind>::kKind, value, field));   \
  }                                                                                                \
  GrB_Info kind##_set_VOID(kind object, const void* /*value*/, GrB_Field field, size_t /*size*/) { \
    RIG_ENTRY_POINT(object, no_such_field(field));                                                 \
  }
// NOLINTEND(bugprone-macro-parentheses)
RIG_EACH_OBJECT(RIG_DEFINE_PROPERTIES)
RIG_DEFINE_PROPERTIES(GrB_Global)
