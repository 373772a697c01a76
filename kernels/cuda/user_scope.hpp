// What the text of a user's struct or lambda may use, and the operators that a kernel may be specialised on.
#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "semirings/call.hpp"
#include "semirings/positional.hpp"
#include "semirings/random.hpp"
#include "semirings/unary.hpp"

// Without `std::` these would differ between the two sides: abs(-0.75f) is 0 under g++ and 0.75 under NVRTC, and
// sqrt(2.0f) is a double under one and a float under the other. The declarations make such a call an error.
#define RIG_HIDE(name) void name(::rig::detail::WriteStdBeforeThisFunction);
#define RIG_HIDE_BARE_MATH  \
  RIG_UNARY_MATH(RIG_HIDE)  \
  RIG_BINARY_MATH(RIG_HIDE) \
  RIG_HIDE(abs) RIG_HIDE(min) RIG_HIDE(max) RIG_HIDE(fma) RIG_HIDE(ldexp)

namespace rig::detail {

struct WriteStdBeforeThisFunction {};

}  // namespace rig::detail
