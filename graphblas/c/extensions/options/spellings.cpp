// The ways to get and set an option: GrB_get and GrB_set, and SuiteSparse's older functions, typed and variadic.
#include <cstdarg>
#include <cstring>

#include "graphblas/c/extensions/options/table.hpp"

namespace rig::detail::c {
namespace {

using Forms = std::initializer_list<Form>;

std::size_t array_bytes(Form form) {
  if (form == Form::version) return 3 * sizeof(std::int32_t);
  return form == Form::switches ? GxB_NBITMAP_SWITCH * sizeof(double) : 64 * sizeof(std::int64_t);
}

void change(const Option& option, Handle& handle, OptionValue value) {
  if (option.set == nullptr) no_such_field(option.field);
  option.set(handle, value);
}

OptionValue value_in(const Setting& setting, const Option& option) {
  if (option.form == Form::text) return text_in(setting, option.field);
  if (const auto* scalar = std::get_if<GrB_Scalar>(&setting); scalar != nullptr && option.form == Form::real) {
    const Domain& real = *builtin_domain(TypeCode::float64);
    return real.view(ValueArgument(*scalar).in(real, "the value").data()).at<double>(0);
  }
  if (option.form <= Form::real) return integer_in(setting, option.field);

  const auto* raw = std::get_if<RawArgument>(&setting);
  if (raw == nullptr) no_such_field(option.field);
  // A function is passed as the pointer itself.
  if (option.form == Form::function ? raw->size != sizeof(void*)
                                    : raw->data != nullptr && raw->size < array_bytes(option.form))
    fail(GrB_INVALID_VALUE, fmt::format("the value of field {} does not have {} bytes", option.field, raw->size));
  return raw->data;
}

/// Without `forms`, it may have any.
const Option& required_option(Handle* handle, Kind kind, int field, Forms forms = {}) {
  check_handle(handle, kind);
  const Option* option = find_option(kind, field);
  if (option == nullptr || (forms.size() > 0 && std::ranges::count(forms, option->form) == 0)) no_such_field(field);
  return *option;
}

/// A null descriptor has the defaults.
Handle* readable(Handle* handle, Kind kind) {
  static auto* const plain = predefine<GrB_Descriptor>("GrB_NULL", {});
  return handle == nullptr && kind == Kind::descriptor ? plain : handle;
}

/// `place` is for the value itself, or for the items of an array.
void store(const Option& option, OptionValue value, void* place) {
  required(place);
  if (option.form <= Form::flag) *static_cast<std::int32_t*>(place) = value.integer();
  else if (option.form == Form::real) *static_cast<double*>(place) = value.number;
  else if (option.form <= Form::function) *static_cast<const void**>(place) = value.pointer;
  else std::memcpy(place, value.pointer, array_bytes(option.form));
}

template <class Opaque>
GrB_Info get_typed(const char* function, Opaque* object, int field, Forms forms, void* place) {
  return Entry{function}.run([&] {
    Handle* handle = readable(object, Opaque::kKind);
    const Option& option = required_option(handle, Opaque::kKind, field, forms);
    store(option, option.get(*handle), place);
  });
}

template <class Opaque>
GrB_Info set_typed(const char* function, Opaque* object, int field, Forms forms, OptionValue value) {
  return Entry{function, static_cast<Handle*>(object)}.run([&] {
    const Option& option = required_option(object, Opaque::kKind, field, forms);
    change(option, *object, value);
  });
}

/// Only here is a flag a bool. The argument is read once the field is known to have one.
template <class Opaque>
GrB_Info get_variadic(const char* function, Opaque* object, int field, std::va_list& arguments) {
  return Entry{function}.run([&] {
    Handle* handle = readable(object, Opaque::kKind);
    const Option& option = required_option(handle, Opaque::kKind, field);
    void* place = va_arg(arguments, void*);
    if (option.form == Form::flag) *static_cast<bool*>(required(place)) = option.get(*handle).integer() != 0;
    // LAGraph writes this into its files, and reads only those that have this very name.
    else if (field == GxB_LIBRARY_NAME) store(option, "SuiteSparse:GraphBLAS", place);
    else store(option, option.get(*handle), place);
  });
}

template <class Opaque>
GrB_Info set_variadic(const char* function, Opaque* object, int field, std::va_list& arguments) {
  return Entry{function, static_cast<Handle*>(object)}.run([&] {
    const Option& option = required_option(object, Opaque::kKind, field);
    // NOLINTNEXTLINE(bugprone-branch-clone): the types differ.
    if (option.form <= Form::flag) change(option, *object, va_arg(arguments, int));
    else if (option.form == Form::real) change(option, *object, va_arg(arguments, double));
    else change(option, *object, va_arg(arguments, const void*));
  });
}

}  // namespace

std::optional<Property> extended_option(Handle& handle, int field) {
  const Option* option = find_option(handle.kind, field);
  if (option == nullptr) return std::nullopt;
  const OptionValue value = option->get(handle);
  if (option->form <= Form::flag) return value.integer();
  if (option->form == Form::real) return TypedValue(builtin_domain(TypeCode::float64), &value.number);
  if (option->form == Form::text) return std::string(static_cast<const char*>(value.pointer));
  RawValue raw(value.pointer);
  const auto* items = static_cast<const std::byte*>(value.pointer);
  if (option->form != Form::function) raw.bytes.assign(items, items + array_bytes(option->form));
  return raw;
}

bool set_extended_option(Handle& handle, const Setting& setting, int field) {
  const Option* option = find_option(handle.kind, field);
  if (option != nullptr) change(*option, handle, value_in(setting, *option));
  return option != nullptr;
}

}  // namespace rig::detail::c

