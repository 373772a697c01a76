#pragma once

#include <cstdint>

namespace rig::test {

/// The random cases that this process has compared with a reference. It is printed at the end of the run.
inline std::int64_t conformance_cases = 0;

}  // namespace rig::test
