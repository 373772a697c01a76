#pragma once

#include <limits>

#include "graphblas/algorithms/adjacency.hpp"

namespace rig {

struct ShortestPathsOptions {
  Index source = 0;
  bool parents = false;
};

/// Only the vertices that were reached have entries.
template <class Distance>
struct ShortestPathsResult {
  Vector<Distance> distances;
  Vector<Index> parents;  ///< A tree of shortest paths; the source is its own parent. Empty unless asked for.
  Index relaxations = 0;  ///< How many edges were followed.
};

namespace detail {

/// Weights that were stored as T are trusted to this many bits, when it is asked whether a cycle is negative.
template <class T, int kDigits = std::numeric_limits<T>::digits>
inline constexpr int kTrustedBits = std::is_same_v<T, double>  ? kDigits - 2
                                    : std::is_same_v<T, float> ? kDigits - 1
                                                               : kDigits;

template <class Distance, class Weight>
RIG_EXPORT ShortestPathsResult<Distance> shortest_paths(const Matrix<Weight>& A, const ShortestPathsOptions& options,
                                                        int trusted_bits);

}  // namespace detail

/// Distances from the source, where A(i,j) is the length of the edge i -> j. It may be zero or negative, and +inf
/// closes the edge. Distances are double, or for integer weights std::int64_t.
///
/// Throws InvalidValue for a cycle that the source reaches and that is negative beyond the rounding of its own weights,
/// for a weight that is NaN or -inf, and for a distance that its type cannot hold; DimensionMismatch unless A is
/// square; and IndexOutOfBounds for a bad source.
template <detail::AnyMatrix Graph>
  requires(detail::is_number<detail::ValueOf<Graph>> && !detail::is_complex<detail::ValueOf<Graph>>)
auto shortest_paths(const Graph& A, const ShortestPathsOptions& options = {}) {
  using T = detail::ValueOf<Graph>;
  using Distance = std::conditional_t<std::is_integral_v<T>, std::int64_t, double>;
  using Weight = std::conditional_t<std::is_same_v<T, float>, float, Distance>;
  if constexpr (std::is_unsigned_v<T> && sizeof(T) == sizeof(Distance)) {
    // A cast would wrap. Cut down to the greatest distance, such a weight is still too long for any path.
    const Matrix<Weight> cut = apply(A, bind_second(min<T>, std::numeric_limits<Distance>::max()));
    return detail::shortest_paths<Distance, Weight>(cut, options, detail::kTrustedBits<T>);
  } else {
    return detail::shortest_paths<Distance, Weight>(A, options, detail::kTrustedBits<T>);
  }
}

}  // namespace rig
