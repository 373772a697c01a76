// The context that --device asks for.
#pragma once

#include <string_view>

#include "graphblas/context.hpp"

namespace rig::tool {

/// "cpu", "gpu" or "auto". If "auto" passes over a GPU that is present, standard error gets the reason.
Context choose_context(std::string_view device);

}  // namespace rig::tool
