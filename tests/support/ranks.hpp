// Distributed contexts whose ranks are threads of the test program.
#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <span>

#include "graphblas/context.hpp"

namespace rig::test {

inline constexpr std::array kRankCounts{1, 2, 3, 7};
inline constexpr std::chrono::minutes kAmplePatience{2};

/// Runs the body on each rank's thread, with that rank's context. It rethrows the first exception that left a body.
void on_ranks(int ranks, const std::function<void(const Context&)>& body,
              std::chrono::milliseconds patience = kAmplePatience);
/// The same, with a rank on each of these ordinary contexts.
void on_ranks(std::span<const Context> devices, const std::function<void(const Context&)>& body,
              std::chrono::milliseconds patience = kAmplePatience);

/// A context for each rank, with the thresholds of one of the shared contexts. They are shared too, so that each loads
/// a kernel only once.
std::span<const Context> devices_like(const Context& model, int ranks);

}  // namespace rig::test
