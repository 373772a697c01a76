// A graph's communities, and the moves that raise their modularity.
#pragma once

#include "graphblas/algorithms/groups.hpp"

namespace rig::detail {

/// Weights are fixed-point numbers, so that their sums are exact in any order.
using Weight = std::int64_t;

struct WeightedGraph {
  Matrix<Weight> edges;   // Symmetric, above 0, and without loops.
  Vector<Weight> volume;  // Full: the weighted degree of each vertex, loops included.
  Weight total;           // Of the volumes.
  double resolution;

  /// The weights are finite and at least 0.
  static WeightedGraph of(const Matrix<double>& A, double resolution);
  /// With a vertex for each group. Communities have the same modularity in both.
  [[nodiscard]] WeightedGraph contracted(const Groups& groups) const;
};

struct Communities {
  Vector<Index> label;
  Vector<Weight> volume;  // Full, by label.

  static Communities of(const WeightedGraph& graph, const Vector<Index>& label);
  static Communities singletons(const WeightedGraph& graph);
};

double modularity_of(const WeightedGraph& graph, const Communities& communities);

/// Moves each listed vertex, all at once, to the community of a neighbour if that would gain, were it the only one to
/// move. Only the communities that have an entry in `open`, which is their volume, take any.
void move_vertices(const WeightedGraph& graph, const Vector<Index>& listed, const Vector<Weight>& open,
                   Communities& communities);

}  // namespace rig::detail
