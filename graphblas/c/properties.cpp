#include "graphblas/c/properties.hpp"

#include <cstring>

namespace rig::detail::c {
namespace {

/// Null for NoValue.
template <class Form>
const Form* form_of(const Property& found, int field) {
  const auto* form = std::get_if<Form>(&found);
  if (form == nullptr && !std::holds_alternative<NoValue>(found)) no_such_field(field);
  return form;
}

}  // namespace

void no_such_field(int field) {
  fail(GrB_INVALID_VALUE, fmt::format("field {} does not exist for this object and type, or cannot be set", field));
}

Property describe(const DomainPointer& domain, bool by_code) {
  if (!domain) return NoValue{};
  return by_code ? Property(static_cast<std::int32_t>(type_code(*domain))) : Property(type_name(*domain));
}

GrB_Info deliver(const Property& found, char* value, int field) {
  required(value);
  const auto* text = form_of<std::string>(found, field);
  if (text == nullptr) return GrB_NO_VALUE;
  std::memcpy(value, text->c_str(), text->size() + 1);
  return GrB_SUCCESS;
}

GrB_Info deliver(const Property& found, std::int32_t* value, int field) {
  required(value);
  const auto* number = form_of<std::int32_t>(found, field);
  if (number == nullptr) return GrB_NO_VALUE;
  *value = *number;
  return GrB_SUCCESS;
}

/// Of a string or a raw value, the bytes that it needs.
GrB_Info deliver(const Property& found, std::size_t* value, int field) {
  required(value);
  if (const auto* text = std::get_if<std::string>(&found)) *value = text->size() + 1;
  else if (const auto* raw = std::get_if<RawValue>(&found)) *value = raw->bytes.size();
  else if (const auto* size = form_of<std::size_t>(found, field)) *value = *size;
  else return GrB_NO_VALUE;
  return GrB_SUCCESS;
}

GrB_Info deliver(const Property& found, GrB_Scalar value, int field) {
  if (const auto* size = std::get_if<std::size_t>(&found)) return GrB_Scalar_setElement_UINT64(value, *size);
  if (const auto* number = std::get_if<std::int32_t>(&found)) return GrB_Scalar_setElement_INT32(value, *number);
  const auto* typed = form_of<TypedValue>(found, field);
  if (typed == nullptr) return GrB_Scalar_clear(value);
  const Changing changing(value);
  Container& scalar = open(value);
  require_cast(*typed->domain, *scalar.domain, "the property");
  core::assign({&scalar.object}, {}, Constant{typed->domain->type, typed->bytes.data(), nullptr});
  return GrB_SUCCESS;
}

GrB_Info deliver(const Property& found, void* value, int field) {
  const auto* raw = std::get_if<RawValue>(&found);
  if (raw == nullptr) no_such_field(field);
  std::memcpy(required(value), raw->bytes.data(), raw->bytes.size());
  return GrB_SUCCESS;
}

std::int32_t integer_in(const Setting& setting, int field) {
  if (const auto* number = std::get_if<std::int32_t>(&setting)) return *number;
  if (const auto* text = std::get_if<const char*>(&setting)) required(*text);
  const auto* scalar = std::get_if<GrB_Scalar>(&setting);
  if (scalar == nullptr) no_such_field(field);
  std::int32_t number = 0;
  std::memcpy(&number, ValueArgument(*scalar).in(*builtin_domain(TypeCode::int32), "the value").data(), sizeof(number));
  return number;
}

const char* text_in(const Setting& setting, int field) {
  const auto* text = std::get_if<const char*>(&setting);
  if (text == nullptr) no_such_field(field);
  return required(*text);
}

void set_name(Handle& handle, const Setting& name) {
  const char* text = text_in(name, GrB_NAME);
  if (handle.predefined) no_such_field(GrB_NAME);
  if (handle.kind != Kind::descriptor && handle.kind != Kind::context && !is_container(handle.kind) &&
      !handle.name.empty())
    fail(GrB_ALREADY_SET, "the object has a name already");
  handle.name = text;
}

}  // namespace rig::detail::c
