// What must hold of an object's storage between any two calls.
#pragma once

#include <string>

#include "graphblas/core/object.hpp"

namespace rig::test {

/// The first invariant that does not hold, or nothing. It absorbs the object's log, but compacts no more than that
/// does.
std::string broken_invariant(const detail::Object& object);

}  // namespace rig::test
