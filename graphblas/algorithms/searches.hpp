// What the algorithms that search from many sources share.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "graphblas/algorithms/adjacency.hpp"
#include "graphblas/propagate.hpp"

namespace rig::detail {

RIG_STRUCT(NextLevel, std::int32_t operator()(std::int32_t level, rig::Ignored /*edge*/) const { return level + 1; });

/// The vertices that these reach, themselves included.
template <AnyMatrix Graph>
Vector<bool> reached_from(const Vector<bool>& from, const Graph& A, PropagateOptions options = {}) {
  options.keep = Keep::first;
  // `any` is the quicker, but repeats only by pulling in every round.
  if (!experimental::is_repeatable(from.context())) return propagate(from, A, any_pair<bool>, options);
  return propagate(from, A, semiring(logical_or<bool>, pair<bool>), options);
}

/// The listed vertices, checked; or so many drawn at random; or with neither, all.
std::vector<Index> sources_of(const char* algorithm, Index vertices, const std::vector<Index>& listed, Index samples,
                              std::uint64_t seed);

/// The sources in batches of this size or, for 0, of one that suits the graph.
std::vector<std::span<const Index>> batches_of(const std::vector<Index>& sources, Index size, const Matrix<bool>& A);

/// A row for each source, with the value at that vertex.
template <class T>
Matrix<T> starts_at(std::span<const Index> sources, T value, Index vertices, const Context& context) {
  return Matrix<T>::from_pattern(std::ssize(sources), vertices, slice(0, std::ssize(sources)), sources, value, context);
}

/// Entry (s, v) is the number of edges on a shortest path from source s to v.
Matrix<std::int32_t> levels_from(std::span<const Index> sources, const Matrix<bool>& A);

}  // namespace rig::detail
