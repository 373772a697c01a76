// GrB_get and GrB_set on containers, on the library, and on descriptors, which are nothing but properties.
#pragma once

#include "graphblas/c/properties.hpp"

namespace rig::detail::c {

/// A descriptor's four standard fields.
std::int32_t standard_setting(const Settings& settings, int field);
void set_standard_setting(Settings& settings, std::int32_t value, int field);
/// Fails for a predefined one.
Settings& settings_to_change(GB_Descriptor_opaque& descriptor);

/// Of a new container. In the drop-in they follow the library's.
ContainerOptions default_options(Shape shape);

/// What was made as a vector or a scalar lies by column, whatever is asked.
GrB_Orientation orientation_of(const ContainerHandle& handle);
void set_orientation(ContainerHandle& handle, GrB_Orientation hint);

// SuiteSparse's options, which come before the standard's. Each of the two libraries defines these for itself.

std::optional<Property> extended_option(Handle& handle, int field);
/// Returns false if there is no such option.
bool set_extended_option(Handle& handle, const Setting& setting, int field);

}  // namespace rig::detail::c
