// Runs a grid on fibres: one for each thread of a block or, in a cooperative launch, of the whole grid.
#pragma once

#include <cstdint>

#include "graphblas/runtime/backend.hpp"
#include "tests/emulator/machine.hpp"

namespace rig::emulator {

inline constexpr unsigned char kPoison = 0xcd;

/// The seed shuffles the order of blocks, warps and lanes. Threads that wait for each other in vain, as at a shuffle
/// that not all lanes reach, end the program with a message.
void run_grid(Invoke kernel, const detail::Grid& grid, const void* const* arguments, std::uint64_t seed);

}  // namespace rig::emulator
