// The context of objects that are given none. The tests have their own definition.
#pragma once

#include "graphblas/context.hpp"

namespace rig::python {

Context default_context();

}  // namespace rig::python
