// Distributed contexts whose ranks are threads of the test program.
#pragma once

#include <chrono>
#include <functional>

#include "graphblas/context.hpp"

namespace rig::test {

/// Runs the body on each rank's thread, with that rank's context. It rethrows what the lowest rank threw, if any did.
void on_ranks(int ranks, const std::function<void(const Context&)>& body,
              std::chrono::milliseconds patience = std::chrono::minutes(2));

}  // namespace rig::test
