// GxB_Context. It is a set of options that are only remembered, and has nothing to do with a rig::Context.
#include "graphblas/c/extensions/options/table.hpp"
#include "graphblas/c/library.hpp"

namespace rig::detail::c {
namespace {

GB_Context_opaque world{{{.kind = Kind::context, .predefined = true, .name = "GxB_CONTEXT_WORLD"}, {}}};

/// Null for the world's. It may have been freed since, so it is only ever compared.
thread_local GxB_Context engaged = nullptr;

void new_context(GxB_Context* place) {
  reset(place);
  create(place, world.held);
}

void engage(GxB_Context context) {
  check_handle(context, Kind::context);
  engaged = context == &world ? nullptr : context;
}

/// Null, or the world's, disengages any.
void disengage(GxB_Context context) {
  if (context != nullptr && context != &world) {
    check_handle(context, Kind::context);
    if (engaged != nullptr && engaged != context) fail(GrB_INVALID_VALUE, "this thread has engaged another context");
  }
  engaged = nullptr;
}

Property read_property(GB_Context_opaque& context, int field) {
  if (field == GrB_NAME) return context.name;
  std::optional<Property> found = extended_option(context, field);
  if (!found) no_such_field(field);
  return *std::move(found);
}

void write_property(GB_Context_opaque& context, const Setting& setting, int field) {
  if (field == GrB_NAME) set_name(context, setting);
  else if (!set_extended_option(context, setting, field)) no_such_field(field);
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

constinit GxB_Context GxB_CONTEXT_WORLD = &world;

GrB_Info GxB_Context_new(GxB_Context* context) { RIG_ENTRY_POINT(nullptr, new_context(context)); }
GrB_Info GxB_Context_engage(GxB_Context context) { RIG_ENTRY_POINT(context, engage(context)); }
GrB_Info GxB_Context_disengage(GxB_Context context) { RIG_ENTRY_POINT(context, disengage(context)); }

RIG_DEFINE_OBJECT(GxB_Context)

// The names with INT32 are taken by the older spelling.
RIG_DEFINE_GETTER(GxB_Context, Scalar, GrB_Scalar)
RIG_DEFINE_GETTER(GxB_Context, String, char*)
RIG_DEFINE_GETTER(GxB_Context, INT, int32_t*)
RIG_DEFINE_GETTER(GxB_Context, SIZE, size_t*)
RIG_DEFINE_GETTER(GxB_Context, VOID, void*)

GrB_Info GxB_Context_set_Scalar(GxB_Context object, GrB_Scalar value, GrB_Field field) {
  RIG_SET_PROPERTY(GxB_Context, value);
}

GrB_Info GxB_Context_set_String(GxB_Context object, const char* value, GrB_Field field) {
  RIG_SET_PROPERTY(GxB_Context, value);
}

GrB_Info GxB_Context_set_INT(GxB_Context object, int32_t value, GrB_Field field) {
  RIG_SET_PROPERTY(GxB_Context, value);
}

GrB_Info GxB_Context_set_VOID(GxB_Context object, const void* value, GrB_Field field, size_t size) {
  RIG_SET_PROPERTY(GxB_Context, RawArgument{value, size});
}
