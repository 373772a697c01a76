// The checks that the algorithms make of their arguments.
#pragma once

#include <fmt/core.h>

#include <cmath>

#include "graphblas/elementwise.hpp"
#include "graphblas/errors.hpp"
#include "graphblas/matrix.hpp"

namespace rig::detail {

/// The number of vertices.
template <class T>
Index require_square(const char* algorithm, const Matrix<T>& A) {
  if (A.nrows() == A.ncols()) return A.nrows();
  throw DimensionMismatch(
      fmt::format("{}: a graph's matrix must be square, but this is {}x{}", algorithm, A.nrows(), A.ncols()));
}

inline void require_vertex(const char* algorithm, Index vertex, Index vertices) {
  if (vertex >= 0 && vertex < vertices) return;
  throw IndexOutOfBounds(fmt::format("{}: there is no vertex {} among {}", algorithm, vertex, vertices));
}

RIG_STRUCT(IsNoWeight, bool operator()(double x) const { return x < 0 || !std::isfinite(x); });

template <class Values>
void require_weights(const char* algorithm, const Values& values, const char* what = "weights") {
  if (Values(select(values, IsNoWeight{})).nvals() == 0) return;
  throw InvalidValue(fmt::format("{}: {} must be finite and at least 0", algorithm, what));
}

/// NaN is not.
template <class T>
void require_at_least(const char* algorithm, const char* option, T value, std::type_identity_t<T> least) {
  if (value >= least) return;
  throw InvalidValue(fmt::format("{}: {} must be at least {}, but it is {}", algorithm, option, least, value));
}

}  // namespace rig::detail
