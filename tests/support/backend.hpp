// The back end under test. One run of the test program tests one, chosen by RIG_TEST_BACKEND=cpu|emulator|gpu.
#pragma once

#include <cstdint>
#include <string>

#include "graphblas/context.hpp"
#include "graphblas/runtime/tuning.hpp"

namespace rig::test {

enum class BackendKind : std::uint8_t { cpu, emulator, gpu };

BackendKind backend();
/// As RIG_TEST_BACKEND spells it.
std::string backend_name();

inline constexpr int kSmallTileShift = 8;

/// Thresholds so low that inputs of a few dozen rows reach every kernel and bucket.
detail::Tuning small_tuning();

/// A context of its own on the back end under test. Making one on a GPU takes some milliseconds.
Context make_context(const detail::Tuning& tuning = {}, const Context::Options& options = {});

/// One context with small_tuning(), shared by all tests.
const Context& context();

/// Shared too. Every dimension above `kLargestUnkeyed` is hypersparse.
const Context& hypersparse_context();
/// Shared too. Such a dimension is hypersparse only while it has few entries, so operands differ in that.
const Context& mixed_context();
/// Shared too, with the thresholds that users get.
const Context& untuned_context();

inline constexpr Index kLargestUnkeyed = 1;

/// How many times as much random input to try: 1, or more under RIG_TEST_FULL=1.
int sweep_width();

}  // namespace rig::test
