// GrB_get and GrB_set on containers, on the library, and on descriptors, which are nothing but properties.
#include "graphblas/c/properties.hpp"

namespace rig::detail::c {
namespace {

Property standard_property(const Container& container, int field) {
  if (field == GrB_EL_TYPE_CODE || field == GrB_EL_TYPE_STRING)
    return describe(container.domain, field == GrB_EL_TYPE_CODE);
  if (field != GrB_STORAGE_ORIENTATION_HINT) no_such_field(field);
  if (container.object.shape().rank != Rank::matrix) return std::int32_t{GrB_COLMAJOR};
  return static_cast<std::int32_t>(container.options.hint);
}

Property standard_property(const Settings& settings, int field) {
  const auto flag = [](bool on, std::int32_t value) { return on ? value : 0; };
  switch (field) {
    case GrB_OUTP_FIELD: return flag(settings.replace, GrB_REPLACE);
    case GrB_MASK_FIELD: return flag(settings.complement, GrB_COMP) + flag(settings.structural, GrB_STRUCTURE);
    case GrB_INP0_FIELD: return flag(settings.transpose_first, GrB_TRAN);
    case GrB_INP1_FIELD: return flag(settings.transpose_second, GrB_TRAN);
    default: no_such_field(field);
  }
}

Property standard_property(const Library& library, int field) {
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

/// A mask's two flags add up over several calls.
void write(Settings& settings, std::int32_t value, int field) {
  const auto flag = [&](std::int32_t on) {
    if (value != GrB_DEFAULT && value != on)
      fail(GrB_INVALID_VALUE, fmt::format("field {} cannot be {}", field, value));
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
  requires(Opaque::kKind > Kind::semiring)
Property read_property(Opaque& handle, int field) {
  return field == GrB_NAME ? Property(handle.name) : standard_property(handle.held, field);
}

template <class Opaque>
  requires(Opaque::kKind > Kind::semiring)
void write_property(Opaque& handle, const Setting& setting, int field) {
  if (field == GrB_NAME) return set_name(handle, setting);
  const std::int32_t value = integer_in(setting, field);
  if constexpr (Opaque::kKind == Kind::descriptor) {
    if (handle.predefined) fail(GrB_INVALID_VALUE, "a predefined descriptor cannot be changed");
    write(handle.held, value, field);
  } else {
    if (field != GrB_STORAGE_ORIENTATION_HINT) no_such_field(field);
    if (value < GrB_ROWMAJOR || value > GrB_UNKNOWN) fail(GrB_INVALID_VALUE, "the hint is no GrB_Orientation");
    handle.held.options.hint = value == GrB_COLMAJOR ? GrB_COLMAJOR : GrB_ROWMAJOR;
  }
}

void new_descriptor(GrB_Descriptor* descriptor) {
  reset(descriptor);
  create(descriptor, {});
}

}  // namespace
}  // namespace rig::detail::c

using namespace rig::detail::c;

GrB_Info GrB_Descriptor_new(GrB_Descriptor* desc) { RIG_ENTRY_POINT(nullptr, new_descriptor(desc)); }

GrB_Info GrB_Descriptor_set(GrB_Descriptor object, GrB_Desc_Field field, GrB_Desc_Value value) {
  RIG_SET_PROPERTY(GrB_Descriptor, static_cast<int32_t>(value));
}

RIG_DEFINE_PROPERTIES(GrB_Descriptor)
RIG_DEFINE_PROPERTIES(GrB_Scalar)
RIG_DEFINE_PROPERTIES(GrB_Vector)
RIG_DEFINE_PROPERTIES(GrB_Matrix)
RIG_DEFINE_PROPERTIES(GrB_Global)
