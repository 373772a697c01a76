// The one file that librigblas_c has and the drop-in for SuiteSparse lacks.
#include "graphblas/c/handles.hpp"

const bool rig::detail::c::kDropIn = false;
