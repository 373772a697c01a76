// The one file that librigblas_c has and the drop-in for SuiteSparse lacks.
#include "graphblas/c/options.hpp"

namespace rig::detail::c {

const bool kDropIn = false;

std::optional<Property> extended_option(Handle& /*handle*/, int /*field*/) { return std::nullopt; }
bool set_extended_option(Handle& /*handle*/, const Setting& /*setting*/, int /*field*/) { return false; }

}  // namespace rig::detail::c
