// What the standard's import has in common with the drop-in's.
#pragma once

#include "graphblas/core/host_arrays.hpp"

namespace rig::detail::c {

/// core::from_arrays, for the type and shape of `like`. In the drop-in, wrong contents are GrB_INVALID_OBJECT.
Object object_from(HostArrays& arrays, const Object& like);

}  // namespace rig::detail::c
