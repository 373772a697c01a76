#include "graphblas/c/handles.hpp"

const bool rig::detail::c::kDropIn = true;
