#include "graphblas/c/options.hpp"

#include <bit>

namespace rig::detail::c {
namespace {

Property standard_property(const ContainerHandle& handle, int field) {
  if (field == GrB_STORAGE_ORIENTATION_HINT) return static_cast<std::int32_t>(orientation_of(handle));
  if (field != GrB_EL_TYPE_CODE && field != GrB_EL_TYPE_STRING) no_such_field(field);
  return describe(handle.held.domain, field == GrB_EL_TYPE_CODE);
}

Property standard_property(const GB_Descriptor_opaque& handle, int field) {
  return standard_setting(handle.held, field);
}

Property standard_property(const GB_Global_opaque& handle, int field) {
  switch (field) {
    case GrB_LIBRARY_VER_MAJOR: return RIG_VERSION_MAJOR;
    case GrB_LIBRARY_VER_MINOR: return RIG_VERSION_MINOR;
    case GrB_LIBRARY_VER_PATCH: return RIG_VERSION_PATCH;
    case GrB_API_VER_MAJOR: return GRB_VERSION;
    case GrB_API_VER_MINOR: return GRB_SUBVERSION;
    case GrB_API_VER_PATCH: return 0;
    case GrB_BLOCKING_MODE: return std::int32_t{handle.held.blocking() ? GrB_BLOCKING : GrB_NONBLOCKING};
    case GrB_STORAGE_ORIENTATION_HINT: return static_cast<std::int32_t>(handle.held.options.hint);
    default: no_such_field(field);
  }
}

template <class Opaque>
  requires(Opaque::kKind >= Kind::descriptor && Opaque::kKind <= Kind::global)
Property read_property(Opaque& handle, int field) {
  if (std::optional<Property> found = extended_option(handle, field)) return *std::move(found);
  return field == GrB_NAME ? Property(handle.name) : standard_property(handle, field);
}

template <class Opaque>
  requires(Opaque::kKind >= Kind::descriptor && Opaque::kKind <= Kind::global)
void write_property(Opaque& handle, const Setting& setting, int field) {
  if (set_extended_option(handle, setting, field)) return;
  if (field == GrB_NAME) {
    set_name(handle, setting);
    return;
  }
  const std::int32_t value = integer_in(setting, field);
  if constexpr (Opaque::kKind == Kind::descriptor) {
    set_standard_setting(settings_to_change(handle), value, field);
  } else {
    if (field != GrB_STORAGE_ORIENTATION_HINT) no_such_field(field);
    if (value < GrB_ROWMAJOR || value > GrB_UNKNOWN) fail(GrB_INVALID_VALUE, "the hint is no GrB_Orientation");
    const GrB_Orientation hint = value == GrB_COLMAJOR ? GrB_COLMAJOR : GrB_ROWMAJOR;
    if constexpr (Opaque::kKind == Kind::global) handle.held.options.hint = hint;
    else set_orientation(handle, hint);
  }
}

void new_descriptor(GrB_Descriptor* descriptor) {
  reset(descriptor);
  create(descriptor, {});
}

}  // namespace

std::int32_t standard_setting(const Settings& settings, int field) {
  const auto flag = [](bool on, std::int32_t value) { return on ? value : 0; };
  switch (field) {
    case GrB_OUTP_FIELD: return flag(settings.replace, GrB_REPLACE);
    case GrB_MASK_FIELD: return flag(settings.complement, GrB_COMP) + flag(settings.structural, GrB_STRUCTURE);
    case GrB_INP0_FIELD: return flag(settings.transpose_first, GrB_TRAN);
    case GrB_INP1_FIELD: return flag(settings.transpose_second, GrB_TRAN);
    default: no_such_field(field);
  }
}

/// A mask's two flags add up over several calls.
void set_standard_setting(Settings& settings, std::int32_t value, int field) {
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

Settings& settings_to_change(GB_Descriptor_opaque& descriptor) {
  if (descriptor.predefined) fail(GrB_INVALID_VALUE, "a predefined descriptor cannot be changed");
  return descriptor.held;
}

ContainerOptions default_options(Shape shape) {
  if (!kDropIn) return {};
  const Library& library = GrB_GLOBAL->held;
  ContainerOptions options = library.options;
  if (shape.rank != Rank::matrix || shape.columns == 1) options.hint = GrB_COLMAJOR;
  else if (shape.rows == 1) options.hint = GrB_ROWMAJOR;
  const auto smaller = static_cast<std::uint64_t>(std::clamp<Index>(std::min(shape.rows, shape.columns), 1, 128));
  options.bitmap_switch = static_cast<float>(library.bitmap_switches.at(std::bit_width(smaller - 1)));
  return options;
}

GrB_Orientation orientation_of(const ContainerHandle& handle) {
  return handle.kind == Kind::matrix ? handle.held.options.hint : GrB_COLMAJOR;
}

void set_orientation(ContainerHandle& handle, GrB_Orientation hint) {
  if (handle.kind != Kind::matrix || handle.held.options.hint == hint) return;
  const Changing changing(&handle, Kind::matrix);  // What lies by row is no vector.
  handle.held.options.hint = hint;
}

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
