// A value too large for the kernels' usual share of registers and shared memory, with a semiring that fills all of it.
#pragma once

#include "graphblas/graphblas.hpp"

namespace rig::test {

// clang-format off
RIG_STRUCT(Wide, std::int64_t parts[20];
  bool operator==(const Wide& other) const {
    for (int k = 0; k < 20; ++k) {
      if (parts[k] != other.parts[k]) return false;
    }
    return true;
  });
RIG_STRUCT(AddWide, using uses = rig::Uses<Wide>;
  Wide operator()(Wide x, const Wide& y) const {
    for (int k = 0; k < 20; ++k) x.parts[k] += y.parts[k];
    return x;
  });
RIG_STRUCT(WideTerm, using uses = rig::Uses<Wide>;
  Wide operator()(std::int64_t a, std::int64_t b) const {
    Wide term{};
    for (int k = 0; k < 20; ++k) term.parts[k] = a + k * b;
    return term;
  });
// clang-format on

inline auto wide_semiring() { return semiring(monoid(AddWide{}, Wide{}), WideTerm{}); }

}  // namespace rig::test