using namespace rig::detail::c;

// NOLINTBEGIN(bugprone-macro-parentheses, cert-dcl50-cpp, readability-non-const-parameter)
#define RIG_VARIADIC(call, object)                                \
  std::va_list arguments;                                         \
  va_start(arguments, field);                                     \
  const GrB_Info info = call(__func__, object, field, arguments); \
  va_end(arguments);                                              \
  return info

/// What follows `Field` begins each list of parameters.
#define RIG_DEFINE_OPTIONS(prefix, object, Field, ...)                                                       \
  GrB_Info prefix##_get(__VA_ARGS__ __VA_OPT__(, ) Field field, ...) { RIG_VARIADIC(get_variadic, object); } \
  GrB_Info prefix##_set(__VA_ARGS__ __VA_OPT__(, ) Field field, ...) { RIG_VARIADIC(set_variadic, object); } \
  GrB_Info prefix##_get_INT32(__VA_ARGS__ __VA_OPT__(, ) Field field, int32_t* value) {                      \
    return get_typed(__func__, object, field, {Form::integer, Form::flag, Form::version}, value);            \
  }                                                                                                          \
  GrB_Info prefix##_get_FP64(__VA_ARGS__ __VA_OPT__(, ) Field field, double* value) {                        \
    return get_typed(__func__, object, field, {Form::real, Form::switches}, value);                          \
  }                                                                                                          \
  GrB_Info prefix##_set_INT32(__VA_ARGS__ __VA_OPT__(, ) Field field, int32_t value) {                       \
    return set_typed(__func__, object, field, {Form::integer, Form::flag}, value);                           \
  }                                                                                                          \
  GrB_Info prefix##_set_FP64(__VA_ARGS__ __VA_OPT__(, ) Field field, double value) {                         \
    return set_typed(__func__, object, field, {Form::real}, value);                                          \
  }

RIG_DEFINE_OPTIONS(GxB_Matrix_Option, object, GxB_Option_Field, GrB_Matrix object)
RIG_DEFINE_OPTIONS(GxB_Vector_Option, object, GxB_Option_Field, GrB_Vector object)
RIG_DEFINE_OPTIONS(GxB_Desc, object, GrB_Desc_Field, GrB_Descriptor object)
RIG_DEFINE_OPTIONS(GxB_Context, object, GxB_Context_Field, GxB_Context object)
RIG_DEFINE_OPTIONS(GxB_Global_Option, GrB_GLOBAL, GxB_Option_Field, )

GrB_Info GxB_Descriptor_get(GrB_Desc_Value* value, GrB_Descriptor desc, GrB_Desc_Field field) {
  return get_typed(__func__, desc, field, {Form::integer}, value);
}

GrB_Info GxB_Global_Option_get_INT64(GxB_Option_Field field, int64_t* value) {
  return get_typed(__func__, GrB_GLOBAL, field, {Form::pool}, value);
}

GrB_Info GxB_Global_Option_get_CHAR(GxB_Option_Field field, const char** value) {
  return get_typed(__func__, GrB_GLOBAL, field, {Form::text}, static_cast<void*>(value));
}

GrB_Info GxB_Global_Option_get_FUNCTION(GxB_Option_Field field, void** value) {
  return get_typed(__func__, GrB_GLOBAL, field, {Form::function}, static_cast<void*>(value));
}

GrB_Info GxB_Global_Option_set_INT64_ARRAY(GxB_Option_Field field, int64_t* value) {
  return set_typed(__func__, GrB_GLOBAL, field, {Form::pool}, value);
}

GrB_Info GxB_Global_Option_set_FP64_ARRAY(GxB_Option_Field field, double* value) {
  return set_typed(__func__, GrB_GLOBAL, field, {Form::switches}, value);
}

GrB_Info GxB_Global_Option_set_CHAR(GxB_Option_Field field, const char* value) {
  return set_typed(__func__, GrB_GLOBAL, field, {Form::text}, value);
}

GrB_Info GxB_Global_Option_set_FUNCTION(GxB_Option_Field field, void* value) {
  return set_typed(__func__, GrB_GLOBAL, field, {Form::function}, value);
}
// NOLINTEND(bugprone-macro-parentheses, cert-dcl50-cpp, readability-non-const-parameter)
