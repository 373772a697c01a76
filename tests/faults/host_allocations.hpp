// The test program's operator new, which can be made to fail.
#pragma once

#include <cstdint>

namespace rig::test {

inline constexpr std::int64_t kNoHostFault = -1;

/// How many more times `new` succeeds on this thread before it throws once, or kNoHostFault, as it is afterwards.
std::int64_t& host_allocations_left();

/// Whether `realloc` on this thread counts among them, and may be the one that fails.
bool& realloc_fails_too();

}  // namespace rig::test
