// The highest values of a vector, which may be divided among ranks.
#pragma once

#include <algorithm>
#include <numeric>

#include "graphblas/io/vertex_names.hpp"
#include "graphblas/vector.hpp"

namespace rig::tool {

/// The `count` highest entries, the best first. Of equal ones, the vertex that is earlier in its file comes first.
template <class T>
typename Vector<T>::Tuples highest(const Vector<T>& scores, const VertexNames& names, std::int64_t count) {
  using Tuples = typename Vector<T>::Tuples;
  const auto best_of = [&](const Tuples& entries) {
    std::vector<std::size_t> order(entries.values.size());
    std::iota(order.begin(), order.end(), 0);
    const auto end = order.begin() + std::min(count, std::ssize(order));
    std::ranges::partial_sort(order, end, {}, [&](std::size_t k) {
      return std::pair(-entries.values[k], detail::stride_of(names).place_of(entries.indices[k]));
    });
    Tuples best;
    for (auto k = order.begin(); k != end; ++k) {
      best.indices.push_back(entries.indices[*k]);
      best.values.push_back(entries.values[*k]);
    }
    return best;
  };
  Tuples own = best_of(scores.local_tuples());
  if (scores.context().ranks() == 1) return own;
  return best_of(Vector<T>::from_tuples(scores.size(), own.indices, own.values, scores.context()).tuples());
}

}  // namespace rig::tool
