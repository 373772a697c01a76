// A user's type and semiring, shared by files that g++, clang and nvcc compile.
#pragma once

#include <graphblas/graphblas.hpp>

namespace routes {

RIG_STRUCT(Route, double length; std::int16_t hops;);
RIG_STRUCT(Shorter, Route operator()(Route a, Route b) const { return a.length < b.length ? a : b; });
RIG_STRUCT(Extend, float toll; Route operator()(Route r, float edge) const { return {r.length + edge + toll, static_cast<std::int16_t>(r.hops + 1)};
});

using Ring = decltype(rig::semiring(rig::monoid(Shorter{}, Route{}), Extend{}));
using Step = rig::Vector<Route>(const rig::Vector<Route>& from, const rig::Matrix<float>& A, const Ring& ring);

/// Each is part.cpp under that compiler: it follows one more edge, and doubles the lengths.
Step by_gcc, by_clang, by_nvcc;

}  // namespace routes
